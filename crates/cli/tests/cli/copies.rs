//! Pikmin's files that are both loose and in an archive, with a mod over them.

use std::fs;

use crate::harness::{Run, Scratch};

const LOOSE: &str = "dataDir/bosses/kogane/parms.bin";
const SERVED: &str = "dataDir/archives/bosses.arc/bosses/kogane/parms.bin";
const MEMBER: &str = "m/dataDir/archives/bosses.d/bosses/kogane/parms.bin";
/// A folder, a disc and the demo, each as the start of a path.
const GAMES: [&str; 3] = ["game/files/", "game.iso/", "demo:"];

/// With the boss's file as `77.bin`, in which its health is that.
fn with_changed_boss() -> Scratch {
    let scratch = Scratch::with_caves();
    scratch.ok(&format!("set demo:{LOOSE} shared.b10=77 -o 77.bin"));
    scratch
}

/// Runs the command that a report advises, which must leave the games as they are.
#[track_caller]
fn follow(scratch: &Scratch, report: &Run) {
    let said = format!("{}{}", report.stdout, report.stderr);
    let mut quoted = said.split('`');
    let command = quoted.find(|it| it.starts_with("levelwright extract"));
    let words = shlex::split(command.expect(&said)).unwrap();
    let games = || (scratch.files_in("game"), scratch.read("game.iso"));
    let before = games();
    scratch.run(&words[1..]).succeeds();
    assert!(games() == before, "{words:?} changed the game");
}

#[test]
fn the_advice_for_a_mods_loose_file_puts_it_in_the_mods_archive() {
    for game in GAMES {
        let scratch = with_changed_boss();
        scratch.write(&format!("m/{LOOSE}"), scratch.read("77.bin"));
        let check = format!("check {game}dataDir --mod m");
        let report = scratch.ok(&check).prints("values will be lost");
        follow(&scratch, &report);
        assert_eq!(scratch.read(MEMBER), scratch.read("77.bin"), "{game}");
        scratch.ok(&check).says("nothing to report");
    }
}

#[test]
fn the_advice_of_a_refused_pack_gets_the_disc_built() {
    for (folder, is_archive_whole) in [("m", false), ("m/files", false), ("m", true)] {
        let scratch = with_changed_boss();
        scratch.write(&format!("{folder}/{LOOSE}"), scratch.read("77.bin"));
        if is_archive_whole {
            let archive = "dataDir/archives/bosses.arc";
            let whole = scratch.read(&format!("game/files/{archive}"));
            scratch.write(&format!("m/{archive}"), whole);
        }
        let pack = "pack game.iso --mod m -o hack.iso";
        follow(&scratch, &scratch.refuses(pack));
        scratch.ok(pack);
        assert_eq!(scratch.get(&format!("hack.iso/{SERVED} shared.b10")), 77.0);
    }
}

#[test]
fn the_advice_for_a_mod_with_only_the_member_keeps_its_edit() {
    for game in GAMES {
        let scratch = with_changed_boss();
        scratch.write(MEMBER, scratch.read("77.bin"));
        let check = format!("check {game}dataDir --mod m");
        follow(&scratch, &scratch.ok(&check));
        assert_eq!(scratch.read(MEMBER), scratch.read("77.bin"), "{game}");
        scratch.ok(&check).says("nothing to report");
    }
}

#[test]
fn extracting_into_a_game_under_a_mod_writes_only_to_the_mod() {
    for game in GAMES {
        let own = [
            format!("{game}{LOOSE}"),
            format!("m/{LOOSE}"),
            "77.bin".into(),
        ];
        // Nothing on the host leads to the demo.
        for from in &own[..if game == "demo:" { 1 } else { 3 }] {
            let scratch = with_changed_boss();
            scratch.write(&format!("m/{LOOSE}"), scratch.read("77.bin"));
            let before = scratch.files_in("game");
            let command = format!("extract {from} -o {game}{SERVED} --mod m --force");
            scratch.ok(&command).says(MEMBER);
            assert_eq!(scratch.read(MEMBER), scratch.read("77.bin"), "{command}");
            assert!(scratch.files_in("game") == before, "{command}");
        }
    }
    let scratch = with_changed_boss();
    scratch.write(&format!("m/{LOOSE}"), scratch.read("77.bin"));
    for command in [
        "game -o game",
        "game/files/dataDir -o game/files/dataDir",
        "game.iso --whole -o game.iso",
    ] {
        scratch.refuses(&format!("extract {command} --mod m --force"));
    }
    scratch.ok("extract game/files/dataDir --mod m -o elsewhere");
}

#[test]
fn an_edit_to_a_mods_member_by_its_own_path_keeps_the_loose_copy_alike() {
    let scratch = Scratch::with_caves();
    scratch.ok(&format!("set game.iso/{LOOSE} global.s00=2 --mod m"));
    let edit = scratch.ok(&format!("set {MEMBER} global.s00=5"));
    assert!(!edit.stderr.contains("warning"), "{edit:#?}");
    assert_eq!(scratch.read(MEMBER), scratch.read(&format!("m/{LOOSE}")));
    scratch.ok("pack game.iso --mod m -o hack.iso");
    assert_eq!(scratch.get(&format!("hack.iso/{SERVED} global.s00")), 5.0);

    scratch.ok(&format!("set m/{SERVED} global.s00=6"));
    assert_eq!(scratch.read(MEMBER), scratch.read(&format!("m/{LOOSE}")));
}

#[test]
fn a_fault_in_two_alike_copies_is_reported_once() {
    let scratch = Scratch::with_caves();
    let sound = scratch.read(&format!("game/files/{LOOSE}"));
    scratch.write("cut.bin", &sound[..5]);
    scratch.ok("dump cut.bin --format pikmin1.parameters -o cut.json");
    let build = format!("build cut.json -o game/files/{SERVED}");
    scratch.refuses(&build).says("add 1 error ").says(SERVED);
    scratch.ok(&format!("{build} --force"));
    for (checked, reported) in [("", SERVED), ("dataDir", SERVED), ("dataDir/bosses", LOOSE)] {
        let folder = format!("game/files/{checked}");
        let findings = scratch.run(&["check", &folder, "--json"]).exits(1).json();
        let paths: Vec<_> = findings.iter().map(|it| &it["path"]).collect();
        assert_eq!(paths, [&format!("game/files/{reported}")]);
    }
}

#[test]
fn defaults_are_shown_only_for_a_game_that_is_there() {
    let (scratch, captain) = (Scratch::new(), "dataDir/parms/naviMgr.bin");
    for game in ["pikmin.iso", "pikmin"] {
        for command in [
            format!("get {game}/{captain} local.p04"),
            format!("dump {game}/{captain}"),
        ] {
            scratch.refuses(&command).says("no such file");
        }
    }
    fs::create_dir_all(scratch.path("pikmin/dataDir")).unwrap();
    let found = scratch.ok(&format!("get pikmin/{captain} local.p04"));
    found.says("the game's defaults");
}

#[test]
fn a_check_of_the_folder_of_data_takes_in_its_loose_files() {
    let scratch = Scratch::with_caves();
    scratch.write("game/files/dataDir/parms/naviMgr.bin", [0xFF; 4]);
    let report = scratch.run(&["check", "game/files/dataDir"]).exits(1);
    report.prints("naviMgr.bin");
}
