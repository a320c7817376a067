; What every other operation includes: the host's request and, under an engine, one action.
(defplan nothing (for (work-baseline ?)) =>)
