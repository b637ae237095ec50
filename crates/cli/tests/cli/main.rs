//! Tests that run the real binary, one module a command or subject.

mod audit;
mod basics;
mod breaking;
mod cave;
mod checking;
mod checkpoints;
mod containers;
mod copies;
mod defaults;
mod editing;
mod export;
mod games;
mod gate;
mod gecko;
mod harness;
mod interrupted;
mod maps;
mod meanings;
mod mods;
mod recognising;
mod recovery;
mod shells;
mod stored;
mod sweeps;
mod towns;
mod verifying;
