//! Pikmin 2's formats, checks and level assembly.
