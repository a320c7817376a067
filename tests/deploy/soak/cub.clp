; Added to the wolves, which are spawned and slain: each gives the auditor its number.

(defevent cub (slot number))
(defrule report-birth => (tell auditor (cub (number (index)))))
