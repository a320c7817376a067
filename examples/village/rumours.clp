; What the village gossips about, and how it puts it.

(use gossip "village.clp")

(deftrait news-life (default 150))

(deffacts small-talk
  (confidants (kinds farmer fisher weaver guard shopkeeper))
  (confusable (topic thief) (claims player farmer-1 fisher-1 weaver-1))
  (confusable (topic wolf) (claims gate market tavern pasture pond field)))

(deffunction called (?name)
  (if (eq ?name player) then "the stranger" else ?name))

(deffunction in-words (?topic ?claim)
  (if (eq ?topic wolf) then (return (str-cat "There was a wolf by the " ?claim "!")))
  (if (eq ?claim nobody) then (return "That pie has been paid for."))
  (str-cat "They say " (called ?claim) " stole a pie."))

(defrule gossip-aloud (gossiped (topic ?topic) (claim ?claim))
  => (score gossiped 1) (speak (in-words ?topic ?claim)))

(defrule get-it-wrong (misheard) => (score misheard 1))
