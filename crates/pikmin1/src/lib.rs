//! Pikmin's parameter files.
