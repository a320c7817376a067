; The host is asked about one of its beliefs.
(defbelief price (slot item) (slot coins) (public))
(defrule open-shop (test (eq (self) host)) => (assert (price (item 0) (coins 5))))
(defplan fill (for (fill-ask ?n)) => (tell host (price (item ?n) (coins 1))))
(defplan work (for (work-ask ?)) =>
  (if (not (ask host (price (item 0) (coins ?coins)))) then (fail unanswered)))
