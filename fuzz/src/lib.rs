//! What the fuzz targets do with their input. Each has a module, with `run` and `seeds`.
//!
//! An error is a right answer to damaged input, so errors are only put into words. A finding is a
//! panic, a hang, an outsized allocation or a broken promise.

pub mod archives;
mod case;
pub mod discs;
pub mod dothack;
pub mod dumps;
pub mod edits;
mod exercise;
pub mod floors;
mod game;
pub mod journals;
pub mod pikmin1;
pub mod pikmin2_models;
pub mod pikmin2_text;
pub mod queries;
pub mod ssx;

use std::{env, fs, path::PathBuf};

/// Makes a fuzz target of a module.
#[macro_export]
macro_rules! target {
    ($module:ident) => {
        libfuzzer_sys::fuzz_target!(
            init: $crate::sow($crate::$module::seeds),
            |input: &[u8]| $crate::$module::run(input)
        );
    };
}

/// Writes a target's first inputs to the folder in `LEVELWRIGHT_FUZZ_SEEDS`, if that is set.
pub fn sow(seeds: fn() -> Vec<Vec<u8>>) {
    let Some(folder) = env::var_os("LEVELWRIGHT_FUZZ_SEEDS").map(PathBuf::from) else {
        return;
    };
    fs::create_dir_all(&folder).unwrap();
    for (number, seed) in seeds().into_iter().enumerate() {
        fs::write(folder.join(format!("seed-{number}")), seed).unwrap();
    }
}

/// The value, if there is one. Wording an error is part of what is tested.
fn told<T>(result: Result<T, impl ToString>) -> Option<T> {
    result.map_err(|error| error.to_string()).ok()
}
