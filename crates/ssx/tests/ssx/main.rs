//! SSX Tricky's files, through the operations that the command line uses.

mod archives;
mod checks;
mod damage;
mod edits;
mod export;
mod harness;
mod invariants;
mod moves;
mod samples;
mod tears;
mod textures;
