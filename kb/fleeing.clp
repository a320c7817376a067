; Screams and runs for its refuge when it sees what it fears, or hears another scream. So a fright
; spreads through a crowd, which runs together.

(use places)

; Seconds after its last fright until it dares to come out.
(deftrait nerves (default 20) (range 1 1000000))

(defbelief fears (multislot kinds) (key))
(defbelief refuge (slot place) (key))
(defbelief afraid (key) (forget-after (dna nerves)))
; The cause is the kind that it saw, or `scream`.
(defevent panicked (slot cause))
(defevent sheltered (slot place))

(deffunction take-fright (?cause)
  (if (assert (afraid)) then (assert (panicked (cause ?cause)))))

(defrule see-danger
  (fears (kinds $? ?kind $?))
  (sees-npc (kind ?kind))
  =>
  (take-fright ?kind))

(defrule catch-the-panic
  (heard (what scream))
  =>
  (take-fright scream))

(defgoal flee ()
  (during (afraid)) (layer 2))

(defplan scream-and-run (for (flee))
  =>
  (wait (between 0.1 0.6))
  (do (make-sound scream 1))
  (if (holds (refuge (place ?place))) then
    (if (try (achieve (go-to ?place))) then (assert (sheltered (place ?place)))))
  (while TRUE
    (wait (/ (dna nerves) 2))
    (if (holds (fears (kinds $? ?kind $?)) (sees-npc (kind ?kind))) then (take-fright ?kind))))

(deftest screams-runs-and-stays-afraid-while-it-sees-the-danger
  (assert (fears (kinds wolf bear)) (refuge (place keep)))
  (perceive (place (name keep) (x 3) (y 4)) (sees-npc (name rex) (kind dog)))
  (forbid (action) :for 5)
  (perceive (sees-npc (name bruin) (kind bear)))
  (expect (action (make-sound scream ?)))
  (expect (action (move-to 3 4)))
  (expect (belief (sheltered)))
  (forbid (holds (not (afraid))) :for 100)
  (perceive (not (sees-npc (name bruin))))
  (expect (holds (not (afraid))) :within 20))

(deftest passes-a-scream-on-once
  (perceive (heard (what scream)))
  (expect (belief (panicked (cause scream))))
  (expect (action (make-sound scream ?)))
  (perceive (heard (what scream)))
  (forbid (action) :for 60))
