; An auction between the host and the NPC itself, which bid by their beliefs.
(defbelief rate (slot job) (public))
(defgoal haul (?job) (public) (background))
(defbid (haul ?job) (not (rate (job ?job))) => (if (eq (self) host) then 1 else 2))
(defplan haul (for (haul ?)) =>)
(defplan fill (for (fill-auction ?n)) => (assert (rate (job ?n))))
(defplan work (for (work-auction ?)) => (auction (create$ host (self)) (haul 0)))
