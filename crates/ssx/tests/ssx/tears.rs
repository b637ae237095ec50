//! Patches that are torn from their neighbours, and free edges that are meant.

use levelwright_base::Remedy;
use levelwright_core::{Action, Edit};
use serde_json::json;

use crate::harness::{Files, PBD, numbers};

/// In the midst of the demo's terrain.
const PATCH: usize = 24;

fn shifted(files: &Files, patches: &[usize], points: &[usize], by: [f64; 3]) {
    let fields = patches.iter().flat_map(|patch| {
        (points.iter()).map(move |point| format!("patches.{patch}.control_points.{point}"))
    });
    let edits = fields.map(|field| {
        let old = numbers(&files.get(PBD, &field));
        Edit::set(field, json!([0, 1, 2].map(|axis| old[axis] + by[axis])))
    });
    files.edit(PBD, &Vec::from_iter(edits)).unwrap();
}

#[test]
fn a_moved_corner_edge_or_patch_is_found_on_the_patch_that_moved() {
    let all = Vec::from_iter(0..16);
    for points in [&[0][..], &[1, 4], &[0, 1, 4, 5], &[0, 1, 2, 3], &all] {
        for by in [[0.0, 0.0, 300.0], [200.0, -150.0, 0.0], [0.0, 0.0, -60.0]] {
            let files = Files::demo();
            shifted(&files, &[PATCH], points, by);
            assert_eq!(
                files.findings(PBD),
                [format!("ssx-torn-patch patches.{PATCH}")],
                "{points:?} {by:?}"
            );
        }
    }
}

#[test]
fn patches_that_were_moved_together_are_found() {
    let files = Files::demo();
    shifted(
        &files,
        &[PATCH, PATCH + 1],
        &Vec::from_iter(0..16),
        [0.0, 0.0, 500.0],
    );
    let found = [PATCH, PATCH + 1].map(|patch| format!("ssx-torn-patch patches.{patch}"));
    assert_eq!(files.findings(PBD), found);
}

#[test]
fn an_edit_warns_of_the_tear_that_it_makes_and_of_no_older_one() {
    let files = Files::demo();
    let warns = |field: &str| {
        let edits = [Edit::set(field, 20_000)];
        let revision = Files::format(PBD).rewrite(files.file(PBD), Some(&files.read(PBD)), &edits);
        files.edit(PBD, &edits).unwrap();
        (revision.unwrap().warnings.iter()).any(|warning| warning.code == "ssx-torn-patch")
    };
    assert!(warns("patches.24.control_points.0.2"));
    assert!(!warns("patches.60.control_points.5.2"));
}

#[test]
fn the_advice_closes_the_gap() {
    let files = Files::demo();
    shifted(&files, &[PATCH], &[15], [0.0, 0.0, 400.0]);
    let found = Files::format(PBD).findings(files.file(PBD), &files.read(PBD));
    let Some(Remedy::Set { field, value }) = &found[0].remedy else {
        panic!("{found:?}");
    };
    files.set(field, value.parse().unwrap()).unwrap();
    assert_eq!(files.findings(PBD), [""; 0]);
}

#[test]
fn a_bump_a_hairline_and_a_new_platform_are_no_tears() {
    let files = Files::demo();
    shifted(&files, &[PATCH], &[5, 6, 9, 10], [0.0, 0.0, 400.0]);
    shifted(&files, &[PATCH], &[0], [0.0, 0.0, 8.0]);
    files.act("patches.40", Action::Copy).unwrap();
    shifted(&files, &[98], &Vec::from_iter(0..16), [0.0, 0.0, 900.0]);
    assert_eq!(files.findings(PBD), [""; 0]);
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_samples_are_whole() {
    let files = Files::samples();
    for path in ["knoll/knoll.pbd", "large/large.big/data/models/large.pbd"] {
        let found = files.findings(path);
        assert!(!found.iter().any(|own| own.contains("torn")), "{found:?}");
    }
}
