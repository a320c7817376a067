; What a brain and its body say to each other, in any engine.
;
; x and y span the ground and z is height, in the engine's units of length. A heading is in
; degrees: 0 looks along x, and 90 along y.

; --- The body itself

(defbelief position
  (slot x (type FLOAT)) (slot y (type FLOAT)) (slot z (type FLOAT))
  (slot heading (type FLOAT))
  (key))

; Held while it walks, with where it is going.
(defbelief moving
  (slot x (type FLOAT)) (slot y (type FLOAT))
  (key))

; Speed is in lengths a second. Capacity is how many objects it can carry at once.
(defbelief abilities
  (slot speed (type FLOAT)) (slot sight (type FLOAT)) (slot hearing (type FLOAT))
  (slot reach (type FLOAT)) (slot capacity (type INTEGER))
  (key))

(defbelief carrying
  (slot id) (slot kind) (slot value)
  (key id))

; The level of detail that an engine or an observer has set, if any has: 2 near the player, 0 far.
(defbelief detail
  (slot level (type INTEGER))
  (key))

; --- What it knows of the world from birth

; The ground's extent. A world without edges gives none.
(defbelief bounds
  (slot min-x (type FLOAT)) (slot min-y (type FLOAT))
  (slot max-x (type FLOAT)) (slot max-y (type FLOAT))
  (key))

(defbelief place
  (slot name)
  (slot x (type FLOAT)) (slot y (type FLOAT)) (slot z (type FLOAT))
  (key name))

; Its state is open or closed, and is kept up to date.
(defbelief doorway
  (slot name) (slot state)
  (slot x (type FLOAT)) (slot y (type FLOAT)) (slot z (type FLOAT))
  (key name))

; --- Senses

; Held while the object is in sight. Its value is nil unless this body can appraise it.
(defbelief sees
  (slot id) (slot kind)
  (slot x (type FLOAT)) (slot y (type FLOAT)) (slot z (type FLOAT))
  (slot value) (slot portable)
  (key id))

; Learnt on appraising an object, and kept when the object is out of sight.
(defbelief property
  (slot id) (slot name) (slot value)
  (key id name))

; Held while another NPC is in sight.
(defbelief sees-npc
  (slot name) (slot kind)
  (slot x (type FLOAT)) (slot y (type FLOAT)) (slot z (type FLOAT))
  (key name))

(defevent heard
  (slot from) (multislot what)
  (slot x (type FLOAT)) (slot y (type FLOAT)) (slot z (type FLOAT)))

; --- Moving. Far from the player, move-to takes the body there without the engine.

(defaction move-to (?x ?y) (uses legs) (moves ?x ?y) (shown 1))
; Walks until an object, a door or an NPC is within reach, and follows it if it moves.
(defaction approach (?id) (uses legs))
(defaction face (?x ?y) (uses legs))
(defaction turn (?degrees) (uses legs))
; Sets a velocity, which holds until the next. Only for an engine that asks for steering.
(defaction steer (?x ?y) (uses legs))

; Runs a Proto script until it finishes. The script's own arguments follow its name.
(defaction behave (?script-name) (uses legs) (timeout never))
; Sets what (sense NAME) gives in this body's scripts, now and later.
(defaction set-sense (?name ?value))

; --- Carrying

(defaction pick-up (?id))
; Its value is the id of the depot that took the object, or TRUE if it lies on the ground.
(defaction drop (?id))
; To an NPC or a depot.
(defaction give (?id ?to))
; Eats or uses up an object that it carries or can reach.
(defaction consume (?id))

; --- Doors

(defaction open-door (?name))
(defaction close-door (?name))

; --- Making sounds

(defaction say (?what))
; Loudness multiplies the distance from which it is heard. That of say is 1.
(defaction make-sound (?what ?loudness))
