; Stands in for the person at the keys, and for the game that lets the wolves in.

(use schedule "village.clp")

(defgoal talk (?who ?topic))

(deffacts a-day-of-mischief
  (routine (from 6) (do shop) (at shop))
  (routine (from 10) (do throw-a-stone) (at crossroads))
  (routine (from 13) (do steal) (at shop))
  (routine (from 14) (do stroll) (at market))
  (routine (from 17) (do make-amends) (at shop))
  (routine (from 19) (do stroll) (at tavern)))

(defgoal turn-up (?prank ?place) (during (duty (do ?prank&~stroll) (at ?place))))

(defplan go-and-play (for (turn-up ?prank ?place))
  (place (name ?place))
  => (try (achieve (go-to ?place)) (achieve (play ?prank))))

(defgoal run-off () (when (heard (what to-arms player))) (layer 1) (cooldown 30))

(defplan bolt (for (run-off))
  => (if (chance 0.6) then (foreach ?haunt (create$ pond farmhouse gate) (try (achieve (go-to ?haunt))))))

(defplan say-to-the-shopkeeper (for (ask-about ?topic))
  =>
  (bind ?answer (request shopkeeper (talk (self) ?topic)))
  (printout t ?topic "? She says: " (nth$ 1 ?answer) crlf)
  (wait 2)
  (return (rest$ ?answer)))

(defplan eat-a-pie (for (take-a-pie))
  =>
  (do (face 26 10))
  (if (holds (sees (id ?pie) (kind pie))) then (do (approach ?pie)) (do (consume ?pie))))

(defplan be-a-customer (for (play shop))
  =>
  (bind ?choices (achieve (ask-about hello)))
  (if (member$ buy ?choices) then
    (achieve (ask-about news))
    (achieve (ask-about buy))
    (achieve (take-a-pie))))

(defplan make-a-noise (for (play throw-a-stone))
  => (do (make-sound clatter 1.5)))

(defplan steal-and-slip-away (for (play steal))
  =>
  (achieve (take-a-pie))
  (achieve (go-to pasture)))

(defplan own-up (for (play make-amends))
  =>
  (bind ?choices (achieve (ask-about hello)))
  (if (member$ amends ?choices) then (achieve (ask-about amends))))

(defrule let-the-wolves-in (clock (hour 20)) (bounds)
  => (loop-for-count (random 1 2) (spawn wolf) (score wolves 1)))

(deftest may-run-from-a-guard
  (perceive (heard (what to-arms player)))
  (expect (plan bolt)))

(deftest plays-a-whole-day
  (scenario)
  (expect (print "Help yourself"))
  (expect (action (make-sound clatter ?)))
  (expect (print "I have not forgotten") :within 120)
  (expect (print "say no more"))
  (expect (score wolves 1)))
