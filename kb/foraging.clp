; What explorers and gatherers agree on.
;
; A gatherer at home calls out for-hire. An explorer who hears it takes it into a small crew, and
; auctions its finds among that crew. So no forager needs a list of all the others.
;
; Each find has one tuple, (unclaimed ID), in the space. A gatherer claims the find by holding it.

(use homing)
(use reckoning)

; The job that is auctioned.
(defgoal take-on (?id ?kind ?value ?x ?y)
  (public) (background))

(deftest another-npc-may-hand-over-a-find
  (receive scout request (take-on r1 ore 5 3 4))
  (expect (goal (take-on r1 ore 5 3 4))))
