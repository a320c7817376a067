; A state machine: it prowls, stalks whoever it sees, and slinks off if it lives long enough.

(use states places)

(defbelief prey (slot name) (key))
(defbelief hungry (forget-after 45))

(deffacts out-of-the-woods (state (name prowling)) (hungry))

(defrule scent
  (state (name prowling))
  (sees-npc (name ?name) (kind farmer|fisher|weaver|player))
  =>
  (assert (prey (name ?name)))
  (become stalking))

(defrule lose-heart (not (hungry)) => (become leaving))

(defplan prowl (for (be prowling))
  (place (name forest))
  =>
  (do (make-sound howl 1))
  (try (achieve (go-to (one-of tavern market pasture)))))

(defplan stalk (for (be stalking))
  (prey (name ?name))
  =>
  (try (within 6 (do (approach ?name)) (do (say "Grrr!"))))
  (wait 1.5)
  (become prowling))

(defplan slink-off (for (be leaving))
  =>
  (try (achieve (go-to forest)))
  (despawn))

(deftest howls-stalks-and-leaves
  (perceive (place (name forest) (x 1) (y 2)))
  (expect (action (make-sound howl ?)))
  (perceive (sees-npc (name ann) (kind weaver)))
  (expect (action (approach ann)))
  (expect (action (move-to 1 2))))
