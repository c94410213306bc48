-- Written by `osier sdk`. Give it to luau-lsp as a definitions file.

-- The canonical paths: `game.scene.Level.Door`, `game.rustic` and `game.rustic.files`.
declare game: { scene: any, rustic: any, osier: any }

-- Goes on after some seconds, when an operation ends, at an event, or at a node's signal.
declare function wait(what: any?, signal: string?): ...any

