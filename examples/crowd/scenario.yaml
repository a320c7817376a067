# Two streams of commuters meet in a corridor. The porter closes its door, and the rest go round.
npcs:
  eastbound: {count: 30, kb: [commuter.clp]}
  westbound: {count: 30, kb: [commuter.clp]}
  porter: {kb: [porter.clp]}
world:
  map: |
    ############################################
    #wwwwwwww..######################..eeeeeeee#
    #wwwwwwww..#########p############..eeeeeeee#
    #wwwwwwww............D.............eeeeeeee#
    #wwwwwwww............D.............eeeeeeee#
    #wwwwwwww............D.............eeeeeeee#
    #wwwwwwww............D.............eeeeeeee#
    #wwwwwwww..######################..eeeeeeee#
    #..........######################..........#
    #..........######################..........#
    #..........######################..........#
    #..........######################..........#
    #..........######################..........#
    #..........................................#
    #..........................................#
    #..........................................#
    ############################################
  legend:
    w: {place: west-hall}
    e: {place: east-hall}
    p: {place: lodge}
    D: {door: gate}
  defaults: {radius: 0.3, speed: 1.4, sight: 0}
  kinds:
    eastbound: {start: west-hall}
    westbound: {start: east-hall, heading: 180}
    porter: {start: lodge, heading: 90}
