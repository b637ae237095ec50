//! The crate through its public face: the `Game`, its formats and its archive.

mod archive;
mod assembly;
mod damage;
mod disc;
mod mastering;
mod other_tools;
mod references;
mod scene_files;
mod support;
mod synthetic;
mod tables;
