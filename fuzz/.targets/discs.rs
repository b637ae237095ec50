#![no_main]

levelwright_fuzz::target!(discs);
