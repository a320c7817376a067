# The same soldiers with no `world`: LÖVE moves them.
npcs:
  soldier: {count: 30, kb: [../soldier.clp]}
