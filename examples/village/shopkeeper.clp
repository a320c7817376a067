; Sells pies, talks with the player, and remembers who took one without paying.

(use "rumours.clp")

(defbelief on-display (slot id) (key id))
(defbelief paid (slot by) (key by))
(defbelief grudge (slot against) (key against) (public))

(defgoal mind-the-stall () (at-start) (repeat) (layer -1))
(defplan stand-and-watch (for (mind-the-stall)) => (wait 60))

(defrule count-the-pies (sees (id ?id) (kind pie)) => (assert (on-display (id ?id))))

(defrule miss-a-pie
  ?pie <- (on-display (id ?id))
  (not (sees (id ?id)))
  =>
  (retract ?pie)
  (if (holds (sees-npc (name ?who) (kind player))) then
    (if (holds ?receipt <- (paid (by ?who))) then (retract ?receipt)
     else (adopt (raise-a-hue ?who)))))

(defplan cry-thief (for (raise-a-hue ?who))
  =>
  (assert (grudge (against ?who)))
  (witness thief ?who)
  (score thefts 1)
  (speak "Stop, thief!")
  (do (make-sound stop-thief 2)))

(defgoal point-out (?who)
  (when (rumour (topic thief) (claim ?who)) (sees-npc (name ?who)) (sees-npc (kind guard)))
  (cooldown 10))

(defplan tell-the-guard (for (point-out ?who))
  =>
  (speak "That is the one!")
  (do (make-sound (create$ there-goes ?who) 1)))

; A turn of talk. It gives her line, and then what the player may say next.
(defgoal talk (?who ?topic) (public))

(defplan scold (for (talk ?who ?topic))
  (grudge (against ?who))
  (test (neq ?topic amends))
  =>
  (score scolded 1)
  (return (create$ "You! I have not forgotten that pie." amends bye)))

(defplan greet (for (talk ? hello))
  => (return (create$ "Good day, stranger. Fresh pies, two coins!" buy news bye)))

(defplan sell (for (talk ?who buy))
  (on-display)
  (not (paid (by ?who)))
  =>
  (do (charge ?who 2))
  (assert (paid (by ?who)))
  (score pies-sold 1)
  (return (create$ "Thank you kindly. Help yourself to one." news bye)))

(defplan tell-the-news (for (talk ? news))
  (rumour (topic ?topic) (claim ?claim))
  => (return (create$ (in-words ?topic ?claim) buy bye)))

(defplan forgive (for (talk ?who amends))
  ?grudge <- (grudge (against ?who))
  =>
  (do (charge ?who 4))
  (retract ?grudge)
  (witness thief nobody)
  (score forgiven 1)
  (return (create$ "Hm. We will say no more about it." buy news bye)))

(defplan put-them-off (for (talk ?who ?topic))
  =>
  (return (create$ (if (eq (failure-reason) too-poor) then "Come back when you have the coins."
                    else (if (eq ?topic news) then "All is quiet, thank goodness."
                          else (if (holds (paid (by ?who))) then "You have yet to take the last one."
                                else "Sold out. There are more in the oven.")))
                   bye)))

(deftest sells-a-pie-and-lets-it-go
  (perceive (sees (id p1) (kind pie)) (sees-npc (name tom) (kind player)))
  (receive tom request (talk tom hello))
  (expect (plan greet))
  (receive tom request (talk tom buy))
  (expect (score pies-sold 1))
  (perceive (not (sees (id p1))))
  (forbid (belief (grudge)) :for 10))

(deftest remembers-a-theft-until-it-is-paid-for
  (perceive (sees (id p1) (kind pie)) (sees-npc (name tom) (kind player)))
  (wait 1)
  (perceive (not (sees (id p1))))
  (expect (action (make-sound stop-thief ?)))
  (perceive (sees-npc (name sam) (kind guard)))
  (expect (action (make-sound (create$ there-goes tom) ?)))
  (wait 100000)
  (receive tom request (talk tom hello))
  (expect (plan scold))
  (receive tom request (talk tom amends))
  (expect (action (charge tom 4)))
  (expect (holds (not (grudge)))))

(deftest gives-no-credit
  (on (action (charge ? ?)) (fail too-poor))
  (perceive (sees (id p1) (kind pie)))
  (receive tom request (talk tom buy))
  (forbid (belief (paid)))
  (expect (plan put-them-off)))

(deftest passes-on-the-news
  (witness wolf gate)
  (receive tom request (talk tom news))
  (expect (plan tell-the-news)))
