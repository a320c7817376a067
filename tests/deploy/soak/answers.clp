; Added to every lasting NPC of the soak: it keeps count, and answers the auditor's roll call.

(use b2b)

(defbelief tally (slot of) (slot is) (key of))

(deffunction tally-of (?what)
  (if (holds (tally (of ?what) (is ?count))) then ?count else 0))

(deffunction tally-up (?what ?more)
  (assert (tally (of ?what) (is (+ (tally-of ?what) ?more)))))

(defrule tally-birth => (printout t "BORN" crlf))
(defrule tally-steps (position) => (tally-up steps 1))

(defgoal roll-call () (public) (background))

(defplan give-account (for (roll-call))
  =>
  (tally-up calls 1)
  (bind ?line "")
  (foreach ?what (create$ calls steps tours paid taken bought sold handed)
    (bind ?line (str-cat ?line " " ?what "=" (tally-of ?what))))
  (return ?line))
