npcs:
  smith: {kb: [villager.clp]}
  child: {kb: [villager.clp], count: 0}
limits: {loop-passes: 1000}
