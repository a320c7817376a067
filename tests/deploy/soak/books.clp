; Added to the villagers: both ends of every trade.

(use "answers.clp" trader)

(defrule tally-purchase (bought (price ?price)) => (tally-up bought 1) (tally-up paid ?price))
(defrule tally-sale (sold (price ?price)) => (tally-up sold 1) (tally-up taken ?price))

; What a villager makes leaves its stock only by a sale.
(defrule tally-handover (calling (makes ?good)) (stock (good ?good) (count ?count))
  =>
  (bind ?change (- ?count (tally-of stock)))
  (tally-up stock ?change)
  (if (< ?change 0) then (tally-up handed (- 0 ?change))))
