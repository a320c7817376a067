; Does whatever the game asks, so that a test can try each list of a frame.

(use b2b)

(deftrait greed (default 0.5) (range 0 1))
(defbelief price (slot item) (slot coins) (key item) (public))
(deffacts stock (price (item axe) (coins 12)) (price (item nail) (coins 1)))

(defaction choose (?options))
(defaction trip ())

(defgoal offer (?item) (public))
(defplan offer (for (offer ?item)) => (return (do (choose (create$ ?item leave)))))

(defgoal stumble () (public))
(defplan stumble (for (stumble)) => (try (do (trip))) (return (failure-reason)))

(defgoal report () (public))
(defplan report (for (report))
  (position (x ?x)) (detail (level ?level))
  =>
  (return (create$ (dna greed) ?x ?level)))

(defgoal roam () (public))
(defplan roam (for (roam)) => (do (move-to 9 9)))

(defbelief restless)
(defgoal run-about () (when (restless)))
(defplan run-about (for (run-about)) => (do (move-to 1 1)))

(defgoal drift () (public))
(defplan drift (for (drift)) => (do (steer 1.5 -2)))

(defgoal listen () (public))
(defplan listen (for (listen)) => (wait-until (heard (what ?what))) (return ?what))

(defgoal spin () (public))
(defplan spin (for (spin)) => (loop-for-count 1000000000 (+ 1 1)))
