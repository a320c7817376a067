; The NPC joins the group of all and one of four, tells the latter something, and leaves both.
(defevent greeting (public))
(defplan fill (for (fill-groups ?n)) => (join (sym-cat club- ?n)))
(defplan work (for (work-groups ?)) =>
  (bind ?squad (sym-cat squad- (div (index) 4)))
  (join everyone)
  (join ?squad)
  (tell ?squad (greeting))
  (leave ?squad)
  (leave everyone))
