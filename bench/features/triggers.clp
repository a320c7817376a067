; A fact sets off one goal, among many whose `when` has a pattern of its name.
(defevent cue (slot n))
(defplan work (for (work-triggers ?)) => (assert (cue (n ?*load*))))
