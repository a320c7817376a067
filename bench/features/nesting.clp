; One level of subgoals within subgoals, each with a deadline, all of which are missed at once.
(defgoal descend (?depth) (deadline 0.001))
(defplan deeper (for (descend ?depth)) =>
  (if (> ?depth 1) then (achieve (descend (- ?depth 1))) else (wait 1)))
(defplan work (for (work-nesting ?)) => (try (achieve (descend ?*load*))))
