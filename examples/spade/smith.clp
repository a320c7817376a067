; Outsiders reach what is (public), and nothing else.
(defbelief price (slot item) (slot coins) (key item) (public))
(defevent rumour (slot text) (public))
(defgoal forge (?item) (public))

(defrule listen (rumour (text ?text)) => (printout t "heard that " ?text crlf))

(defplan hammer (for (forge ?item)) =>
  (printout t "forging a " ?item " for " (requester) crlf)
  (wait 0.2)
  (return sharp))

; An outsider is an agent like any other, whose name is its address.
(defgoal haul (?load))
(defgoal trade () (at-start) (background))

(defplan trade (for (trade)) =>
  (offer smithing)
  (printout t "open for business" crlf)
  (in (ore ?kilos))
  (bind ?carter (nth$ 1 (providers hauling)))
  (bind ?place (request ?carter (haul ?kilos)))
  (printout t ?carter " has hauled " ?kilos " kilos of ore to the " ?place crlf)
  (out (wages 3)))

(deftest forges-on-request
  (receive traveller request (forge sword))
  (expect (message traveller inform sharp)))

(deftest opens-for-business-and-pays-nothing-until-there-is-ore
  (expect (print "open for business"))
  (forbid (message space request (out (wages ?))) :for 60))
