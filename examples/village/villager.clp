; Works, trades, drinks and sleeps by the clock, gossips all day, and runs from wolves.

(use schedule trader fleeing "rumours.clp")

(defbelief calling (slot makes) (slot at) (slot home))

(deffacts birthright (purse (coins 12)) (fears (kinds wolf)) (refuge (place chapel)))

(defrule plan-the-day (calling (makes ?good) (at ?workplace) (home ?home))
  =>
  (add-stock ?good 2)
  (assert (routine (from 5) (do work) (at ?workplace))
          (routine (from 11) (do trade) (at market))
          (routine (from 15) (do work) (at ?workplace))
          (routine (from 18) (do drink) (at tavern))
          (routine (from 23) (do sleep) (at ?home))))

(defplan toil (for (spend-time work ?place))
  (calling (makes ?good))
  =>
  (achieve (linger ?place))
  (do (busy work))
  (wait 8)
  (if (< (stock-of ?good) 6) then (add-stock ?good 1) else (add-coins (if (< (coins) 12) then 2 else 0))))

(defrule open-the-stall (logical (duty (do trade))) (began (do trade)) (calling (makes ?good))
  => (assert (for-sale (good ?good))))

(defplan shop-around (for (spend-time trade ?place))
  (calling (makes ?own))
  =>
  (achieve (linger ?place))
  (bind ?good (one-of (delete-member$ (create$ bread fish wool) ?own)))
  (if (= (stock-of ?good) 0) then (adopt (buy ?good 8))))

(defplan sup-and-sleep (for (spend-time sleep ?))
  (calling (makes ?own))
  =>
  (while (holds ?supper <- (stock (good ~?own))) (retract ?supper))
  (do (busy sleep))
  (wait-until (not (duty (do sleep)))))

(defrule cry-wolf (panicked (cause ?cause)) (position (x ?x) (y ?y))
  =>
  (if (eq ?cause scream) then (score joined-flight 1) (speak "Run!")
   else (score saw-wolf 1) (speak "Wolf! Wolf!")
        (if (holds (nearest-place ?x ?y ?place)) then (witness wolf ?place))))

(defrule count-arrivals (began (do ?activity)) => (score ?activity 1))
(defrule count-the-safe (sheltered) => (score sheltered 1))

(defrule strike-a-bargain (bought (good ?good) (from ?seller) (price ?price))
  => (score bought 1) (score coins-paid ?price) (speak ?price " for your " ?good ", " ?seller "? Done."))

(defrule count-takings (sold (price ?price)) => (score coins-taken ?price))

(deftest works-trades-drinks-and-sleeps
  (kind fisher)
  (perceive (place (name pond) (x 1) (y 1)) (place (name market) (x 9) (y 9))
            (place (name tavern) (x 5) (y 5)) (place (name hut) (x 2) (y 2)))
  (expect (action (busy work)))
  (expect (holds (for-sale (good fish))))
  (expect (goal (buy ? 8)))
  (expect (holds (not (for-sale))))
  (expect (belief (began (do drink) (at tavern))))
  (expect (action (busy sleep))))
