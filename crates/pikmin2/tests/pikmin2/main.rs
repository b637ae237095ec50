//! Pikmin 2's files, through the crate's public interface.

mod checking;
mod editing;
mod game;
mod levels;
mod loading;
mod real_caves;
mod real_files;
mod real_graphics;

use std::path::PathBuf;

use levelwright_vfs::Source;

fn data(path: &str) -> PathBuf {
    let root = std::env::var_os("LEVELWRIGHT_TEST_DATA").expect("LEVELWRIGHT_TEST_DATA is not set");
    PathBuf::from(root).join(path)
}

fn open(path: &str) -> Source {
    Source::open(data(path)).unwrap().0
}
