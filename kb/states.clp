; A state machine. A state is a plan for (be STATE), and a transition is a call of `become`, from
; that plan or from a rule. Leaving a state ends its plan, whose `finally` is the exit action.

(defbelief state (slot name) (key))
(defevent changed-state (slot from) (slot to))

(deffunction become (?next)
  (bind ?last (if (holds (state (name ?present))) then ?present else nil))
  (if (neq ?last ?next) then
    (assert (state (name ?next)) (changed-state (from ?last) (to ?next)))))

(deffunction time-in-state ()
  (if (holds ?present <- (state)) then (age-of ?present) else 0.0))

(defgoal be (?state)
  (during (state (name ?state))) (repeat 0.5))

(defplan await-a-transition (for (be idle))
  =>
  (wait-until (not (state (name idle)))))

(deftest pursues-only-its-present-state
  (become idle)
  (expect (plan await-a-transition))
  (become awake)
  (expect (belief (changed-state (from idle) (to awake))))
  (expect (goal (be awake)))
  (forbid (goal (be idle)) :for 10))

(deftest staying-in-a-state-is-no-change
  (become asleep)
  (wait 7)
  (become asleep)
  (forbid (belief (changed-state)))
  (score seconds (time-in-state))
  (expect (score seconds 7)))
