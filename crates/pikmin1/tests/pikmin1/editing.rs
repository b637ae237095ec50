use levelwright_core::{Action, Edit};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::*;

#[test]
fn setting_a_value_keeps_every_other_byte() {
    let odd = |speed| {
        let unknown = [b"zzz\x03abc".to_vec(), vec![0; 4]].concat();
        [
            navi(&[float("p04", 1.0), unknown, float("p04", speed)]),
            b"tail".to_vec(),
        ]
        .concat()
    };
    let file = Subject::new(NAVI, odd(160.0));
    assert_eq!(file.get("local.p04"), 160.0);
    assert_eq!(file.get("local.p04#1"), 1.0);
    file.edit(Edit::set("local.p04", 200)).unwrap();
    assert_eq!(file.bytes().unwrap(), odd(200.0));
}

#[test]
fn an_absent_label_reads_as_its_default_until_it_is_set() {
    let file = Subject::new(NAVI, navi(&[]));
    assert_eq!(file.get("local.p62"), 15.0);
    file.edit(Edit::set("local.p62", 25)).unwrap();
    assert_eq!(
        file.bytes().unwrap(),
        navi(&[b"p62\x04\x41\xC8\0\0".to_vec()])
    );
}

#[test]
fn reset_removes_every_entry_of_a_label() {
    let file = Subject::new(
        NAVI,
        navi(&[float("p48", 0.5), float("p00", 2.0), float("p48", 0.85)]),
    );
    file.edit(Edit::new("local.p48", Action::Reset)).unwrap();
    assert_eq!(file.bytes().unwrap(), navi(&[float("p00", 2.0)]));
    assert_eq!(
        file.get("local.p48"),
        2.0,
        "the first declaration's default"
    );
}

#[test]
fn an_absent_file_is_created_with_every_group_that_the_game_reads() {
    let file = Subject::among("dataDir/bosses/core/parms.bin", vec![]);
    assert_eq!(file.get("shared.b10"), 1000.0);
    file.edit(Edit::set("shared.i00", 3)).unwrap();
    assert_eq!(
        file.bytes().unwrap(),
        [END, &group(&[integer("i00", 3)]), END].concat()
    );
}

#[test]
fn a_label_means_one_thing_in_each_group() {
    let file = Subject::among("dataDir/bosses/king/parms.bin", vec![]);
    let rows = file.format().parameter_table(file.file(), None).unwrap();
    let meanings: Vec<_> = rows
        .iter()
        .filter(|row| row.label == "s00")
        .map(|row| (&*row.field, &*row.meaning, row.set))
        .collect();
    assert_eq!(
        meanings,
        [
            ("global.s00", "friction", false),
            ("local.s00", "model scale", false)
        ]
    );
    assert_eq!(rows.len(), 5 + 25 + 42);
}

#[test]
fn a_string_keeps_its_length_while_its_text_fits() {
    let with = |stored: &[u8]| group(&[string("x98", stored), integer("x99", -1)]);
    let file = Subject::new("gamePrms.bin", with(b"abcd\0\0\0\0"));
    file.edit(Edit::set("local.x98", "ab")).unwrap();
    assert_eq!(file.bytes().unwrap(), with(b"ab\0\0\0\0\0\0"));
    file.edit(Edit::set("local.x98", "123456789")).unwrap();
    assert_eq!(file.bytes().unwrap(), with(b"123456789\0\0\0"));
}

#[test]
fn a_wrong_label_or_value_is_refused_with_the_right_ones() {
    let file = Subject::new(NAVI, navi(&[]));
    let refusal = |edit| file.edit(edit).unwrap_err().to_string();
    assert!(refusal(Edit::set("local.p4", 1)).contains("`p04`"));
    assert!(refusal(Edit::set("local.move_speed", 1)).contains("`p04` (move speed)"));
    assert!(refusal(Edit::set("local.p42", 1.5)).contains("whole number"));
    assert!(refusal(Edit::set("local.p42", json!({"f32": 1}))).contains("as i32"));
    assert!(refusal(Edit::set("shared", json!({}))).contains("exactly these groups"));
    assert_eq!(file.bytes().unwrap(), navi(&[]));
}

#[test]
fn an_unrecognised_file_opens_with_its_types_marked_as_guesses() {
    let entries = [
        float("q00", 2.5),
        integer("q01", 7),
        string("q02", b"a longer one"),
    ];
    let file = Subject::new("mystery.bin", group(&entries));
    let expected = json!({
        "q00": {"f32": 2.5, "guessed": true},
        "q01": {"i32": 7, "guessed": true},
        "q02": {"string": "a longer one", "guessed": true},
    });
    assert_eq!(file.dump()["local"], expected);
    assert!(file.codes().is_empty());
    file.edit(Edit::set("local.q00", 3)).unwrap();
    file.edit(Edit::set("local.q01", json!({"f32": 0.5})))
        .unwrap();
    assert_eq!(
        file.bytes().unwrap()[..16],
        [float("q00", 3.0), float("q01", 0.5)].concat()
    );
}

/// Files that are mostly entries, with anything at all between them.
fn ragged_file() -> impl Strategy<Value = Vec<u8>> {
    let label = prop::sample::select(vec!["p00", "p42", "s00", "x98", "x99", "a01", "zzz"]);
    let bytes = |most| prop::collection::vec(prop_oneof![Just(0), any::<u8>()], 0..most);
    let piece = prop_oneof![
        (label.clone(), any::<i32>()).prop_map(|(label, bits)| integer(label, bits)),
        (label, bytes(12)).prop_map(|(label, text)| string(label, &text)),
        (0..3u32).prop_map(word),
        Just(END.to_vec()),
        bytes(6),
    ];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_come_back_from_a_dump_in_every_format(bytes in ragged_file()) {
        for path in [NAVI, "gamePrms.bin", "mystery.bin"] {
            let file = Subject::new(path, bytes.clone());
            for format in Pikmin.formats() {
                prop_assert_eq!(&format.round_trip(file.file(), &bytes).unwrap(), &bytes);
                format.findings(file.file(), &bytes);
            }
        }
    }

    #[test]
    fn what_is_set_is_read_back(edits in prop::collection::vec((0..66usize, any::<i16>()), 1..6)) {
        let file = Subject::new(NAVI, navi(&[float("p00", 1.0), float("p00", 2.0)]));
        let table = || file.format().parameter_table(file.file(), file.bytes().as_deref()).unwrap();
        let mut expected = table();
        for (at, value) in edits {
            let row = &mut expected[at];
            file.edit(Edit::set(row.field.as_str(), value)).unwrap();
            row.value = if row.kind == "f32" { f64::from(value).into() } else { value.into() };
            row.set = true;
        }
        prop_assert_eq!(table(), expected);
    }
}
