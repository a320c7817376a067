; The host subscribes to the NPC and unsubscribes, while it has other subscriptions.
(defbelief news (slot topic) (public))
(defgoal follow (?topic ?for-good) (public) (background))
(defplan follow (for (follow ?topic ?for-good)) =>
  (subscribe (requester) (news (topic ?topic)))
  (if (not ?for-good) then (unsubscribe (requester) (news (topic ?topic)))))
(defplan fill (for (fill-subscribe ?n)) => (request host (follow ?n TRUE)))
(defplan work (for (work-subscribe ?)) =>
  (assert (news (topic 0)))
  (request host (follow 0 FALSE)))
