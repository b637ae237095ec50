//! Parses and exports an SSX Tricky course of Garibaldi's size, and one of ten times that.
//!
//! Run it with `cargo bench -p levelwright-cli --bench course`. It needs `LEVELWRIGHT_TEST_DATA`.

#![allow(clippy::print_stdout)]

mod measure;

use std::hint::black_box;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result};
use levelwright::Project;
use levelwright_ssx::Pbd;

use crate::measure::{cost, median};

const COURSE: &str = "ssx-tricky/large/large.big/data/models/large.pbd";

fn main() -> Result<()> {
    let data = env::var_os("LEVELWRIGHT_TEST_DATA").context("LEVELWRIGHT_TEST_DATA is unset")?;
    let project = Project::open(Path::new(&data).join(COURSE))?;
    let large = project.source().read(project.scope())?;
    for (name, bytes) in [
        ("large.pbd", large.clone()),
        ("ten times its patches and instances", tenfold(&large)),
    ] {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("large.pbd"), &bytes)?;
        let parse = median(31, || Ok(black_box(Pbd::parse(black_box(&bytes))?)))?;
        let export = cost(folder.path(), &["export", "large.pbd", "-o", "large.glb"])?;
        println!("{name}: parse with meshes {parse:.1?}; export {export}");
    }
    Ok(())
}

/// The course with ten copies of its patches and of its instances, in new tables at its end.
fn tenfold(course: &[u8]) -> Vec<u8> {
    let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| course[at + byte]));
    let mut larger = course.to_vec();
    for (count, offset, size) in [(0x08, 0x44, 448), (0x0C, 0x48, 256)] {
        let end = larger.len() as u32;
        larger.extend(course[word(offset) as usize..][..word(count) as usize * size].repeat(10));
        larger[count..count + 4].copy_from_slice(&(10 * word(count)).to_le_bytes());
        larger[offset..offset + 4].copy_from_slice(&end.to_le_bytes());
    }
    larger
}
