; Walks a beat, looks into noises, calls for help, chases foes, gives up and goes back.

(use places)
(use states)

; Seconds that it keeps up a chase, and seconds that it runs after one whom it cannot see.
(deftrait stamina (default 15) (range 0 1000000))
(deftrait doggedness (default 3) (range 0 1000000))

(defbelief beat (multislot places) (key))
(defbelief foes (multislot kinds) (key))
(defbelief suspicious (multislot sounds) (key))
(defbelief wanted (slot name) (key name) (forget-after 120) (public))

(defbelief lead (slot sound) (slot x) (slot y) (key))
(defbelief quarry (slot name) (slot kind) (key))
(defbelief let-go (slot name) (key name) (forget-after 10))
(defevent caught (slot name) (slot kind))
(defevent gave-up (slot name) (slot kind) (slot reason))

(deffacts sentry (state (name patrolling)))

(defrule hear-something
  (heard (what ?sound $?) (x ?x) (y ?y))
  (or (suspicious (sounds $? ?sound $?)) (test (eq ?sound to-arms)))
  =>
  (if (holds (state (name patrolling|returning))) then
    (assert (lead (sound ?sound) (x ?x) (y ?y)))
    (become investigating)))

(defrule spot-a-foe
  (state (name ~chasing))
  (sees-npc (name ?name) (kind ?kind))
  (or (foes (kinds $? ?kind $?)) (wanted (name ?name)))
  (not (let-go (name ?name)))
  =>
  (assert (quarry (name ?name) (kind ?kind)))
  (become chasing))

(defplan walk-the-beat (for (be patrolling))
  (beat (places ?next $?later))
  =>
  (try (achieve (go-to ?next)))
  (assert (beat (places ?later ?next)))
  (wait 1.5))

(defplan look-into-it (for (be investigating))
  (lead (x ?x) (y ?y))
  =>
  (try (do (move-to ?x ?y)))
  (loop-for-count 3 (wait 0.7) (try (do (turn 120))))
  (become returning))

(defplan give-chase (for (be chasing))
  (quarry (name ?name) (kind ?kind))
  =>
  (if (try (do (make-sound (create$ to-arms ?name) 2))
           (within (dna stamina)
             (race (achieve (lose-sight-of ?name))
                   (progn (do (approach ?name)) (achieve (confront ?name ?kind))))))
   then (assert (caught (name ?name) (kind ?kind)))
        (if (holds ?warrant <- (wanted (name ?name))) then (retract ?warrant))
   else (assert (gave-up (name ?name) (kind ?kind) (reason (failure-reason)))))
  (assert (let-go (name ?name)))
  (become returning))

(defplan keep-an-eye-on (for (lose-sight-of ?name))
  =>
  (while (try (within (dna doggedness) (wait-until (sees-npc (name ?name)))))
    (wait-until (not (sees-npc (name ?name)))))
  (fail lost))

; Any plan of the author's goes first.
(defplan merely-stop-them (for (confront ? ?)) (cost 1000) =>)

(defplan go-back (for (be returning))
  =>
  (if (holds (beat (places ?post $?))) then (try (achieve (go-to ?post))))
  (become patrolling))

(deftest walks-its-beat-round-and-round
  (assert (beat (places gate well)))
  (perceive (place (name gate) (x 1) (y 1)) (place (name well) (x 9) (y 9)))
  (expect (action (move-to 1 1)))
  (expect (action (move-to 9 9)))
  (expect (action (move-to 1 1))))

(deftest looks-into-a-suspicious-sound-and-goes-back
  (assert (beat (places gate)) (suspicious (sounds clatter)))
  (perceive (place (name gate) (x 1) (y 1)) (heard (what birdsong) (x 7) (y 7)))
  (forbid (action (move-to 7 7)) :for 5)
  (perceive (heard (what clatter) (x 5) (y 6)))
  (expect (action (move-to 5 6)))
  (expect (action (turn 120)))
  (expect (plan go-back))
  (expect (action (move-to 1 1)))
  (expect (holds (state (name patrolling)))))

(deftest comes-when-another-calls
  (perceive (heard (from ann) (what to-arms grey) (x 5) (y 6)))
  (expect (action (move-to 5 6))))

(deftest calls-for-help-and-catches-one-who-is-wanted
  (assert (wanted (name tom)))
  (perceive (sees-npc (name ann) (kind cook)) (sees-npc (name tom) (kind cook)))
  (forbid (action (approach ann)))
  (expect (action (make-sound (create$ to-arms tom) 2)))
  (expect (action (approach tom)))
  (expect (belief (caught (name tom))))
  (forbid (action (approach tom)) :for 60))

(deftest gives-up-on-a-foe-that-it-no-longer-sees
  (assert (foes (kinds wolf)))
  (on (action (approach ?)) (wait 2) (perceive (not (sees-npc (name grey)))) (wait 100))
  (perceive (sees-npc (name grey) (kind wolf)))
  (expect (belief (gave-up (name grey) (reason lost))) :within 6)
  (expect (plan go-back)))

(deftest gives-up-when-out-of-breath
  (assert (foes (kinds wolf)))
  (on (action (approach ?)) (wait 100))
  (perceive (sees-npc (name grey) (kind wolf)))
  (forbid (belief (gave-up)) :for 15)
  (expect (belief (gave-up (reason timeout))) :within 2))
