; The linda ontology: what any agent may request of the agent `space`.
;
;   (out TUPLE)                    :space :tag :at :within :for :once
;   (in TEMPLATE...), rd, inp, rdp :space :tag :at :within :random
;   (in-all TEMPLATE), rd-all      :space :tag :at :within
;   (rd-count TEMPLATE)            :space :tag :at :within
;   (region NAME)                  :at :radius :box :tag
;   (bag NAME)                     :on :at :copy :tag
;   (remove-space NAME)
;   (position [NAME])
;   (nearby RANGE [KIND])          :at
; in, inp and in-all also take :hold, by which the taker says that it will give the tuples back.
;
; A rule file has each as a step, with no `use`. (use linda) adds the belief below.

; Held while the NPC is in that region.
(defbelief in-region
  (slot name) (slot tag)
  (key name))

(defrule note-region-entered
  (declare (salience 10000))
  (entered-region (name ?name) (tag ?tag))
  =>
  (assert (in-region (name ?name) (tag ?tag))))

(defrule note-region-left
  (declare (salience 10000))
  (left-region (name ?name))
  ?belief <- (in-region (name ?name))
  =>
  (retract ?belief))
