; One answer of a right-recursive query with an open argument, along a chain.
(defbelief road (slot from) (slot to))
(defquery leads (?from ?to) (road (from ?from) (to ?to)))
(defquery leads (?from ?to) (road (from ?from) (to ?via)) (leads ?via ?to))
(defplan fill (for (fill-recursion ?n)) => (assert (road (from (- ?n 1)) (to ?n))))
(defplan work (for (work-recursion ?)) =>
  (assert (road (from 0) (to 1)))
  (if (not (holds (leads 0 ?end) (test (= ?end ?*load*)))) then (fail unanswered)))
