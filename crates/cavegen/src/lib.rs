//! Pikmin 2's cave generator, exact to the bit.
