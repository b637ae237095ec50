//! Whatever is edited, the course stays sound and the rest of it keeps its bytes.

use std::collections::HashSet;

use levelwright_core::{Action, Edit, Value};
use proptest::prelude::*;
use serde_json::json;

use crate::harness::{Files, PBD, Table, assert_close, floats, numbers, seeded, word};

fn point() -> impl Strategy<Value = [i32; 3]> {
    [-30_000..30_000, -10_000..40_000, -5000..9000]
}

fn rail() -> impl Strategy<Value = Vec<[i32; 3]>> {
    (1..6usize).prop_flat_map(|segments| prop::collection::vec(point(), 3 * segments + 1))
}

fn edit() -> impl Strategy<Value = Edit> {
    let set = |field: String, value: Value| Edit::set(field, value);
    let scale = || prop_oneof![0.25..4.0, -4.0..-0.25];
    prop_oneof![
        (0..66, point())
            .prop_map(move |(at, to)| set(format!("instances.{at}.position"), json!(to))),
        (0..66, [-179..180, -89..90, -179..180])
            .prop_map(move |(at, to)| set(format!("instances.{at}.rotation"), json!(to))),
        (0..66, [scale(), scale(), scale()])
            .prop_map(move |(at, to)| set(format!("instances.{at}.scale"), json!(to))),
        (0..66, 0..6).prop_map(move |(at, to)| set(format!("instances.{at}.model"), json!(to))),
        (0..98, 0..16, point()).prop_map(move |(at, point, to)| set(
            format!("patches.{at}.control_points.{point}"),
            json!(to)
        )),
        (0..2, rail()).prop_map(move |(at, to)| set(format!("splines.{at}.points"), json!(to))),
        (0..2, point()).prop_map(move |(at, to)| set(format!("lights.{at}.position"), json!(to))),
        (0..6, point()).prop_map(|(model, at)| Edit::set(
            "instances.+",
            json!({"model": model, "position": at})
        )),
        prop::array::uniform16(point())
            .prop_map(|points| Edit::set("patches.+", json!({"control_points": points}))),
        rail().prop_map(|points| Edit::set("splines.+", json!({"points": points}))),
        prop::sample::select(vec!["patches.1", "instances.2", "splines.1", "lights.0"])
            .prop_map(|field| Edit::new(field, Action::Copy)),
    ]
}

/// Looks a record up as the game does, straight from the grid's bytes. `list` counts from patches.
fn assert_listed(grid: &[u8], list: usize, index: usize, bounds: &[f64]) {
    let origin = floats(grid, 4, 2);
    let [x, y] = [0, 1]
        .map(|axis| (((bounds[axis] + bounds[axis + 3]) / 2.0 - origin[axis]) / 2500.0) as usize);
    let cell = &grid[word(
        grid,
        word(grid, 0x4C) + 4 * (y / 4 * word(grid, 0x2C) + x / 4),
    )..];
    let sub = &cell[84 + 76 * (y % 4 * 4 + x % 4)..];
    let count = word(sub, 0x24 + 2 * [0, 1, 3][list]) & 0xFFFF;
    assert_eq!(
        (0..count)
            .filter(|at| word(cell, word(sub, 0x34 + 4 * list) + 4 * at) == index)
            .count(),
        1
    );
    for outer in [floats(cell, 0, 6), floats(sub, 0, 6)] {
        assert!(
            (0..3).all(|axis| outer[axis] <= bounds[axis] && bounds[axis + 3] <= outer[axis + 3])
        );
    }
}

fn assert_sound(files: &Files) {
    let (pbd, grid, ssf) = (
        files.read(PBD),
        files.read("larch.ltg"),
        files.read("larch.ssf"),
    );
    // Random edits do pull patches apart.
    let mut findings = files.findings(PBD);
    findings.retain(|finding| !finding.starts_with("ssx-torn-patch"));
    assert_eq!(findings, [""; 0]);
    for (list, (table, at)) in [
        (Table::PATCHES, 0x150),
        (Table::INSTANCES, 0xCC),
        (Table::SEGMENTS, 0x5C),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(table.offset(&pbd, 0) % 16, 0);
        table
            .records(&pbd)
            .into_iter()
            .enumerate()
            .for_each(|(index, record)| assert_listed(&grid, list, index, &floats(record, at, 6)));
    }
    assert_eq!(
        [word(&ssf, 60), word(&ssf, 68)],
        [word(&pbd, 0x0C), word(&pbd, 0x20)]
    );
    assert_eq!(
        word(&pbd, word(&pbd, 0x80) + 12),
        word(&pbd, 0x0C),
        "each instance has a hash"
    );
    let counted: usize = Table::SPLINES
        .records(&pbd)
        .iter()
        .map(|spline| word(spline, 0x1C))
        .sum();
    assert_eq!(counted, word(&pbd, 0x24));
    let tiles: HashSet<_> = Table::PATCHES
        .records(&pbd)
        .iter()
        .map(|patch| (&patch[..8], &patch[0x1B2..0x1B4]))
        .collect();
    assert_eq!(
        tiles.len(),
        word(&pbd, 0x08),
        "each patch has a tile of its own"
    );
}

fn assert_others_untouched(old: &[u8], new: &[u8], steps: &[&str]) {
    for (list, table) in [
        ("patches", Table::PATCHES),
        ("instances", Table::INSTANCES),
        ("lights", Table::LIGHTS),
    ] {
        for (index, (old, new)) in table
            .records(old)
            .into_iter()
            .zip(table.records(new))
            .enumerate()
        {
            assert!(
                old == new || (steps.len() > 2 && steps[..2] == [list, &index.to_string()]),
                "{list}.{index} changed"
            );
        }
    }
    assert!(steps[0] == "splines" || Table::SEGMENTS.records(old) == Table::SEGMENTS.records(new));
    assert!(
        old[word(old, 0x84)..] == new[word(new, 0x84)..],
        "the mesh data changed"
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn edits_read_back_and_keep_every_invariant(edits in prop::collection::vec(edit(), 3)) {
        let files = Files::demo();
        for edit in edits {
            let (old, steps) = (files.read(PBD), edit.field.steps());
            files.edit(PBD, std::slice::from_ref(&edit)).unwrap();
            assert_sound(&files);
            assert_others_untouched(&old, &files.read(PBD), &steps);
            // A mirrored matrix has several rotations and scales, which all give it back.
            let is_mirrored = |record: &str| numbers(&files.get(PBD, &format!("instances.{record}.scale")))[0] < 0.0;
            match (&edit.action, &steps[..]) {
                (_, [_, "+"] | [.., "scale"]) => {}
                (_, [_, record, "rotation"]) if is_mirrored(record) => {}
                (Action::Set(value), _) => assert_close(&numbers(&files.get(PBD, &edit.field.to_string())), &numbers(value), 0.1),
                _ => {}
            }
        }
        files.assert_round_trips(PBD);
    }
}
