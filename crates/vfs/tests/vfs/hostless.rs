//! A disc that is no file, read by slices and edited in memory, as in a browser.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use levelwright_discs::DISCS;
use levelwright_testkit::sources::*;
use levelwright_vfs::{Blob, ErrorKind, ReadAt, Refusal, Result, Source};

const WATER: &str = "user/texts.szs/waterbox.txt";

/// Counts the bytes that it is asked for.
struct Slices(Vec<u8>, Arc<AtomicUsize>);

impl ReadAt for Slices {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.1.fetch_add(buffer.len(), Relaxed);
        self.0.read_at(offset, buffer)
    }
}

fn disc() -> (Source, Arc<AtomicUsize>) {
    let scratch = Scratch::new();
    scratch.gamecube();
    let (image, read) = (scratch.bytes("game.iso"), Arc::default());
    let len = image.len() as u64;
    let blob = Blob::new(Slices(image, Arc::clone(&read)), len);
    let holder = Source::from_blobs([("game.iso", blob)]).with_formats([DISCS]);
    (holder.at("game.iso").unwrap(), read)
}

#[test]
fn only_the_slices_that_a_file_needs_are_read() {
    let (disc, read) = disc();
    assert_eq!(disc.read(WATER).unwrap(), b"water\n");
    assert_eq!(disc.disc_id().unwrap(), "GLWE01");
    assert_eq!(disc.host_path(WATER), None);
    // The image has some 100,000 bytes.
    assert!(read.load(Relaxed) < 4000, "{read:?}");
}

#[test]
fn edits_gather_in_a_mod_in_memory_and_pass_the_gate() {
    let (disc, _) = disc();
    let in_place = disc.commit(&change(WATER, "dry")).unwrap_err();
    assert!(matches!(in_place.kind(), ErrorKind::DiscInPlace));

    let edits = Source::from_blobs::<&str>([]);
    let modded = disc.clone().with_mod_in(&edits).unwrap();
    assert!(modded.commit(&change(WATER, "dry")).unwrap().is_empty());
    assert_eq!(modded.read(WATER).unwrap(), b"dry");
    assert_eq!(disc.read(WATER).unwrap(), b"water\n");

    let slip = modded.commit(&change("user/texts.szs/waterbx.txt", "wet"));
    let slip = slip.unwrap_err();
    assert!(matches!(slip.refusal(), Some(Refusal::Misspelt { .. })));
    let kept = ("user/texts.d/waterbox.txt".to_owned(), b"dry".to_vec());
    assert_eq!(contents(&edits), [kept]);

    let scratch = Scratch::new();
    scratch.pack(&modded, "hack.iso").unwrap();
    assert_eq!(scratch.read(&format!("hack.iso/{WATER}")).unwrap(), b"dry");
}
