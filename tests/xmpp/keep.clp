(defbelief price (slot item) (slot coins) (key item) (public))
(defbelief secret (slot word))
(defbelief weather (slot sky))
(defevent rumour (slot text) (public))
(defgoal forge (?item) (public))
(defgoal wait-long () (public) (background))
(defgoal plot ())
(defgoal haul (?load))

(defrule begin => (printout t "ready" crlf))
(defrule listen (rumour (text ?text)) => (printout t "heard " ?text crlf))
(defrule lost (undelivered (to ?to) (reason ?why)) => (printout t "lost " ?to " " ?why crlf))
(defrule chat (acl-message (language english) (sender ?from) (content ?text) (conversation-id ?id))
  => (send-acl ?from inform (str-cat "you said " ?text) :language english :conversation-id ?id
               :X-mood merry))

(defplan forge (for (forge ?item)) => (return (requester)))
(defplan plot (for (plot)) => (printout t "plotting" crlf))
(defplan wait-long (for (wait-long)) =>
  (wait 100000)
  (finally (printout t "stopped waiting for " (requester) crlf)))
(defbid (forge ?item) => 7)

; Each has the NPC call on the agent that it names.
(defgoal call (?step ?who) (public))
(defplan call-request (for (call request ?who)) => (return (request ?who (haul 5))))
(defplan call-tell (for (call tell ?who)) => (tell ?who (rumour (text "a <b> & c"))))
(defplan call-ask (for (call ask ?who)) =>
  (if (ask ?who (weather (sky ?sky))) then (return ?sky) else (return unknown)))
(defplan call-shout (for (call shout ?who)) =>
  (bind ?text "<<<<<<<<")
  (loop-for-count 13 (bind ?text (str-cat ?text ?text)))
  (return (request ?who (haul ?text))))
(defplan call-crowd (for (call crowd ?domain)) =>
  (loop-for-count (?n 4096) (tell (sym-cat stranger ?n @ ?domain) (rumour (text hello))))
  (wait 100000))
