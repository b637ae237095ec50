//! Damaged containers give errors, and never a panic or a file larger than they could hold.

use std::ops::Range;
use std::sync::LazyLock;

use levelwright_discs::DISCS;
use levelwright_testkit::sources::*;
use levelwright_vfs::Source;
use proptest::prelude::*;
use proptest::sample::Index;

/// A sound file of each kind, with the parts of it that hold its tables.
type Sample = (Vec<u8>, Vec<Range<usize>>);

static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let scratch = Scratch::new();
    scratch.gamecube();
    scratch.write(
        "ps2.iso",
        iso9660(&[("A.BIN", b"first"), ("B.BIN", b"second")]),
    );
    scratch.pack(&scratch.open("ps2.iso"), "ps2.cso").unwrap();
    let mut samples = vec![
        (
            scratch.bytes("game.iso"),
            vec![0x420..0x430, 0x2454..0x245C, 0x24A0..0x2580, 0x2620..0x26D0],
        ),
        (
            scratch.bytes("ps2.iso"),
            vec![0x8050..0x80C0, 0x9000..0x90A0],
        ),
        (scratch.bytes("ps2.cso"), vec![0..24, 24..400]),
    ];
    for name in ["a.arc", "a.szs", "a.szp"] {
        scratch.archive(name, &[("a/b/x", b"one one one one"), ("y", b"two")]);
        samples.push((
            scratch.bytes(name),
            vec![0..16, 16..scratch.bytes(name).len()],
        ));
    }
    samples
});

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_can_still_be_listed_can_be_read_and_written_or_gives_an_error(
        sample in any::<Index>(),
        damage in prop::collection::vec((any::<Index>(), any::<Index>(), prop_oneof![Just(0), Just(0xFF), any::<u8>()]), 1..4),
        cut in prop::option::weighted(0.2, any::<Index>()),
    ) {
        let (mut bytes, tables) = sample.get(&SAMPLES).clone();
        for (table, at, byte) in damage {
            let table = table.get(&tables);
            bytes[table.start + at.index(table.len())] = byte;
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        let source = Source::from_memory([("file", bytes)]).with_formats([DISCS]);
        let _ = (source.oddities("file"), source.round_trip("file"));
        let entries: Vec<_> = source.walk("file").flatten().collect();
        for entry in &entries {
            if let Ok(bytes) = source.read(&entry.path) {
                prop_assert_eq!(bytes.len() as u64, entry.size);
            }
        }
        if let Some(last) = entries.last().filter(|last| source.commit(&change(&last.path, "new")).is_ok()) {
            prop_assert_eq!(source.read(&last.path).unwrap(), b"new");
        }
    }
}

#[test]
fn an_archive_that_lists_the_same_bytes_until_they_outgrow_a_disc_is_refused() {
    const SIZE: usize = 8 << 20;
    let scratch = Scratch::new();
    let names: Vec<_> = (0..1300).map(|number| format!("{number:04}")).collect();
    let large = vec![0; SIZE];
    let mut files: Vec<_> = names.iter().map(|name| (&**name, &[][..])).collect();
    files[0].1 = &large;
    scratch.archive("a.arc", &files);
    assert!(scratch.try_open("a.arc").is_ok());

    let mut bytes = scratch.bytes("a.arc");
    let entries = 0x20 + u32::from_be_bytes(bytes[0x2C..0x30].try_into().unwrap()) as usize;
    for entry in 1..names.len() {
        bytes.copy_within(entries + 8..entries + 16, entries + 20 * entry + 8);
    }
    scratch.write("b.arc", bytes);
    assert_fails(scratch.try_open("b.arc"), "size in bytes of all members");
}
