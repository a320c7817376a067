(use b2b)

(defgoal lock-up () (at-start))
(defplan close-at-the-first-gap (for (lock-up))
  =>
  (wait 22)
  (while (not (try (do (close-door gate)))) do (wait 0.1))
  (printout t "The gate is closed. Please go round." crlf))

(deftest waits-until-the-gateway-is-clear
  (on (action (close-door gate)) (fail occupied))
  (forbid (print "closed") :for 30)
  (on (action (close-door gate)) (return TRUE))
  (expect (print "closed")))

(deftest the-real-gate-closes-on-the-crowd
  (scenario)
  (expect (print "closed")))
