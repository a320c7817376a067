# One village for two engines. In the sandbox, `player` stands in for the person and the game.
# Godot reads the map and its places from this file, and leaves that NPC without a body.
npcs:
  guard: {count: 3, kb: guard.clp}
  farmer:
    <<: &villager {count: 3, kb: villager.clp, dna: {greed: [6, 12], muddle: [0.1, 0.5]}}
    beliefs: (calling (makes bread) (at field) (home farmhouse))
  fisher: {<<: *villager, beliefs: (calling (makes fish) (at pond) (home hut))}
  weaver: {<<: *villager, beliefs: (calling (makes wool) (at pasture) (home cottage))}
  shopkeeper: {kb: shopkeeper.clp}
  wolf: {count: 0, kb: wolf.clp}
  player: {kb: player.clp}

world:
  map: |
    TTT..T....T......T.......T..TTTTTTTTTTTT
    T..........+++++..............T..TTT...T
    ...####....+++++....#####.......T....w.T
    ...####....+++++....#####..............T
    ....h........c........t.........T.....TT
    ....:........:........:............T...T
    T...::::::::::::::::::::::::::::::g:::::
    ....:..........:::::::::......:........T
    .,,,,,,,.......:O:::::::.SSS..:.........
    .,,,,,,,.......::::m::::..k...:...####..
    .,,,f,,,.......:::::::::.ppp..:...####..
    .,,,,,,,.......:::::::::::s::::....v....
    .,,,,,,,...........:..........::::::...T
    ..........T........:....%%%%..:.........
    ...........####....:..........:..""""""T
    ...~~~~....####....:..........:..""a"""T
    .~~~~~~~~...u......:.......T..:..""""""T
    .~~~~~~~~.d::::::::b:::::::::::..""""""T
    ..~~~~~~...........:...................T
    T........T....TT...:...TT.....T...T..TTT
  materials:
    counter: {stops: [walk]}
  legend:
    T: hedge
    +: wall
    S: wall
    O: counter
    ":": floor
    ",": floor
    '"': floor
    a: {place: pasture}
    b: {place: crossroads}
    c: {place: chapel}
    d: {place: pond}
    f: {place: field}
    g: {place: gate}
    h: {place: farmhouse}
    k: {place: stall}
    m: {place: market}
    s: {place: shop}
    t: {place: tavern}
    u: {place: hut}
    v: {place: cottage}
    w: {place: forest}
    p: pie
  objects:
    pie: {respawn: 30}
  skills:
    busy: {}
    charge: {}
    strike: {target: foe, ends: true}
  mishaps:
    strike: {fails: 0.5, reason: missed}
  defaults: {speed: 2, radius: 0.3, hearing: 9, sight: {range: 6, angle: 200, npcs: 16}}
  kinds:
    guard: {start: market, speed: 2.8}
    farmer: {start: farmhouse}
    fisher: {start: hut}
    weaver: {start: cottage}
    shopkeeper: {start: stall, speed: 0, heading: 90}
    wolf: {start: forest, speed: 3.2}
    player: {start: crossroads, speed: 3.6}

nodes:
  watch: {brains: [guard, shopkeeper]}
  folk: {brains: [farmer, fisher, weaver]}
  stage: {brains: [player, wolf], services: [world]}
  services: {services: [space, directory]}
