; The script moves the body. The brain only starts it, and reports.
(use b2b "deploy.proto")

(defevent in-place)
(deffunction squad () (mod (index) 3))

(defgoal deploy () (at-start))
(defplan follow-the-script (for (deploy))
  =>
  (do (behave deploy (squad))))

(defgoal report () (when (in-place)) (background) (cooldown 1000))
(defplan report (for (report))
  =>
  (score arrived 1)
  (if (<= (index) 3) then (printout t "Squad " (squad) " is in place." crlf)))

(deftest reaches-its-place-and-reports
  (scenario)
  (expect (plan follow-the-script))
  (expect (print "Squad 1 is in place.") :within 300))
