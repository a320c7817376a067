; An NPC is born, and ends.
(defrule die-young (test (eq (kind) mayfly)) => (despawn))
(defplan work (for (work-spawn ?)) => (spawn mayfly))
