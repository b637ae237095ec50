//! Open, check, edit and generate the levels of Pikmin, Pikmin 2, SSX Tricky and .hack.
