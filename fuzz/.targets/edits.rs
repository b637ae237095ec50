#![no_main]

levelwright_fuzz::target!(edits);
