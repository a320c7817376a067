; Added to the wolves, which are spawned and slain: each gives the auditor its number.

(defbelief stub (slot from) (slot number))
(defrule report-birth => (tell auditor (stub (from wolves) (number (index)))))
