# Thirty soldiers leave their vehicle, form three squads and go to three places.
npcs:
  soldier: {count: 30, kb: [soldier.clp]}
world:
  places: {vehicle: [0, 0], ridge: [25, 50], bridge: [-100, 0], farm: [-50, -50]}
  defaults: {start: vehicle, speed: 2, sight: 0}
