npcs:
  smith: {kb: villager.clp, beliefs: "(price (item axe) (coins 12))"}
  wolf: {kb: villager.clp, count: 0, dna: {bravery: [0.2, 0.6]}}
