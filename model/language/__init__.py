"""The action language: from the `do` strings of a game, and the prelude, to steps."""
