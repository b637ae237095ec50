//! `cave audit`, on the demo with one fault put in at a time, and on the retail game.

use serde_json::Value;

use crate::harness::{Scratch, test_data};
use crate::sweeps::{cave, count, layouts};

fn audit(scratch: &Scratch, floor: &str, flags: &str) -> Value {
    cave(
        scratch,
        "audit",
        floor,
        &format!("--json --count 150 {flags}"),
    )
    .succeeds()
    .json()
    .remove(0)
}

fn finding<'a>(report: &'a Value, kind: &str, name: &str) -> Option<&'a Value> {
    report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["kind"] == kind && it["name"] == name)
}

#[track_caller]
fn cause<'a>(report: &'a Value, kind: &str, name: &str) -> &'a Value {
    &finding(report, kind, name).unwrap_or_else(|| panic!("no {kind} {name} in {report:#}"))["cause"]
}

fn replace_unit_file(scratch: &Scratch, unit: &str, file: &str, text: &str) {
    scratch.write(
        &format!("mod/user/Mukki/mapunits/arc/{unit}/texts.d/{file}"),
        text,
    );
}

/// Writes `cave.txt`: one floor of two rooms, from its parameters and its four lists.
fn write_cave(scratch: &Scratch, parameters: &str, lists: &str) {
    let fixed = "f000 4 0 f001 4 0 f005 4 2 f008 -1 burrow_toy.txt f015 4 1";
    scratch.write(
        "cave.txt",
        format!("c000 4 1 _eof 1 {fixed} {parameters} _eof {lists}\n"),
    );
}

#[test]
fn counts_and_examples_agree_with_the_layouts() {
    let scratch = Scratch::new();
    let (report, layouts) = (audit(&scratch, "LB4", ""), layouts(&scratch, "LB4", 150));
    for (kind, name, minimum) in [
        ("missing-treasure", "jigsaw_piece", 1),
        ("missing-bud", "BlackPom", 1),
        ("missing-gate", "gate", 3),
    ] {
        let short: Vec<_> = layouts
            .iter()
            .filter(|layout| count(layout, name) < minimum)
            .map(|layout| &layout["seed"])
            .collect();
        let found = finding(&report, kind, name).unwrap();
        assert_eq!(found["count"], short.len());
        assert!(short.contains(&&found["seed"]));
    }
    assert_eq!(report["findings"][0]["name"], "jigsaw_piece");
    assert_eq!(report, audit(&scratch, "LB4", "--threads 5"));
}

#[test]
fn each_shortage_has_its_own_cause() {
    let scratch = Scratch::new();
    write_cave(
        &scratch,
        "f002 4 60 f003 4 1",
        "3 Chappy 400 1 Frog 10 3 Clover 90 6  2 domino 10 button 10  0  1 0 Egg 900 1",
    );
    let report = audit(&scratch, "cave.txt:1", "");
    assert_eq!(cause(&report, "missing-enemy", "Chappy"), "too-few-spots");
    assert_eq!(cause(&report, "missing-enemy", "Frog"), "never-placed");
    assert_eq!(cause(&report, "missing-enemy", "Egg"), "too-few-dead-ends");
    assert_eq!(
        cause(&report, "missing-treasure", "button"),
        "limit-reached"
    );
    assert_eq!(
        finding(&report, "missing-plants", "plants").unwrap()["severity"],
        "note"
    );

    write_cave(&scratch, "f003 4 1", "0  2 domino 1 button 1  0  0");
    assert_eq!(
        cause(
            &audit(&scratch, "cave.txt:1", ""),
            "missing-treasure",
            "button"
        ),
        "never-drawn"
    );
    assert_eq!(
        cause(&audit(&scratch, "LB4", ""), "missing-bud", "BlackPom"),
        "crowded-out"
    );
}

#[test]
fn a_spot_off_the_mesh_and_waypoints_without_links_are_found() {
    let scratch = Scratch::new();
    let clean = audit(&scratch, "LB4", "");
    assert!(
        finding(&clean, "out-of-bounds", "domino")
            .or(finding(&clean, "no-route", "domino"))
            .is_none()
    );
    replace_unit_file(
        &scratch,
        "room_slipper_toy",
        "layout.txt",
        "1 { 2 9000 0 0 0 0 1 1 }",
    );
    assert_eq!(
        cause(
            &audit(&scratch, "LB4", "--mod mod"),
            "out-of-bounds",
            "domino"
        ),
        "no-floor"
    );
    // A link leads into the alcove, and none out.
    replace_unit_file(
        &scratch,
        "item_niche_toy",
        "route.txt",
        "3 { 0 1 1 0 0 -85 20 } { 1 1 2 0 0 -10 20 } { 2 1 1 0 0 10 20 }",
    );
    assert_eq!(
        cause(&audit(&scratch, "LB4", "--mod mod"), "no-route", "domino"),
        "waypoints-not-linked"
    );
}

#[test]
fn water_counts_only_where_it_is_above_the_floor() {
    let scratch = Scratch::new();
    let with_surface = |height: i32| {
        replace_unit_file(
            &scratch,
            "room_rug_toy",
            "waterbox.txt",
            &format!("0 {{ 1 -6000 -300 -6000 6000 {height} 6000 }}"),
        );
        audit(&scratch, "LB4", "--mod mod")
    };
    let (buried, flooded) = (with_surface(-200), with_surface(90));
    assert_eq!(
        cause(&buried, "buried-water", "room_rug_toy"),
        "oversized-waterbox"
    );
    assert!(
        finding(&buried, "water-spill", "room_rug_toy")
            .or(finding(&buried, "water-route", "domino"))
            .is_none()
    );
    assert_eq!(
        cause(&flooded, "water-spill", "room_rug_toy"),
        "oversized-waterbox"
    );
    assert_eq!(cause(&flooded, "water-route", "domino"), "in-water");
    assert!(
        finding(
            &audit(&scratch, "LB4", "--mod mod --allow water-spill"),
            "water-spill",
            "room_rug_toy"
        )
        .is_none()
    );
}

#[test]
fn the_gate_heeds_rates_and_allowances_but_not_notes() {
    let scratch = Scratch::new();
    let gate = |flags: &str| cave(&scratch, "audit", "LB4", &format!("--count 150 {flags}"));
    gate("--fail-above 1%")
        .exits(1)
        .says("missing-treasure:jigsaw_piece on LB-4");
    gate("--fail-above 95%").succeeds().prints("note: filler");
    let others = "--allow missing-bud,missing-enemy,missing-gate";
    gate(&format!(
        "--fail-above 0 {others} --allow missing-treasure:domino"
    ))
    .exits(1);
    gate(&format!(
        "--fail-above 0 {others} --allow missing-treasure:jigsaw_piece"
    ))
    .succeeds();
    gate("--allow wetness").exits(2).says("water-spill");
    gate("--fail-above 5").exits(2).says("write 5%");
}

#[test]
fn a_gate_that_could_not_fail_is_refused() {
    let scratch = Scratch::new();
    let gate = |flags| cave(&scratch, "audit", "LB4", flags).exits(2);
    gate("--count 5 --fail-above 1").says("write 1%");
    gate("--count 5 --fail-above 100%").says("below 100");
    gate("--stdin --fail-above 1%").says("no seed was tried");
}

#[test]
fn with_no_floor_named_the_whole_game_is_audited() {
    let report = Scratch::new()
        .run(&["cave", "audit", "--count", "5", "--json"])
        .succeeds()
        .json()
        .remove(0);
    let floors: Vec<_> = report["floors"]
        .as_array()
        .unwrap()
        .iter()
        .map(|floor| &floor["sublevel"])
        .collect();
    assert_eq!(
        floors[..6],
        ["LB-1", "LB-2", "LB-3", "LB-4", "LB-5", "CH1-1"]
    );
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_retail_games_known_faults_are_found() {
    let game = test_data("pikmin2/vanilla");
    for (floor, seeds, kind, name) in [
        ("GK3", "--sample=10000", "missing-treasure", "castanets"),
        ("SCx7", "--sample=1000", "missing-treasure", "sinkukan_b"),
        ("FC4", "--sample=100", "missing-bud", "BlackPom"),
        (
            "CH12-2",
            "--seeds=0341BD70..0341BD80",
            "crash",
            "seam_doors",
        ),
    ] {
        let report = &Scratch::new()
            .run(&["cave", "audit", floor, seeds, "--json", "--game", &game])
            .succeeds()
            .json()[0];
        assert_eq!(
            [
                &report["findings"][0]["kind"],
                &report["findings"][0]["name"]
            ],
            [kind, name],
            "{floor}"
        );
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn cracks_between_triangles_are_not_pits() {
    let game = test_data("pikmin2/vanilla");
    let run = Scratch::new()
        .run(&[
            "cave",
            "audit",
            "SCx8",
            "CH7-2",
            "--sample=300",
            "--game",
            &game,
        ])
        .succeeds();
    assert!(!run.stdout.contains("out-of-bounds"), "{run:#?}");
}
