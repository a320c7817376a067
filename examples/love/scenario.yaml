npcs:
  guard: {count: 4, kb: [guard.clp]}
