; A controller of two inputs and three rules is evaluated.
(deffuzzy gap (range 0 50) (set near (falling 5 25)) (set far (rising 15 40)))
(deffuzzy vigour (range 0 100) (set poor (z 20 70)) (set good (s 40 90)))
(deffuzzy fear (range 0 10) (set calm (triangle 0 0 4)) (set wild (triangle 3 10 10)))
(defcontroller fear (?gap ?vigour)
  (rule (?gap far) => calm)
  (rule (?gap near) (?vigour good) => calm)
  (rule (or (?gap very near) (?vigour poor)) => wild))
(defplan work (for (work-fuzzy ?i)) => (fear (mod ?i 50) 60))
