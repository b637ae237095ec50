//! The `levelwright` command.

fn main() {}
