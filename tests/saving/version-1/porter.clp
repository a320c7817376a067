(use b2b)
(defgoal haul (?x) (public))

(defplan haul (for (haul ?x))
  =>
  (offer hauling)
  (join guild)
  (in (licence ?number) :hold)
  (do (pick-up crate))
  (do (move-to ?x 1))
  (do (drop crate))
  (score crates 1)
  (return ?number))
