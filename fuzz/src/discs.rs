//! Disc images and their file systems: GameCube ISO, RVZ, WIA, GCZ, CISO and WBFS; PS2 ISO 9660,
//! UDF, BIN, CSO and CHD.
//!
//! An image is mostly zeros, so an input lists only the other rows, each after its number. That
//! keeps it small, and mutations land on tables.

use std::sync::LazyLock;
use std::{env, fs};

use levelwright::Project;
use levelwright::vfs::{Changes, Source};
use sha1::{Digest, Sha1};
use tempfile::NamedTempFile;

use crate::archives::{pack, packed};
use crate::{exercise, told};

const ROW: usize = 32;

pub fn run(input: &[u8]) {
    let mut image = Vec::new();
    for [low, high, row @ ..] in input.as_chunks::<{ 2 + ROW }>().0 {
        let at = usize::from(u16::from_le_bytes([*low, *high & 0x7F])) * ROW;
        image.resize(image.len().max(at + ROW), 0);
        image[at..at + ROW].copy_from_slice(row);
    }
    mend_hashes(&mut image);
    let source = holding(image);
    exercise::container(&source, "disc");
    if let Ok(disc) = source.at("disc") {
        disc.disc_id();
        grow_a_file(&disc);
    }
}

/// A source with `image` at `disc`.
fn holding(image: Vec<u8>) -> Source {
    let project = Project::from_source(Source::from_memory([("disc", image)]));
    project.source().clone()
}

/// `set -o`, which lays the disc out again.
fn grow_a_file(disc: &Source) {
    let Some(file) = disc.files("").take(64).flatten().last() else {
        return;
    };
    let mut changes = Changes::new();
    changes.write(file.path, [1; 3000]);
    // Nothing can be made below a file, so the image is planned but never written.
    static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());
    told(disc.commit_to(&changes, FILE.path().join("copy.iso")));
}

/// RVZ and WIA guard their headers with hashes, which no mutation would get past.
fn mend_hashes(image: &mut [u8]) -> Option<()> {
    [&b"RVZ"[..], b"WIA"]
        .contains(&image.get(..3)?)
        .then_some(())?;
    let len = u32::from_be_bytes(*image.get(0x0C..)?.first_chunk()?) as usize;
    let of_disc = Sha1::digest(image.get(0x48..)?.get(..len)?);
    image[0x10..0x24].copy_from_slice(&of_disc);
    let of_header = Sha1::digest(&image[..0x34]);
    image[0x34..0x48].copy_from_slice(&of_header);
    Some(())
}

fn rows(image: &[u8]) -> Vec<u8> {
    let mut input = Vec::new();
    for (number, row) in (0_u16..).zip(image.chunks(ROW)) {
        let is_last = (usize::from(number) + 1) * ROW >= image.len();
        if is_last || row.iter().any(|byte| *byte != 0) {
            input.extend(number.to_le_bytes().iter().chain(row));
            input.resize(input.len().next_multiple_of(2 + ROW), 0);
        }
    }
    input
}

/// A GameCube disc as ISO, RVZ and CISO, and whatever images lie in `LEVELWRIGHT_FUZZ_IMAGES`,
/// the ISO 9660 ones as CSO too.
pub fn seeds() -> Vec<Vec<u8>> {
    let iso = gamecube("a.iso");
    let mut ciso = b"CISO\0\x80\0\0".to_vec();
    ciso.resize(ciso.len() + iso.len().div_ceil(0x8000), 1);
    ciso.resize(0x8000, 0);
    ciso.extend(&iso);
    let mut images = vec![iso, ciso, gamecube("a.rvz")];
    let folder = env::var_os("LEVELWRIGHT_FUZZ_IMAGES");
    for entry in folder.iter().flat_map(|it| fs::read_dir(it).unwrap()) {
        let image = fs::read(entry.unwrap().path()).unwrap();
        if image.get(0x8001..0x8006) == Some(b"CD001") {
            let source = holding(image.clone());
            images.push(pack(&source.at("disc").unwrap(), "a.cso"));
        }
        images.push(image);
    }
    images.iter().map(|image| rows(image)).collect()
}

fn gamecube(name: &str) -> Vec<u8> {
    let mut boot = [0; 0x440];
    boot[..6].copy_from_slice(b"GLWE01");
    boot[0x1C..0x20].copy_from_slice(&0xC233_9F3D_u32.to_be_bytes());
    let files: [(_, &[u8]); 6] = [
        ("sys/boot.bin", &boot),
        ("sys/bi2.bin", &[0; 0x2000]),
        ("sys/apploader.img", &[0; 0x20]),
        ("sys/main.dol", &crate::pikmin1::executable()),
        ("files/user/a/deep.txt", b"deep"),
        ("files/z.txt", b"shallow"),
    ];
    packed(&files, name)
}
