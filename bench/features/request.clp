; The host is asked to do something, while it holds other requests.
(defgoal double (?n) (public))
(defgoal linger (?n) (public) (background))
(defplan double (for (double ?n)) => (return (* 2 ?n)))
(defplan linger (for (linger ?n)) => (wait-until (closing-time ?n)))
(defplan fill (for (fill-request ?n)) => (delegate host (linger ?n)))
(defplan work (for (work-request ?i)) => (request host (double ?i)))
