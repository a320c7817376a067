; Sells from its stock, and buys by auction from whoever asks least.

; What it asks for its last item. The more it has, the less it asks.
(deftrait greed (default 8) (range 1 1000000000))

(defbelief stock (slot good) (slot count) (key good))
(defbelief purse (slot coins) (key))
(defbelief for-sale (slot good) (key good))
(defevent bought (slot good) (slot from) (slot price))
(defevent went-without (slot good) (slot reason))
(defevent sold (slot good) (slot to) (slot price))
(defbelief dealt (slot deal) (forget-after 600))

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

(defplan hold-to-the-bid (for (supply ?good ?))
  (stock (good ?good) (count ?count&:(> ?count 0)))
  =>)

; The good and the coins change together, and once however often the buyer asks.
(defgoal sell (?good ?price ?deal)
  (public) (background) (achieved (dealt (deal ?deal))))

(defplan hand-it-over (for (sell ?good ?price ?deal))
  (stock (good ?good) (count ?count&:(> ?count 0)))
  =>
  (add-stock ?good -1)
  (add-coins ?price)
  (assert (sold (good ?good) (to (requester)) (price ?price)) (dealt (deal ?deal))))

(defgoal buy (?good ?most)
  (background))

; The coins are set aside first, so that two purchases cannot spend the same ones. The deal is
; closed in the finally, which nothing cuts short.
(defplan hold-an-auction-for-it (for (buy ?good ?most))
  =>
  (bind ?spare (min ?most (coins)))
  (bind ?seller FALSE)
  (add-coins (- 0 ?spare))
  (if (not (try (bind ?seller (auction (delete-member$ (providers ?good) (self))
                                       (supply ?good ?spare) :price ?price :reply-by 2))))
   then (assert (went-without (good ?good) (reason (failure-reason)))))
  (finally
    (add-coins (if ?seller then (- ?spare ?price) else ?spare))
    (if ?seller then (achieve (close-deal ?seller ?good ?price)))))

; A seller that cannot be reached may have sold already, so it is asked until it says.
(defplan pay-for-it (for (close-deal ?seller ?good ?price))
  =>
  (bind ?deal (sym-cat (self) - (gensym*) - (now)))
  (bind ?since (now))
  (while (not (try (request ?seller (sell ?good ?price ?deal))))
    (if (or (neq (failure-reason) disconnected timeout) (> (now) (+ ?since 300))) then
      (add-coins ?price)
      (assert (went-without (good ?good) (reason (failure-reason))))
      (return FALSE))
    (wait 5))
  (add-stock ?good 1)
  (assert (bought (good ?good) (from ?seller) (price ?price))))

(deftest asks-less-the-more-it-has-and-sells-once
  (assert (stock (good fish) (count 4)) (for-sale (good fish)))
  (expect (message df request))
  (receive ann cfp (supply fish 9))
  (expect (message ann propose 4))
  (receive ann accept-proposal (supply fish 9))
  (expect (message ann inform))
  (receive ann request (sell fish 4 first))
  (expect (message ann inform))
  (receive ann request (sell fish 4 first))
  (expect (message ann inform))
  (expect (holds (stock (good fish) (count 3)) (purse (coins 4)))))

(deftest asks-a-seller-that-was-cut-off-about-the-same-deal
  (adopt (close-deal bob fish 4))
  (expect (message bob request (sell fish 4 ?deal)))
  (wait 1)
  (on (message bob request (sell fish 4 ?deal)) (reply inform))
  (forbid (belief (went-without)))
  (expect (holds (stock (good fish) (count 1)))))

(deftest takes-its-coins-back-from-a-seller-that-has-sold-out
  (on (message bob request) (reply failure no-plan))
  (adopt (close-deal bob fish 4))
  (expect (holds (purse (coins 4)) (not (stock)))))

(deftest does-not-bid-above-what-the-buyer-has
  (assert (stock (good fish) (count 1)) (for-sale (good fish)))
  (receive ann cfp (supply fish 7))
  (expect (message ann refuse)))

(deftest keeps-its-coins-when-nobody-sells
  (assert (purse (coins 10)))
  (adopt (buy fish 6))
  (expect (belief (went-without (good fish) (reason no-bids))))
  (expect (holds (purse (coins 10)))))
