//! Edits that would break the game.

use crate::games::TEXTS;
use crate::harness::{Run, Scratch};

const UNIT_LISTS: &str = "game/files/user/Mukki/mapunits/units";

/// The `--allow` that a refusal names.
fn advice(run: &Run) -> &str {
    let (_, rest) = run.stderr.rsplit_once("add `").unwrap();
    rest.split('`').next().unwrap()
}

#[test]
fn an_edit_that_adds_an_error_is_refused_in_every_game() {
    let scratch = Scratch::new();
    scratch.ok("extract demo: -o game");
    for (file, edit) in [
        (&*format!("{TEXTS}/route.txt"), "waypoints=[]"),
        ("dataDir/parms/naviMgr.bin", "cut_off=local"),
        (
            "data/models/larch.big/data/models/larch.pbd",
            "patches.0.texture=999",
        ),
        ("DATA/DATA.BIN/town99.cmp", "version=1"),
    ] {
        let command = format!("set game/{file} {edit}");
        for elsewhere in ["--mod edits", "-o copy/"] {
            scratch
                .refuses(&format!("{command} {elsewhere}"))
                .says("--allow");
        }
        let refused = scratch.refuses(&command).says("nothing was written");
        scratch.refuses(&format!("{command} --allow another-code"));
        scratch.ok(&format!("{command} {}", advice(&refused)));
        scratch.run(&["check", &format!("game/{file}")]).exits(1);
    }
}

#[test]
fn a_loose_file_is_guarded_too_and_its_old_errors_stop_nothing() {
    let scratch = Scratch::new();
    scratch.ok(&format!("extract demo:{TEXTS}/route.txt -o route.txt"));
    scratch.refuses("set route.txt waypoints=[]");
    scratch.refuses(&format!(
        "set demo:{TEXTS}/route.txt waypoints=[] -o copy.txt"
    ));
    scratch.refuses("set route.txt waypoints.1.links.0.to=99");
    scratch.ok("set route.txt waypoints.1.links.0.to=99 --force");
    scratch.ok("set route.txt waypoints.0.radius=12");
    scratch.refuses("set route.txt waypoints.0.links.0.to=99");

    scratch.ok("dump route.txt -o broken.json");
    scratch.ok("build broken.json -o copy.txt");
    assert_eq!(scratch.read("copy.txt"), scratch.read("route.txt"));
    scratch.ok(&format!("extract demo:{TEXTS} -o good"));
    scratch.refuses("build broken.json -o good/route.txt");
}

#[test]
fn an_error_in_a_file_that_depends_on_the_edited_one_counts() {
    let scratch = Scratch::with_caves();
    // Every list that has the unit suffers, and the cause is given once.
    let command = format!("set game/files/{TEXTS}/route.txt waypoints.0.links=[]");
    let refused = scratch.refuses(&command).says("door-cut-off");
    assert!(!refused.stderr.contains(UNIT_LISTS), "{refused:#?}");
    scratch
        .refuses(&format!("set game/files/{TEXTS}/layout.txt spots=[]"))
        .says("units/burrow_tile.txt");
}

#[test]
fn a_mod_that_breaks_the_game_is_not_packed() {
    let scratch = Scratch::with_caves();
    scratch.ok(&format!(
        "set game.iso/{TEXTS}/route.txt waypoints=[] --mod edits --force"
    ));
    let refused = scratch.refuses("pack game.iso --mod edits -o hack.iso");
    scratch.ok(&format!(
        "pack game.iso --mod edits -o hack.iso {}",
        advice(&refused)
    ));
}

#[test]
fn a_course_that_was_broken_in_its_json_is_not_built_under_a_new_name() {
    let scratch = Scratch::new();
    let course = "demo:data/models/larch.big/data/models/larch.pbd";
    let mut dump = scratch.ok(&format!("dump {course}")).json().remove(0);
    dump["patches"][1]["texture"] = 999.into();
    scratch.write("course.json", dump.to_string());
    scratch
        .refuses("build course.json -o new.pbd")
        .says("no texture 999");
    scratch.ok("build course.json -o new.pbd --force");
    scratch.ok("dump new.pbd -o broken.json");
    scratch.ok("build broken.json -o copy.pbd");
}

#[test]
fn a_town_is_not_replaced_by_another_scene() {
    let scratch = Scratch::new();
    scratch.ok("dump demo:DATA/DATA.BIN/wat99.cmp -o water.json");
    scratch
        .refuses("build water.json -o demo:DATA/DATA.BIN/town99.cmp --mod edits")
        .says("none of the town's pieces");
}

#[cfg(unix)]
#[test]
fn a_link_into_a_game_does_not_hide_what_depends_on_a_file() {
    let scratch = Scratch::with_caves();
    let archive = scratch.path(&format!("game/files/{TEXTS}"));
    std::os::unix::fs::symlink(archive, scratch.path("link.szs")).unwrap();
    scratch
        .refuses("set link.szs/layout.txt spots=[]")
        .says("units/burrow_tile.txt");
}
