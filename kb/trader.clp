; Sells from its stock, and buys by auction from whoever asks least.

; What it asks for its last item. The more it has, the less it asks.
(deftrait greed (default 8) (range 1 1000000000))

(defbelief stock (slot good) (slot count) (key good))
(defbelief purse (slot coins) (key))
(defbelief for-sale (slot good) (key good))
(defevent bought (slot good) (slot from) (slot price))
(defevent went-without (slot good) (slot reason))
(defevent sold (slot good) (slot to) (slot price) (public))

(deffunction stock-of (?good)
  (if (holds (stock (good ?good) (count ?count))) then ?count else 0))

(deffunction add-stock (?good ?more)
  (assert (stock (good ?good) (count (+ (stock-of ?good) ?more)))))

(deffunction coins ()
  (if (holds (purse (coins ?coins))) then ?coins else 0))

(deffunction add-coins (?more)
  (assert (purse (coins (+ (coins) ?more)))))

(deffunction asking-price (?good ?count)
  (max 1 (round (/ (dna greed) (sqrt ?count)))))

(defgoal keep-a-stall (?good)
  (during (for-sale (good ?good))) (background) (repeat))

; A lease that is renewed mends itself if the directory's node is lost.
(defplan cry-the-wares (for (keep-a-stall ?good))
  =>
  (try (offer ?good :for 30))
  (wait 20))

(defgoal supply (?good ?most)
  (public) (background))

(defbid (supply ?good ?most)
  (for-sale (good ?good))
  (stock (good ?good) (count ?count&:(> ?count 0)))
  (bind ?price (asking-price ?good ?count))
  (test (<= ?price ?most))
  => ?price)

(defplan hand-it-over (for (supply ?good ?))
  (stock (good ?good) (count ?count&:(> ?count 0)))
  =>
  (add-stock ?good -1))

(defrule take-payment (sold (price ?price)) => (add-coins ?price))

(defgoal buy (?good ?most)
  (background))

; The coins are set aside first, so that two purchases cannot spend the same ones.
(defplan hold-an-auction-for-it (for (buy ?good ?most))
  =>
  (bind ?spare (min ?most (coins)))
  (add-coins (- 0 ?spare))
  (if (try (bind ?seller (auction (delete-member$ (providers ?good) (self))
                                  (supply ?good ?spare) :price ?price :reply-by 2)))
   then (bind ?spare (- ?spare ?price))
        (tell ?seller (sold (good ?good) (to (self)) (price ?price)))
        (add-stock ?good 1)
        (assert (bought (good ?good) (from ?seller) (price ?price)))
   else (assert (went-without (good ?good) (reason (failure-reason)))))
  (finally (add-coins ?spare)))

(deftest asks-less-the-more-it-has-and-takes-payment
  (assert (stock (good fish) (count 4)) (for-sale (good fish)))
  (expect (message df request))
  (receive ann cfp (supply fish 9))
  (expect (message ann propose 4))
  (receive ann accept-proposal (supply fish 9))
  (expect (holds (stock (good fish) (count 3))))
  (receive ann inform (sold (good fish) (to ann) (price 4)))
  (expect (holds (purse (coins 4)))))

(deftest does-not-bid-above-what-the-buyer-has
  (assert (stock (good fish) (count 1)) (for-sale (good fish)))
  (receive ann cfp (supply fish 7))
  (expect (message ann refuse)))

(deftest keeps-its-coins-when-nobody-sells
  (assert (purse (coins 10)))
  (adopt (buy fish 6))
  (expect (belief (went-without (good fish) (reason no-bids))))
  (expect (holds (purse (coins 10)))))
