#![no_main]

levelwright_fuzz::target!(pikmin2_text);
