; A guard walks between two places, and stops to challenge each stranger once.

(use b2b) ; what a body senses and does: position, place, sees-npc, move-to, say...

(defbelief challenged (slot name))

(defgoal patrol ()
  (at-start) (repeat))

(defplan walk-the-round (for (patrol))
  (place (name tower) (x ?tower-x) (y ?tower-y))
  (place (name gate) (x ?gate-x) (y ?gate-y))
  =>
  (do (move-to ?tower-x ?tower-y))
  (printout t "All is quiet at the tower." crlf)
  (do (move-to ?gate-x ?gate-y))
  (printout t "All is quiet at the gate." crlf))

; A higher layer interrupts the patrol.
(defgoal challenge (?name)
  (when (sees-npc (name ?name)) (not (challenged (name ?name))))
  (layer 1))

(defplan call-out (for (challenge ?name))
  =>
  (do (say halt))
  (printout t "Halt, " ?name "!" crlf)
  (assert (challenged (name ?name))))

; Try: wits test .
(deftest breaks-off-its-round-to-challenge-a-stranger-once
  (perceive (place (name gate) (x 1) (y 1)) (place (name tower) (x 18) (y 1)))
  (on (action (move-to ? ?)) (wait 10))
  (expect (action (move-to 18 1)))
  (wait 3)
  (perceive (sees-npc (name thief)))
  (expect (cancel move-to))
  (expect (action (say halt)))
  (expect (holds (challenged (name thief))))
  (perceive (not (sees-npc (name thief))) (sees-npc (name thief)))
  (forbid (action (say ?)))
  (expect (print "quiet at the gate")))
