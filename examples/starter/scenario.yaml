# Who is in the game, and where. Try: wits run . --fast --for 60
npcs:
  guard: {kb: [guard.clp]}
  visitor: {kb: [wanderer], dna: {roaming: 6}}

world:
  map: |
    ####################
    #G.......#........T#
    #........#.........#
    #..................#
    #.........V........#
    ####################
  legend:
    G: {place: gate}
    T: {place: tower}
    V: {place: yard}
  kinds:
    guard: {start: gate, sight: 4}
    visitor: {start: yard}
