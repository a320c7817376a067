; What a rover can do. Costs are roughly seconds.
(define (domain rovers)
  (:requirements :typing :negative-preconditions :action-costs)
  (:types place level)
  (:constants 3 - level)
  (:predicates
    (at ?place - place) (lander ?place - place) (site ?place - place)
    (battery ?level - level) (next ?lower ?higher - level)
    (holding ?site - place) (loaded) (delivered ?site - place) (imaged ?site - place))
  (:functions (distance ?from ?to - place) (total-cost))

  (:action drive
    :parameters (?from ?to - place ?before ?after - level)
    :precondition (and (at ?from) (battery ?before) (next ?after ?before))
    :effect (and (not (at ?from)) (at ?to) (not (battery ?before)) (battery ?after)
                 (increase (total-cost) (distance ?from ?to))))

  (:action take-sample
    :parameters (?site - place)
    :precondition (and (at ?site) (site ?site) (not (loaded)))
    :effect (and (holding ?site) (loaded) (increase (total-cost) 6)))

  (:action take-image
    :parameters (?site - place)
    :precondition (and (at ?site) (site ?site))
    :effect (and (imaged ?site) (increase (total-cost) 2)))

  (:action deliver
    :parameters (?site ?lander - place)
    :precondition (and (holding ?site) (at ?lander) (lander ?lander))
    :effect (and (delivered ?site) (not (holding ?site)) (not (loaded))
                 (increase (total-cost) 3)))

  (:action recharge
    :parameters (?lander - place ?before - level)
    :precondition (and (at ?lander) (lander ?lander) (battery ?before) (not (battery 3)))
    :effect (and (not (battery ?before)) (battery 3) (increase (total-cost) 5)))

  (:action sunbathe
    :parameters (?before ?after - level)
    :precondition (and (battery ?before) (next ?before ?after))
    :effect (and (not (battery ?before)) (battery ?after) (increase (total-cost) 10))))
