//! What the game crates share: formats, games and diagnostics.
