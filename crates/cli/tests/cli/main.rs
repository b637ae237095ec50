//! Tests that run the real binary, one module a command or subject.

mod basics;
mod cave;
mod containers;
mod editing;
mod harness;
mod towns;
