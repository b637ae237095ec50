#![no_main]

levelwright_fuzz::target!(pikmin1);
