; What the people of this example say to each other.
(use b2b roads)

(defbelief blocked (slot road) (key road) (public))
(defbelief emergency (slot victim) (slot road) (key victim) (public))
(defgoal rescue (?victim) (public))
(defbelief stretcher (public))

(deffunction narrate ($?words)
  (format t "%d:%02d %s%n" (div (now) 60) (mod (integer (now)) 60) (str-cat (expand$ ?words))))
