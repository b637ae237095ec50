//! The plain command does what was meant, with no option to help it.

use std::fs;

use crate::games::{TEXTS, UNIT};
use crate::harness::{Scratch, test_data};

#[test]
fn a_command_with_no_path_reads_the_game_at_hand() {
    let scratch = Scratch::with_caves();
    let cave = "user/Mukki/mapunits/caveinfo/lantern_burrow.txt";
    scratch.ok(&format!("set game/files/{cave} --remove floors.0"));
    scratch.ok(&format!(
        "set game.iso/{cave} --remove floors.0 --mod edits"
    ));
    fs::create_dir(scratch.path("notes")).unwrap();
    let iso = scratch.path("game.iso");
    for command in [&["levels"][..], &["cave", "list"]] {
        let printed = |folder: &str, game: &str| {
            let mut command = scratch.command(command);
            command.current_dir(scratch.path(folder));
            let output = command.env("LEVELWRIGHT_GAME", game).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap())
        };
        let [demo, said] = printed("notes", "");
        assert!(said.contains("the built-in demo"), "{said}");
        let [own, said] = printed("game/files/user", "");
        assert!(own != demo && said.starts_with("Reading "), "{said}");
        assert_eq!(printed("", "game"), [own.clone(), String::new()]);
        let [usual, said] = printed("game", iso.to_str().unwrap());
        assert!(
            usual != own && said.contains("and not the game in"),
            "{said}"
        );
        let [modded, said] = printed("edits/user", iso.to_str().unwrap());
        assert!(modded == own && said.contains("with the mod"), "{said}");
        let mut in_mod = scratch.command(command);
        let said = in_mod
            .current_dir(scratch.path("edits"))
            .output()
            .unwrap()
            .stderr;
        assert!(String::from_utf8_lossy(&said).contains("only part of a game"));
    }
}

#[test]
fn an_image_gets_the_archives_that_the_folder_has_only_unpacked() {
    for unpacked in ["texts.d", "texts", "texts.szs"] {
        let scratch = Scratch::with_caves();
        fs::remove_file(scratch.path(&format!("game/files/{TEXTS}"))).unwrap();
        scratch.ok("extract texts.szs -o members");
        let folder = scratch.path(&format!("game/files/{UNIT}/{unpacked}"));
        fs::rename(scratch.path("members"), folder).unwrap();
        scratch.ok("pack game -o hack.iso").says("Made 1 archive");
        scratch.ok(&format!("extract hack.iso/{TEXTS} --whole -o made.szs"));
        assert!(scratch.read("made.szs") == scratch.read("texts.szs"));
    }
}

#[test]
fn every_kind_of_unpacked_archive_is_packed_as_its_game_reads_it() {
    let scratch = Scratch::with_caves();
    let table = "user/Abe/Pellet/us/pelletlist_us";
    let pair = "dataDir/archives/bosses";
    for (archive, folder) in [
        (format!("{table}.szs"), table.to_owned()),
        (format!("{pair}.arc"), format!("{pair}.d")),
    ] {
        scratch.ok(&format!("extract game.iso/{archive} -o members"));
        fs::remove_file(scratch.path(&format!("game/files/{archive}"))).unwrap();
        fs::rename(
            scratch.path("members"),
            scratch.path(&format!("game/files/{folder}")),
        )
        .unwrap();
    }
    scratch.write(&format!("game/files/{pair}.dir"), "stale");
    scratch.ok("pack game -o hack.iso").says("Made 2 archives");
    fs::create_dir_all(scratch.path("alone/dataDir/archives")).unwrap();
    scratch.ok(&format!(
        "pack game/files/{table} --force -o alone/{table}.szs"
    ));
    scratch.ok(&format!(
        "pack game/files/{pair}.d --force -o alone/{pair}.dir"
    ));
    scratch.ok("extract hack.iso -o hack");
    let (alone, in_image) = (scratch.files_in("alone"), scratch.files_in("hack/files"));
    assert_eq!(alone.len(), 3);
    for (path, bytes) in &alone {
        assert!(in_image.get(path) == Some(bytes), "{path:?}");
    }
}

#[test]
fn an_edit_to_a_boss_reaches_its_archive_but_a_copy_is_one_file() {
    const LOOSE: &str = "dataDir/bosses/kogane/parms.bin";
    const SERVED: &str = "dataDir/archives/bosses.arc/bosses/kogane/parms.bin";
    let scratch = Scratch::with_caves();
    let health = |file: String| scratch.get(&format!("{file} shared.b10"));

    scratch.ok(&format!(
        "set game/files/{LOOSE} shared.b10=77 -o out/parms.bin"
    ));
    assert_eq!(scratch.files_in("out").len(), 1);
    assert_ne!(health(format!("game/files/{SERVED}")), 77.0);

    scratch.ok(&format!("set game.iso/{LOOSE} shared.b10=77 -o hack.iso"));
    assert_eq!(health(format!("hack.iso/{SERVED}")), 77.0);

    scratch.ok(&format!("set game.iso/{LOOSE} shared.b10=77 --mod edits"));
    assert_eq!(health(format!("--mod edits game.iso/{SERVED}")), 77.0);

    scratch.write(&format!("by-hand/{LOOSE}"), scratch.read("out/parms.bin"));
    scratch
        .refuses("pack game.iso --mod by-hand -o dead.iso")
        .says(SERVED);
    scratch.ok("extract game.iso -o other");
    scratch
        .refuses(&format!(
            "set game/files/{LOOSE} shared.b10=77 -o other/files/{LOOSE}"
        ))
        .says(SERVED);

    scratch.ok(&format!("set game/files/{LOOSE} shared.b10=77"));
    assert_eq!(health(format!("game/files/{SERVED}")), 77.0);
    scratch.ok(&format!(
        "set game/files/{LOOSE} shared.b10=78 -o game/files/{LOOSE}"
    ));
    assert_eq!(health(format!("game/files/{SERVED}")), 78.0);

    fs::remove_file(scratch.path(&format!("game/files/{LOOSE}"))).unwrap();
    assert_eq!(health(format!("game/files/{LOOSE}")), 78.0);
    scratch.ok(&format!("set game/files/{LOOSE} shared.b10=79"));
    assert_eq!(health(format!("game/files/{SERVED}")), 79.0);
}

const LOOSE_BOSS: &str = "game/files/dataDir/bosses/kogane/parms.bin";
const BOSSES: &str = "game/files/dataDir/archives/bosses.arc";
const SERVED_BOSS: &str = "game/files/dataDir/archives/bosses.arc/bosses/kogane/parms.bin";

#[test]
fn a_loose_boss_that_differs_is_read_and_edited_where_the_game_reads_it() {
    let scratch = Scratch::with_caves();
    let health = |file: &str| scratch.get(&format!("{file} shared.b10"));
    scratch.ok(&format!("set {SERVED_BOSS} shared.b10=5"));
    scratch.ok("check game").says("nothing to report");

    scratch.ok(&format!("set {LOOSE_BOSS} shared.b10=6 -o theirs.bin"));
    scratch.write(LOOSE_BOSS, scratch.read("theirs.bin"));
    assert_eq!(health(LOOSE_BOSS), 5.0);
    scratch.ok(&format!("set {LOOSE_BOSS} global.s00=0.5 -o copy.bin"));
    assert_eq!(health("copy.bin"), 5.0);
    scratch
        .ok(&format!("set {LOOSE_BOSS} shared.b10=9"))
        .says("bosses.arc");
    assert_eq!(health(SERVED_BOSS), 9.0);
    assert_eq!(scratch.read(LOOSE_BOSS), scratch.read("theirs.bin"));

    let remedy = format!("extract {LOOSE_BOSS} -o {SERVED_BOSS} --force");
    let report = scratch.ok(&format!("check {LOOSE_BOSS}"));
    report.prints("levelwright extract ");
    scratch.ok(&remedy);
    assert_eq!(health(LOOSE_BOSS), 6.0);
    scratch.ok("check game").says("nothing to report");
}

#[test]
fn damage_to_a_boss_counts_only_in_the_copy_that_the_game_reads() {
    let scratch = Scratch::with_caves();
    let (sound, archive) = (scratch.read(LOOSE_BOSS), scratch.read(BOSSES));
    scratch.write(LOOSE_BOSS, &sound[..21]);
    scratch.ok("check game").says("1 warning");

    scratch.ok(&format!("extract {LOOSE_BOSS} -o {SERVED_BOSS} --force"));
    scratch.write(LOOSE_BOSS, &sound);
    let report = scratch.run(&["check", LOOSE_BOSS]).exits(1);
    report.prints("parameters-hang");

    scratch.write(BOSSES, &archive[..21]);
    scratch
        .refuses(&format!("set {LOOSE_BOSS} shared.b10=4"))
        .says("bosses.arc");
    assert_eq!(scratch.read(LOOSE_BOSS), sound);
    scratch.ok("set game/files/dataDir/parms/naviMgr.bin local.p04=4");
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_whole_of_colossal_caverns_has_its_limits_lifted() {
    let (scratch, caves) = (Scratch::new(), test_data("pikmin2/colossal"));
    let generate = |flags: &str| scratch.ok(&format!("cave generate colossal 1 --json {flags}"));
    scratch
        .run(&["extract", &caves, "-o", "hack/files"])
        .succeeds();
    let lifted = generate("--game hack --lift-limits").stdout;
    assert!(generate("--game hack").stdout != lifted);
    scratch.run(&["check", "hack"]).prints("--lift-limits");

    scratch.write("hack/sys/main.dol", [0; 0x100]);
    assert!(generate("--game hack").stdout == lifted);
    assert!(
        !scratch
            .run(&["check", "hack"])
            .stdout
            .contains("--lift-limits")
    );

    // The story's stage list tells that hack from another game with a copy of its cave.
    for (tables, is_lifted) in [("colossal-2026", true), ("restructured", false)] {
        let list = test_data(&format!("gamecube/tables/{tables}/stages.txt"));
        scratch.write("hack/files/user/Abe/stages.txt", fs::read(list).unwrap());
        let layout = scratch
            .ok("cave generate colossal:1 1 --json --game hack")
            .json();
        let own = layout[0]["objects"]
            == serde_json::from_str::<serde_json::Value>(&lifted).unwrap()["objects"];
        assert_eq!(own, is_lifted, "{tables}");
    }
}

#[test]
fn the_extracted_demo_is_a_whole_game() {
    let scratch = Scratch::new();
    scratch.ok("extract demo: -o whole");
    let check = scratch.ok("check whole/dataDir");
    assert!(!check.stderr.contains("only part"), "{check:#?}");
    scratch.ok("extract demo:dataDir -o part/dataDir");
    scratch.ok("check part").says("only part of a game");
}
