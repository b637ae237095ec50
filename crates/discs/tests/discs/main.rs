//! Disc images as a source reads and writes them, one module a console.

mod gamecube;
mod ps2;
mod wrappers;
