; An offer is made, found and withdrawn. An agent may have only 1,000 others.
(defplan fill (for (fill-directory ?n)) => (offer (sym-cat craft- (mod ?n 900))))
(defplan work (for (work-directory ?)) =>
  (offer repair :shop (index))
  (if (<> 1 (length$ (providers repair :shop (index)))) then (fail unlisted))
  (withdraw repair))
