; A sentry who fights wolves, and stops whoever is said to be a thief.

(use sentry "rumours.clp")

(deftrait stamina (default 10))
(deftrait muddle (default 0.3))

(deffacts orders
  (foes (kinds wolf))
  (suspicious (sounds clatter howl scream stop-thief))
  (round 1 gate shop market tavern)
  (round 2 chapel farmhouse field market)
  (round 3 crossroads pond crossroads pasture))

(defrule take-a-beat (round =(index) $?places) => (assert (beat (places ?places))))

(defrule take-her-word (heard (what there-goes ?name)) => (witness thief ?name))

(defrule believe-the-talk (rumour (topic thief) (claim ?name))
  =>
  (while (holds ?warrant <- (wanted)) (retract ?warrant))
  (if (neq ?name nobody) then (assert (wanted (name ?name)))))

(defplan fight (for (confront ?wolf wolf))
  =>
  (while (not (try (do (strike ?wolf))))
    (wait 0.6)
    (do (approach ?wolf)))
  (score wolves-slain 1)
  (speak "That wolf will trouble us no more."))

(defplan fine (for (confront player ?))
  (wanted (name player))
  =>
  (untell (members guard) (wanted (name player)))
  (try (do (charge player 5)))
  (witness thief nobody)
  (score fined 1)
  (speak "Got you! The fine is five coins."))

(defplan search (for (confront ?name ?kind))
  (test (member$ ?kind (create$ farmer fisher weaver)))
  =>
  (if (holds ?story <- (rumour (topic thief) (claim ?name))) then (retract ?story))
  (score wrongly-accused 1)
  (speak "No crumbs on you, " ?name ". My mistake."))

(defrule report (changed-state (to ?state))
  =>
  (score ?state 1)
  (if (holds (test (eq ?state investigating)) (lead (sound ?sound))) then
    (if (eq ?sound to-arms) then (score answered-call 1) (speak "Coming!")
     else (speak "What was that?")))
  (if (holds (test (eq ?state chasing)) (quarry (kind ?kind))) then
    (speak (if (eq ?kind wolf) then "Wolf! To arms!" else "Halt, thief! Guards, to me!"))))

(defrule shrug (gave-up (reason lost|timeout)) => (score gave-up 1) (speak "Bah. Got away."))

(deftest strikes-until-the-wolf-falls
  (on (action (strike ?)) (fail missed))
  (perceive (sees-npc (name grey) (kind wolf)))
  (expect (action (strike grey)))
  (on (action (strike ?)) (return TRUE))
  (expect (score wolves-slain 1)))

(deftest fines-a-thief
  (dna muddle 0)
  (perceive (heard (what rumour thief player 0 0)) (sees-npc (name player) (kind player)))
  (expect (action (charge player 5))))

(deftest stops-the-wrong-one-on-a-false-rumour
  (dna muddle 0)
  (perceive (heard (what rumour thief fisher-1 0 2)) (sees-npc (name fisher-1) (kind fisher)))
  (expect (score wrongly-accused 1)))
