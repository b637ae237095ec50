//! Dumps and edits of the text formats.

use levelwright_core::{Action, Edit, Field, Value};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::game::{CAVE, Demo, LAYOUT, ROUTE, UNITS, WATER, alone, dump, edit, format, kind_of};

const TWO_BOXES: &str = "0 \t# type\r\n# CNode\r\n{\r\n\t2 \r\n\
    \t-1.000000 -2.000000 -3.000000 1.000000 2.000000 3.000000 # 0/2\r\n\
    \t4 5.6.0 6 7 8 9 # 1/2\r\n}\r\n";

fn edited(kind: &str, text: &str, edits: &[Edit]) -> String {
    String::from_utf8(edit(kind, text.as_bytes(), edits).unwrap()).unwrap()
}

#[test]
fn editing_one_value_keeps_every_other_byte() {
    // The comment's bytes are Shift-JIS that ends in a brace, and then not text at all.
    let file = |y2: &str| {
        [
            &b"0 # \x83\x7B <%> \xFF\xFE\n1{1 2 3 4 "[..],
            y2.as_bytes(),
            b" 6#x\r\n}tail",
        ]
        .concat()
    };
    let after = edit("waterbox", &file("5"), &[Edit::set("boxes.0.y2", -7.5)]).unwrap();
    assert_eq!(after, file("-7.500000"));
}

#[test]
fn a_new_waterbox_is_in_the_retail_style_and_labels_follow() {
    let new = json!({"x1": 0, "y1": -100, "z1": 0, "x2": 10, "y2": -5, "z2": 10.5});
    let expected = TWO_BOXES
        .replace("\t2 \r", "\t3 \r")
        .replace("/2", "/3")
        .replace(
            "}",
            "\t0.000000 -100.000000 0.000000 10.000000 -5.000000 10.500000 # 2/3\r\n}",
        );
    assert_eq!(
        edited("waterbox", TWO_BOXES, &[Edit::set("boxes.+", new)]),
        expected
    );
}

#[test]
fn a_removed_entry_takes_its_own_text_and_no_other() {
    let after = edited(
        "waterbox",
        TWO_BOXES,
        &[Edit::new("boxes.0", Action::Remove)],
    );
    assert_eq!(
        after,
        "0 \t# type\r\n# CNode\r\n{\r\n\t1 \r\n\t4 5.6.0 6 7 8 9 # 0/1\r\n}\r\n"
    );
}

#[test]
fn an_entry_added_after_an_unfinished_comment_starts_a_line() {
    let after = edited(
        "route",
        "0 # none",
        &[Edit::set(
            "waypoints.+",
            json!({"position": [1, 2, 3], "radius": 4}),
        )],
    );
    assert!(
        after.starts_with("1 # none\r\n# waypoint 0\r\n{"),
        "{after}"
    );
}

#[test]
fn entries_are_edited_by_meaning() {
    let before = Demo::new().text(CAVE);
    let edits = [
        Edit::set("floors.0.enemies.0.weight", 7),
        Edit::set("floors.0.enemies.0.carrying", "key"),
        Edit::set("floors.0.enemies.0.fall", 2),
        Edit::set("floors.0.enemies.3.minimum", 12),
    ];
    let expected = before
        .replacen("Kochappy 41", "$2Kochappy_key 47", 1)
        .replacen("HikariKinoko 4", "HikariKinoko 12", 1);
    assert_eq!(edited("caveinfo", &before, &edits), expected);
}

#[test]
fn a_parameter_is_set_where_the_game_reads_it_or_added() {
    let before = "_eof 1\n{\n\t{f005} 4 1\n\t{f005} 4 2\n\t{_eof}\n}\n0 0 0\n";
    let after = edited(
        "caveinfo",
        before,
        &[
            Edit::set("floors.0.f005", 9),
            Edit::set("floors.0.geyser", 1),
        ],
    );
    assert_eq!(
        after,
        "_eof 1\n{\n\t{f005} 4 1\n\t{f005} 4 9\n\t{f007} 4 1 \t# geyser\n\t{_eof}\n}\n0 0 0\n"
    );
}

#[test]
fn raising_a_floors_version_gives_it_a_dead_end_list() {
    let egg = json!({"name": "Egg", "weight": 1, "type": "hard"});
    let edits = [
        Edit::set("floors.0.version", 1),
        Edit::set("floors.0.dead_ends.+", egg),
    ];
    let after = edited("caveinfo", "_eof 1 _eof 0 0 0\n", &edits);
    assert!(after.ends_with("0 0 0\n# CapInfo\n{\n\t1 \t# num\n\t0 \t# captype\n\tEgg 1 \t# weight\n\t1 \t# type\n}\n"), "{after}");
}

#[test]
fn values_that_the_file_cannot_hold_are_refused_by_field() {
    let cases = [
        ("floors.0.enemies.0.weight", json!(10), "from 0 to 9"),
        ("floors.0.enemies.3.weight", json!(1), "plant"),
        (
            "floors.0.treasures.0.name",
            json!("two words"),
            "would split",
        ),
        ("floors.0.enemies.0.name", json!("Chappy_key"), "`carrying`"),
        ("floors.0.enemies.0.type", json!("hrad"), "`hard`"),
    ];
    for (field, value, cause) in cases {
        let message = edit(
            "caveinfo",
            Demo::new().bytes(CAVE),
            &[Edit::set(field, value)],
        )
        .unwrap_err()
        .to_string();
        assert!(
            message.contains(field) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn removing_a_waypoint_renumbers_the_links_to_the_rest() {
    let after = edited(
        "route",
        "3  0 2 1 2 0 0 0 1  1 0 0 0 0 1  2 1 0 0 0 0 1\n",
        &[Edit::new("waypoints.1", Action::Remove)],
    );
    assert_eq!(
        after.split_whitespace().collect::<Vec<_>>().join(" "),
        "2 0 1 1 0 0 0 1 1 1 0 0 0 0 1"
    );
}

#[test]
fn floors_stay_in_order_when_one_is_removed_or_copied() {
    let shorter = Demo::new().editing(CAVE, &[Edit::new("floors.1", Action::Remove)]);
    let second = shorter.load("LB2").unwrap();
    assert_eq!(
        (second.floor_count, &*second.settings.unit_list),
        (4, "burrow_tile.txt")
    );
    let longer = Demo::new().editing(CAVE, &[Edit::new("floors.1", Action::Copy)]);
    assert_eq!(
        longer.load("LB6").unwrap().settings.unit_list,
        "burrow_kusachi.txt"
    );
}

#[test]
fn a_list_that_is_cut_short_keeps_its_count_until_it_changes() {
    let short = "0 3 1 2 3 4 5 6 1 2";
    assert_eq!(
        edited("waterbox", short, &[Edit::set("version", 1)]),
        "1 3 1 2 3 4 5 6 1 2"
    );
    assert_eq!(
        edited("waterbox", short, &[Edit::new("boxes.0", Action::Remove)]),
        "0 0 1 2"
    );
}

#[test]
fn a_count_or_size_below_zero_is_refused_but_one_in_the_file_may_stay() {
    let demo = Demo::new();
    for (path, field) in [
        (CAVE, "floors.0.enemies.0.minimum"),
        (CAVE, "floors.0.treasures.0.minimum"),
        (CAVE, "floors.0.rooms"),
        (LAYOUT, "spots.0.radius"),
        (ROUTE, "waypoints.0.radius"),
    ] {
        let error = edit(kind_of(path), demo.bytes(path), &[Edit::set(field, -1)]).unwrap_err();
        assert_eq!(error.to_string(), format!("`{field}`: must be 0 or more"));
    }
    let odd = "1\n7 0 0 0 0 -5 1 1\n";
    let after = edited("layout", odd, &[Edit::set("spots.0.max_group", 2)]);
    assert_eq!(after, "1\n7 0 0 0 0 -5 1 2\n");
    let findings = demo.with(LAYOUT, odd).check(LAYOUT);
    let found: Vec<_> = findings.iter().map(|it| (it.code, it.line)).collect();
    assert_eq!(found, [("negative-number", Some(2))]);
}

#[test]
fn resetting_how_a_file_was_saved_takes_its_mark_and_leaves_its_line_ends() {
    for text in ["0\n0\n", "0\r\n0\r\n", "0\r\n0\n"] {
        let reset = Edit::new("saved_as", Action::Reset);
        assert_eq!(
            edited("waterbox", &format!("\u{FEFF}{text}"), &[reset]),
            text
        );
    }
}

#[test]
fn a_garbled_text_is_refused_and_not_dropped() {
    for (text, fault) in [
        ("garbled # my pond\n", "no `<x1>`"),
        ("<x1> <y1> <z1> <x2> <y2> <z2> # <my pond>\n", "`<my pond>`"),
    ] {
        let edits = [Edit::set("boxes.1.text", text)];
        let error = edit("waterbox", TWO_BOXES.as_bytes(), &edits)
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("`boxes.1.text`") && error.contains(fault),
            "{error}"
        );
    }
}

#[test]
fn a_record_that_gains_values_keeps_its_comments() {
    let list = "1\n0 hut 1 1 1 0 # my hut\n";
    let after = edited("units", list, &[Edit::set("units.0.version", 1)]);
    assert!(
        after.contains("# my hut\n") && after.contains("# room Flags"),
        "{after}"
    );
}

/// The paths of the numbers in a dump that may take any small value.
fn numbers(value: &Value, path: &str) -> Vec<String> {
    let children: Vec<(String, _)> = match value {
        Value::Number(_) => return vec![path.trim_start_matches('.').to_owned()],
        Value::Array(list) => list
            .iter()
            .enumerate()
            .map(|(index, item)| (index.to_string(), item))
            .collect(),
        Value::Object(record) => record
            .iter()
            .map(|(key, item)| (key.clone(), item))
            .collect(),
        _ => Vec::new(),
    };
    let is_free = |key: &str| {
        key != "schema" && key != "version" && (key != "weight" || value["type"] != "plant")
    };
    children
        .into_iter()
        .filter(|(key, _)| is_free(key))
        .flat_map(|(key, item)| numbers(item, &format!("{path}.{key}")))
        .collect()
}

/// A demo file, cut down where it is long, so that a case is quick.
fn sample(path: &str) -> Vec<u8> {
    let (list, extra) = match path {
        CAVE => ("floors.1", 3),
        UNITS => ("units.3", 6),
        _ => ("", 0),
    };
    edit(
        kind_of(path),
        Demo::new().bytes(path),
        &vec![Edit::new(list, Action::Remove); extra],
    )
    .unwrap()
}

fn samples() -> impl Strategy<Value = (&'static str, Vec<u8>)> {
    select(
        [CAVE, UNITS, LAYOUT, ROUTE, WATER]
            .map(|path| (kind_of(path), sample(path)))
            .to_vec(),
    )
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

const DAMAGE: [&[u8]; 16] = [
    b"",
    b" ",
    b"\n",
    b"\r",
    b"#",
    b"{",
    b"}",
    b"\0",
    b"-1",
    b" 99 ",
    b"nan",
    b"<x>%",
    b"$",
    b"\x83\x7B",
    b"\xFF",
    b" _eof ",
];

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn an_edit_reads_back_and_changes_one_line((kind, before) in samples(), pick: Index, value in 0..10) {
        let field = pick.get(&numbers(&dump(kind, &before), "")).clone();
        let after = edit(kind, &before, &[Edit::set(&*field, value)]).unwrap();
        let read = Field::from(&*field).get(&dump(kind, &after)).unwrap().as_f64();
        prop_assert_eq!(read, Some(f64::from(value)));
        let lines = |bytes: &[u8]| String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect::<Vec<_>>();
        let old = lines(&before);
        let changed = lines(&after).into_iter().filter(|line| !old.contains(line)).count();
        prop_assert!(changed <= 1, "{} changed {} lines", field, changed);
    }

    #[test]
    fn any_float_survives_an_edit(bits: u32) {
        let value = f32::from_bits(bits);
        prop_assume!(value.is_finite());
        let after = edited("waterbox", TWO_BOXES, &[Edit::set("boxes.1.z2", value)]);
        let token = after.split(" # 1/2").next().unwrap().rsplit(' ').next().unwrap();
        prop_assert_eq!(token.parse::<f32>().unwrap().to_bits(), bits);
    }

    #[test]
    fn copying_an_entry_and_removing_the_copy_restores_the_file((kind, before) in samples(), pick: Index) {
        let document = dump(kind, &before);
        let (list, entries) = document.as_object().unwrap().iter().find_map(|(key, value)| Some((key, value.as_array()?))).unwrap();
        let longer = edit(kind, &before, &[Edit::new(&*format!("{list}.{}", pick.index(entries.len())), Action::Copy)]).unwrap();
        prop_assert_eq!(dump(kind, &longer)[list].as_array().unwrap().len(), entries.len() + 1);
        let restored = edit(kind, &longer, &[Edit::new(&*format!("{list}.{}", entries.len()), Action::Remove)]).unwrap();
        prop_assert_eq!(restored, before);
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_damaged_file_builds_back_exactly_and_can_be_checked(
        (kind, mut bytes) in samples(),
        harms in prop::collection::vec((any::<Index>(), 0..12usize, select(&DAMAGE[..])), 1..5),
        cut in prop::option::of(any::<Index>()),
        mark in select(vec![&b""[..], b"", b"", b"\xEF\xBB\xBF", b"\xFF\xFE"]),
    ) {
        for (place, length, junk) in harms {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), junk.iter().copied());
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len() + 1)));
        bytes.splice(0..0, mark.iter().copied());
        let again = alone(|file| format(kind).round_trip(file, &bytes)).unwrap();
        prop_assert!(again == bytes, "{}\n{}", bytes.escape_ascii(), again.escape_ascii());
        for finding in alone(|file| format(kind).findings(file, &bytes)) {
            prop_assert!(finding.span.is_none_or(|span| span.end <= bytes.len()));
        }
    }
}
