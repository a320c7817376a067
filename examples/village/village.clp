; What every mind in the village shares: the length of a day, the game's own actions, and a voice.

(use b2b)

(deftrait day-length (default 240))
(deftrait first-hour (default 9))

(defaction busy (?activity))
(defaction charge (?who ?coins))
(defaction strike (?foe))

(deffunction speak ($?words)
  (bind ?line (str-cat (expand$ ?words)))
  (printout t ?line crlf)
  (adopt (utter ?line)))

(defgoal utter (?line) (background))
(defplan say-it-aloud (for (utter ?line)) => (try (do (say ?line))))

(deftest speaks-aloud
  (speak "It is " 9 " o'clock.")
  (expect (action (say "It is 9 o'clock."))))
