//! RARC, Yaz0 and Yay0.

use std::collections::BTreeMap;

use levelwright_testkit::sources::*;
use levelwright_vfs::{Changes, Source, limits};
use proptest::prelude::*;

#[test]
fn yaz0_and_yay0_written_out_by_hand_are_decoded() {
    // `ab`, a copy of 5 from 2 back, and a copy of 20 from 1 back.
    let yaz0 = b"Yaz0\0\0\0\x1B\0\0\0\0\0\0\0\0\xC0ab\x30\x01\x00\x00\x02";
    let yay0 = b"Yay0\0\0\0\x1B\0\0\0\x14\0\0\0\x18\xC0\0\0\0\x30\x01\x00\x00ab\x02";
    let source = Source::from_memory([("z.szs", &yaz0[..]), ("y.szp", &yay0[..])]);
    let expected = [&b"abababa"[..], &[b'a'; 20]].concat();
    assert_eq!(source.read("z.szs/z").unwrap(), expected);
    assert_eq!(source.read("y.szp/y").unwrap(), expected);
}

#[test]
fn new_names_are_stored_in_lower_case_with_the_games_hash() {
    let scratch = Scratch::new();
    scratch.archive("a.arc", &[("AB", b"1")]);
    let archive = scratch.bytes("a.arc");
    position(&archive, b"\0ab\0");
    // The first entry: ID 0, the hash 3 * 'a' + 'b', and the flags of a plain file.
    assert_eq!(archive[0x60..0x65], [0, 0, 0x01, 0x85, 0x11]);
}

#[test]
fn faults_of_layout_are_oddities_that_packing_mends() {
    let scratch = Scratch::new();
    scratch.archive("a.arc", &[("view.bmd", b"1")]);
    let mut archive = scratch.bytes("a.arc");
    let name = position(&archive, b"view");
    (archive[name], archive[6], archive[0x6B]) = (b'V', 0x7F, 4);
    scratch.write("a.arc", archive);
    assert_eq!(
        codes(&scratch.open(""), "a.arc"),
        ["archive-size", "archive-unaligned", "archive-name"]
    );
    scratch.pack(&scratch.open("a.arc"), "a.arc").unwrap();
    assert!(codes(&scratch.open(""), "a.arc").is_empty());
}

#[test]
fn writing_what_is_there_keeps_the_bytes_of_an_odd_archive() {
    let scratch = Scratch::new();
    scratch.archive("a.szs", &[("x", b"1")]);
    let odd = [scratch.bytes("a.szs"), b"tail".to_vec()].concat();
    scratch.write("a.szs", &odd);
    assert_eq!(codes(&scratch.open(""), "a.szs"), ["archive-unpadded"]);
    scratch.open("").commit(&change("a.szs/x", "1")).unwrap();
    assert_eq!(scratch.bytes("a.szs"), odd);
}

#[test]
fn an_edit_goes_back_through_nested_archives_up_to_the_limit() {
    let scratch = Scratch::new();
    scratch.archive("n.arc", &[("n.arc", b"core")]);
    for _ in 1..limits::NESTING {
        scratch.archive("n.arc", &[("n.arc", &scratch.bytes("n.arc"))]);
    }
    let deepest = "n.arc/".repeat(limits::NESTING as usize) + "n.arc";
    scratch
        .open("")
        .commit(&change(&deepest, "changed"))
        .unwrap();
    assert_eq!(scratch.read(&deepest).unwrap(), b"changed");
    scratch.archive("n.arc", &[("n.arc", &scratch.bytes("n.arc"))]);
    assert_fails(
        scratch.read(&format!("{deepest}/n.arc")),
        "past the limit of 8",
    );
}

#[test]
fn a_vast_stated_size_is_refused_at_once() {
    let source = Source::from_memory([("a.szs", &b"Yaz0\xFF\xFF\xFF\xFF\0\0\0\0\0\0\0\0\xFF"[..])]);
    assert_fails(
        source.list("a.szs"),
        "the decompressed size in bytes is 4294967295, past the limit",
    );
}

fn files() -> impl Strategy<Value = BTreeMap<String, Vec<u8>>> {
    let bytes = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..200),
        prop::collection::vec(0..2_u8, 0..600),
        (0..6000_usize).prop_map(|len| noise(4090, 3).into_iter().cycle().take(len).collect()),
    ];
    prop::collection::btree_map("([ab]/){0,2}[c-eア]\\.txt", bytes, 0..5)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn edits_are_read_back_and_the_wrapper_is_kept(before in files(), edits in files(), name in "a\\.(arc|szs|szp)") {
        let scratch = Scratch::new();
        scratch.pack(&Source::from_memory(before.clone()), &name).unwrap();
        let packed = scratch.bytes(&name);
        let source = Source::from_memory([(&name, packed.clone())]);
        let mut changes = Changes::new();
        for (path, bytes) in &edits {
            changes.write(format!("{name}/{path}"), bytes.clone());
        }
        source.commit(&changes).unwrap();

        let after = source.read(&name).unwrap();
        prop_assert_eq!(&after[..4], &packed[..4]);
        prop_assert_eq!(after.len() % 32, 0);
        let expected: BTreeMap<_, _> = before.into_iter().chain(edits).collect();
        prop_assert_eq!(BTreeMap::from_iter(contents(&source.at(&name).unwrap())), expected);
        prop_assert!(codes(&source, &name).is_empty());
    }
}
