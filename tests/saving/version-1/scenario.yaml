# saved.db is this scenario after `--fast --for 3`, as version 1 of the format has it. Never remake it.
npcs:
  porter: {kb: [porter.clp]}
  clerk: {kb: [clerk.clp]}
world:
  size: [12, 3]
  objects: {crate: {at: [2, 1]}}
  defaults: {start: [1, 1], speed: 1}
