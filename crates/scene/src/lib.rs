//! A game-neutral level, and its export as glTF.
