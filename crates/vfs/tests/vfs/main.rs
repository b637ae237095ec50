//! The crate as a caller sees it, one module a subject.

mod archives;
mod damage;
mod extracting;
mod fixtures;
mod gamecube;
mod hostless;
mod mods;
mod paths;
mod ps2;
mod real_files;
mod transactions;
