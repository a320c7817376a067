; The engine lowers the NPC's level of detail, and raises it again.
(defaction zoom (?level))
(defplan work (for (work-detail ?)) =>
  (foreach ?level (create$ 1 2)
    (do (zoom ?level))
    (wait-until (detail (level ?level)))))
