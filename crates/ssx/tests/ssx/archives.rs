//! C0FB, BIGF and RefPack.

use levelwright_core::{Game, LevelOptions};
use levelwright_ssx::SsxTricky;
use levelwright_vfs::Source;
use proptest::prelude::*;

use crate::harness::{Files, demo_disc, seeded};

const LARCH: &str = "data/models/larch.big";

fn holding(archive: Vec<u8>) -> Files {
    Files(Source::from_memory([("x.big", archive)]).with_formats(SsxTricky.containers()))
}

/// A BIGF of one member, with its size counted as EA does.
fn bigf(member: &[u8]) -> Vec<u8> {
    let size = member.len() as u32;
    let numbers = [28 + size, 1, 28, 32, size].map(u32::to_be_bytes);
    [b"BIGF", numbers.as_flattened(), b"a\\b\0....", member].concat()
}

/// The offset and stored bytes of each member of a C0FB.
fn stored(archive: &[u8]) -> Vec<(usize, &[u8])> {
    let number = |bytes: &[u8]| {
        bytes
            .iter()
            .fold(0, |sum, &byte| sum << 8 | usize::from(byte))
    };
    let mut at = 6;
    let entry = |_| {
        let (offset, size) = (
            number(&archive[at..at + 3]),
            number(&archive[at + 3..at + 6]),
        );
        at += 7 + archive[at + 6..]
            .iter()
            .position(|&byte| byte == 0)
            .unwrap();
        (offset, &archive[offset..offset + size])
    };
    let members = (0..number(&archive[4..6])).map(entry).collect();
    assert_eq!(number(&archive[2..4]), at - 4);
    members
}

#[test]
fn changing_or_adding_a_member_keeps_the_stored_bytes_of_the_others() {
    let files = Files(demo_disc());
    let old = files.read(LARCH);
    files.write(&format!("{LARCH}/DATA/MODELS/LARCH.LTG"), b"short");
    files.write(&format!("{LARCH}/data/models/larch.aip"), []);
    let new = files.read(LARCH);
    let (old, new) = (stored(&old), stored(&new));
    assert_eq!(
        old.iter()
            .zip(&new)
            .map(|(old, new)| old.1 == new.1)
            .collect::<Vec<_>>(),
        [true, false, true, true, true, true, true, true]
    );
    assert!(
        new.len() == 9
            && new
                .iter()
                .all(|(offset, bytes)| offset % 128 == 0 && bytes.starts_with(&[0x10, 0xFB]))
    );
    assert_eq!(files.read(&format!("{LARCH}/data/models/larch.aip")), b"");
}

#[test]
fn a_courses_name_means_the_games_archive_and_not_a_copy() {
    let files = Files(demo_disc());
    files.write("data/models/larch - Copy.big", files.read(LARCH));
    files.write("backup/larch.pbd", Files::demo().read("larch.pbd"));
    let levels = SsxTricky.levels(&files.0, "", &Default::default()).unwrap();
    let named = levels.iter().find(|level| level.id == "larch").unwrap();
    assert_eq!(levels.len(), 3);
    assert_eq!(named.path, format!("{LARCH}/data/models/larch.pbd"));
}

#[test]
fn a_course_in_a_cut_off_archive_is_listed_and_gives_the_cause() {
    let cut = demo_disc().read(LARCH).unwrap()[..1000].to_vec();
    let source = Source::from_memory([(LARCH, cut)]).with_formats(SsxTricky.containers());
    let levels = SsxTricky.levels(&source, "", &Default::default()).unwrap();
    assert_eq!((levels.len(), &*levels[0].title), (1, "Larch Hollow"));
    let scene = SsxTricky.scene(&source, &levels[0], &LevelOptions::default());
    let error = scene.err().unwrap().to_string();
    assert!(error.contains("cut off"), "{error}");
}

#[test]
fn a_bigf_keeps_its_way_of_counting_and_its_members_unpacked() {
    let files = holding(bigf(b"music"));
    files.write("x.big/a/b", b"longer music");
    assert_eq!(files.read("x.big"), bigf(b"longer music"));
}

#[test]
fn every_refpack_header_and_command_is_read() {
    let commands = b"\xE0abcd\x01\x01e\x80\x00\x07\xC0\x00\x00\x00\xFDz";
    for header in [
        &b"\x10\xFB\0\0\x12"[..],
        b"\x90\xFB\0\0\0\x12",
        b"\x11\xFB\0\0\x19\0\0\x12",
    ] {
        assert_eq!(
            holding(bigf(&[header, commands].concat())).read("x.big/a/b"),
            b"abcdededabcddddddz"
        );
    }
}

#[test]
fn damaged_refpack_is_refused_with_the_cause() {
    for (stream, cause) in [
        (&b"\x10\xFB\0\0\x04\xE0ab"[..], "cut off"),
        (b"\x10\xFB\0\0\x04\x00\x05\xFC", "before its start"),
        (b"\x10\xFB\0\0\x02\xE0abcd\xFC", "longer than"),
        (b"\x90\xFB\xFF\xFF\xFF\xFF\xFC", "limit"),
    ] {
        let error = holding(bigf(stream))
            .0
            .read("x.big/a/b")
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_c0fb_that_would_pass_16_mib_is_refused() {
    let files = holding(b"\xC0\xFB\x00\x0A\x00\x01\0\0\x0E\0\0\x01a\0x".to_vec());
    let error = files
        .0
        .commit(levelwright_vfs::Changes::new().write("x.big/a", vec![0; 1 << 24]))
        .unwrap_err();
    assert!(error.to_string().contains("16 MiB"), "{error}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn what_the_refpack_crate_packs_we_unpack(runs in prop::collection::vec((prop::collection::vec(0..4u8, 1..9), 1..200usize), 0..12)) {
        let content: Vec<u8> = runs.iter().flat_map(|(run, times)| run.repeat(*times)).collect();
        let files = holding(bigf(b"\x10\xFB\0\0\x01\xFDx"));
        files.write("x.big/a/b", content.clone());
        prop_assert!(holding(files.read("x.big")).read("x.big/a/b") == content);
    }
}
