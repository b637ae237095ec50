//! The crate as a caller sees it, one module a subject.

mod archives;
mod damage;
mod extracting;
mod hostless;
mod mods;
mod paths;
mod real_files;
mod transactions;
