npcs:
  miner: {kb: [miner.clp]}
