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
        assert_eq!(said, "");
        let [own, said] = printed("game/files/user", "");
        assert!(own != demo && said.starts_with("Reading "), "{said}");
        assert_eq!(printed("", "game"), [own.clone(), String::new()]);
        let [modded, said] = printed("edits/user", iso.to_str().unwrap());
        assert!(modded == own && said.contains("with the mod"), "{said}");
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

    scratch.ok(&format!("set game/files/{LOOSE} shared.b10=77"));
    assert_eq!(health(format!("game/files/{SERVED}")), 77.0);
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
}
