; Passes on what it has seen and heard, and does not always hear it right.

(use b2b)
(use reckoning)

; The chance that it mishears a rumour, and the seconds for which an event is news.
(deftrait muddle (default 0.2) (range 0 1))
(deftrait news-life (default 300) (range 1 1000000000))

(defbelief confidants (multislot kinds) (key))
; The claims on a topic that it may take for one another.
(defbelief confusable (slot topic) (multislot claims) (key topic))

; `time` is when it happened, and `hops` is 0 for a witness.
(defbelief rumour (slot topic) (slot claim) (slot time) (slot hops)
  (key topic) (forget-after (dna news-life)))
(defbelief confided (slot topic) (slot time) (slot to) (key topic to)
  (forget-after (dna news-life)))
; What has just been said in its hearing is not worth saying again.
(defbelief aired (slot topic) (slot time) (key topic) (forget-after 20))
(defevent gossiped (slot topic) (slot claim) (slot to))
(defevent misheard (slot topic) (slot said) (slot claim))

(deffunction witness (?topic ?claim)
  (assert (rumour (topic ?topic) (claim ?claim) (time (integer (now))) (hops 0))))

(deffunction is-news (?time)
  (< (- (now) ?time) (dna news-life)))

(deffunction make-out (?topic ?said)
  (if (not (and (holds (confusable (topic ?topic) (claims $?before ?said $?after))
                       (test (> (length$ (create$ ?before ?after)) 0)))
                (chance (dna muddle))))
   then (return ?said))
  (bind ?claim (one-of ?before ?after))
  (assert (misheard (topic ?topic) (said ?said) (claim ?claim)))
  ?claim)

; Later news wins, and then the account that has passed through fewer mouths.
(defrule overhear
  (heard (what rumour ?topic ?said ?time&:(integerp ?time) ?hops&:(integerp ?hops)))
  =>
  (assert (aired (topic ?topic) (time ?time)))
  (if (and (is-news ?time)
           (not (holds (rumour (topic ?topic) (time ?known) (hops ?mouths))
                       (test (or (> ?known ?time) (and (= ?known ?time) (<= ?mouths (+ ?hops 1))))))))
   then (assert (rumour (topic ?topic) (claim (make-out ?topic ?said))
                        (time ?time) (hops (+ ?hops 1))))))

(defgoal spread (?topic)
  (during (rumour (topic ?topic))) (background) (repeat (between 8 20)))

(defplan have-a-word (for (spread ?topic))
  (rumour (topic ?topic) (claim ?claim) (time ?time&:(is-news ?time)) (hops ?hops))
  (not (aired (topic ?topic) (time ?time)))
  (confidants (kinds $? ?kind $?))
  (sees-npc (name ?listener) (kind ?kind) (x ?x) (y ?y))
  (not (confided (topic ?topic) (time ?time) (to ?listener)))
  (position (x ?my-x) (y ?my-y))
  (test (< (distance ?x ?y ?my-x ?my-y) 3))
  =>
  (wait (between 0 2))
  (if (not (holds (rumour (topic ?topic) (claim ?claim) (time ?time))
                  (not (aired (topic ?topic) (time ?time)))))
   then (return))
  (do (make-sound (create$ rumour ?topic ?claim ?time ?hops) 0.4))
  (assert (confided (topic ?topic) (time ?time) (to ?listener))
          (gossiped (topic ?topic) (claim ?claim) (to ?listener))))

(deftest tells-a-confidant-who-is-near-and-only-once
  (assert (confidants (kinds cook)))
  (witness thief tom)
  (perceive (position (x 0) (y 0)) (sees-npc (name ann) (kind cook) (x 9) (y 0))
            (sees-npc (name rex) (kind dog) (x 1) (y 0)))
  (forbid (action) :for 10)
  (perceive (sees-npc (name ann) (kind cook) (x 2) (y 0)))
  (expect (action (make-sound (create$ rumour thief tom 0 0) ?)))
  (expect (belief (gossiped (to ann))))
  (forbid (action) :for 100))

(deftest does-not-repeat-what-has-just-been-said
  (assert (confidants (kinds cook)))
  (perceive (position (x 0) (y 0)) (sees-npc (name ann) (kind cook) (x 1) (y 0))
            (heard (what rumour thief tom 0 0)))
  (forbid (action) :for 19)
  (expect (belief (gossiped))))

(deftest can-mishear
  (dna muddle 1)
  (assert (confusable (topic thief) (claims tom tim)))
  (perceive (heard (what rumour thief tom 0 0)))
  (expect (holds (rumour (claim tim) (hops 1)))))

(deftest prefers-later-news-and-then-a-nearer-source
  (wait 10)
  (perceive (heard (what rumour thief tim 5 3)))
  (perceive (heard (what rumour thief tom 5 1)))
  (expect (holds (rumour (claim tom))))
  (perceive (heard (what rumour thief tim 5 1)) (heard (what rumour thief ann 4 0)))
  (forbid (belief (rumour)) :for 1)
  (perceive (heard (what rumour thief bob 6 9)))
  (expect (holds (rumour (claim bob)))))

(deftest ignores-old-news
  (wait 301)
  (perceive (heard (what rumour thief tom 0 0)))
  (forbid (belief (rumour)) :for 1))

(deftest does-not-pass-on-what-it-has-just-stopped-believing
  (assert (confidants (kinds folk)))
  (perceive (position (x 0) (y 0)) (sees-npc (name ann) (kind folk) (x 1) (y 0)))
  (witness thief bob)
  (expect (plan have-a-word))
  (witness thief nobody)
  (forbid (belief (gossiped (claim bob))) :for 5))
