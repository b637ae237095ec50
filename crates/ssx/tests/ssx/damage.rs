//! Files that are not what they should be.

use levelwright_core::Edit;
use levelwright_ssx::Pbd;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::harness::{Files, PBD, seeded, word};

#[test]
fn other_consoles_files_are_refused_by_name() {
    let files = Files::demo();
    for (path, head, console) in [
        (PBD, b"\x00\x16\x1D\x03", "GameCube"),
        (PBD, b"\x00\x15\x1B\x02", "Xbox"),
        ("larch.ssh", b"SHPG", "GameCube"),
        ("larch.ssh", b"SHPX", "Xbox"),
    ] {
        files.poke(path, 0, head);
        let (format, bytes) = (Files::format(path), files.read(path));
        assert!(format.recognition(files.file("unnamed"), &bytes).is_some());
        assert!(
            format
                .dump(files.file(path), Some(&bytes))
                .unwrap_err()
                .to_string()
                .contains(console)
        );
    }
}

#[test]
fn a_course_that_is_cut_off_anywhere_is_an_error() {
    let bytes = Files::demo().read(PBD);
    assert!(
        (0..bytes.len() - 64)
            .step_by(997)
            .all(|length| Pbd::parse(&bytes[..length]).is_err())
    );
}

fn awkward_word() -> impl Strategy<Value = u32> {
    prop_oneof![
        select(vec![
            0,
            1,
            4,
            0xFFFF,
            0x7FFF_FFFF,
            0x7F80_0000,
            0x7F7F_FFFF,
            0x8000_0000,
            u32::MAX
        ]),
        0..600u32,
        any::<u32>()
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_damaged_file_is_refused_or_round_trips(
        path in select(vec![PBD, PBD, PBD, "larch.ltg", "larch.ssh", "larch.ssf", "larch.map", "larch_L.ssh"]),
        section in 0..18usize,
        damage in prop::collection::vec((any::<Index>(), awkward_word()), 1..4),
    ) {
        let files = Files::demo();
        let bytes = files.read(path);
        // Structure is at the start of a file or a section; the rest is mostly coordinates.
        let start = if path == PBD { word(&bytes, 0x40 + 4 * section) } else { 0 };
        for (at, value) in damage {
            files.poke(path, start + 4 * at.index((bytes.len() - start).min(400) / 4), &value.to_le_bytes());
        }
        let damaged = files.read(path);
        if let Ok(rebuilt) = Files::format(path).round_trip(files.file(path), &damaged) {
            prop_assert!(rebuilt == damaged);
        } else {
            prop_assert!(Files::format(path).dump(files.file(path), Some(&damaged)).is_err());
        }
        // These may fail, but must not panic.
        files.findings(PBD);
        _ = files.scene(PBD, Some(1));
        _ = files.edit(PBD, &[Edit::set("instances.4.position.0", 0)]);
    }
}
