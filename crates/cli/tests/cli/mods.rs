//! Mod folders, and packing them.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::games::{TEXTS, UNIT};
use crate::harness::Scratch;

/// With one waterbox changed in the mod `edits`.
fn modded() -> Scratch {
    let scratch = Scratch::with_caves();
    scratch
        .ok(&format!(
            "set game.iso/{TEXTS}/waterbox.txt boxes.0.y2=-3 --mod edits"
        ))
        .says("Started a new mod in edits");
    scratch
}

fn age(scratch: &Scratch, file: &str) {
    let file = fs::File::options().write(true).open(scratch.path(file));
    let earlier = SystemTime::now() - Duration::from_secs(60);
    file.unwrap().set_modified(earlier).unwrap();
}

#[test]
fn a_mod_holds_only_what_changed_and_so_fits_a_newer_disc() {
    let scratch = modded();
    let held: Vec<_> = scratch.files_in("edits").into_keys().collect();
    assert_eq!(
        held,
        [PathBuf::from(format!("{UNIT}/texts.d/waterbox.txt"))]
    );

    scratch.ok(&format!(
        "set game.iso/{TEXTS}/route.txt waypoints.0.radius=33 -o newer.iso"
    ));
    scratch
        .ok("pack newer.iso --mod edits -o hack.iso")
        .says(&format!("Replaced {TEXTS}/waterbox.txt"));
    assert_eq!(
        scratch.get(&format!("hack.iso/{TEXTS}/waterbox.txt boxes.0.y2")),
        -3.0
    );
    assert_eq!(
        scratch.get(&format!("hack.iso/{TEXTS}/route.txt waypoints.0.radius")),
        33.0
    );
}

#[test]
fn the_members_of_every_games_archives_are_held_singly() {
    let scratch = Scratch::new();
    for (file, field) in [
        (
            "data/models/larch.big/data/models/larch.pbd",
            "instances.0.position.0",
        ),
        ("DATA/DATA.BIN/town99.cmp", "DMY_beacon.position.0"),
        (
            "dataDir/archives/bosses.arc/bosses/kogane/parms.bin",
            "local.p00",
        ),
    ] {
        scratch.ok(&format!("set demo:{file} {field}=64 --mod edits"));
        assert_eq!(
            scratch.get(&format!("demo:{file} {field} --mod edits")),
            64.0
        );
        scratch.ok("extract demo: --mod edits --force -o game");
        assert_eq!(scratch.get(&format!("game/{file} {field}")), 64.0);
    }
    scratch.ok("check game");
    let is_single = |file: &PathBuf| {
        file.ancestors()
            .any(|it| it.extension() == Some("d".as_ref()))
    };
    let mut whole: Vec<_> = scratch.files_in("edits").into_keys().collect();
    whole.retain(|file| !is_single(file));
    // Pikmin's loose copy is kept like the archive's.
    assert_eq!(whole, [PathBuf::from("dataDir/bosses/kogane/parms.bin")]);
}

#[test]
fn a_whole_archive_in_a_mod_works_and_a_member_beside_it_is_used() {
    let scratch = Scratch::with_caves();
    scratch.ok("set texts.szs/waterbox.txt boxes.0.y2=-3");
    scratch.write(&format!("edits/{TEXTS}"), scratch.read("texts.szs"));
    scratch.ok("set texts.szs/route.txt waypoints.0.radius=33");
    scratch.ok("extract texts.szs/route.txt -o route.txt");
    scratch.write(
        &format!("edits/{UNIT}/texts.d/route.txt"),
        scratch.read("route.txt"),
    );
    scratch.ok(&format!(
        "set game.iso/{TEXTS}/waterbox.txt boxes.0.y1=-77 --mod edits"
    ));
    scratch.ok("pack game.iso --mod edits -o hack.iso");
    for (disc, flag) in [("hack.iso", ""), ("game.iso", " --mod edits")] {
        let get = |field| scratch.get(&format!("{disc}/{TEXTS}/{field}{flag}"));
        assert_eq!(get("waterbox.txt boxes.0.y2"), -3.0);
        assert_eq!(get("waterbox.txt boxes.0.y1"), -77.0);
        assert_eq!(get("route.txt waypoints.0.radius"), 33.0);
    }
}

#[test]
fn a_mod_that_does_not_exist_is_refused_by_all_that_read_it() {
    let scratch = modded();
    let water = format!("game.iso/{TEXTS}/waterbox.txt");
    for command in [
        "check game.iso",
        "verify game.iso",
        "ls game.iso",
        "levels game.iso",
        "labels game.iso",
        "extract game.iso -o out",
        "pack game.iso -o hack.iso",
        "export game.iso room_washtub_tile -o out.glb",
        "cave list --game game.iso",
        "cave info LB1 --game game.iso",
        "cave generate LB1 0 --game game.iso",
        "cave audit LB1 --count 9 --game game.iso",
        "cave stats LB1 --count 9 --game game.iso",
        &format!("get {water}"),
        &format!("dump {water}"),
        &format!("set {water} boxes.0.y2=1 -o copy.iso"),
    ] {
        scratch
            .refuses(&format!("{command} --mod edit"))
            .says("no such mod folder; did you mean `edits`?");
    }
}

#[test]
fn pack_lists_what_it_adds_and_leaves_out_hidden_files() {
    let scratch = modded();
    scratch.write("edits/user/extra.bin", "new");
    scratch.write("edits/.git/HEAD", "ref");
    scratch.write(&format!("edits/{UNIT}/texts.d/.waterbox.txt.swp"), "swap");
    let packed = scratch.ok("pack game.iso --mod edits -o hack.iso --json");
    assert_eq!(packed.json()[0]["added"], json!(["user/extra.bin"]));
    packed.says("Added user/extra.bin").says("Left out .git");

    scratch.write("game/files/.git/HEAD", "ref");
    scratch.ok("pack game -o whole.iso").says("Left out .git");
    for disc in ["hack.iso", "whole.iso"] {
        let listed = scratch.ok(&format!("ls -r {disc}")).stdout;
        assert!(
            !listed.contains(".git") && !listed.contains(".swp"),
            "{listed}"
        );
    }
}

#[test]
fn pack_refuses_what_looks_like_a_mistake() {
    let scratch = modded();
    let command = "pack game.iso --mod edits -o hack.iso";
    for (stray, content, words) in [
        ("old.iso", scratch.read("game.iso"), "a disc image"),
        ("notes.txt", b"to do".to_vec(), "notes"),
        ("README.md", b"my hack".to_vec(), "notes"),
    ] {
        scratch.write(&format!("edits/{stray}"), content);
        scratch.refuses(command).says(stray).says(words);
        fs::remove_file(scratch.path(&format!("edits/{stray}"))).unwrap();
    }
    fs::create_dir(scratch.path("download")).unwrap();
    fs::rename(scratch.path("edits"), scratch.path("download/edits")).unwrap();
    scratch
        .refuses("pack game.iso --mod download -o hack.iso")
        .says("download/edits: the mod seems to begin in this folder");
}

#[test]
fn pack_refuses_an_edited_folder_that_a_stale_archive_would_shadow() {
    let scratch = Scratch::with_caves();
    let (archive, folder) = (
        format!("game/files/{TEXTS}"),
        format!("game/files/{UNIT}/texts.d"),
    );
    scratch.ok(&format!("extract {archive} -o {folder}"));
    scratch.ok("pack game -o hack.iso");
    scratch.ok(&format!("set {folder}/waterbox.txt boxes.0.y2=-3"));
    scratch
        .refuses("pack game -o hack.iso")
        .says("`waterbox.txt`");
    scratch.refuses("pack game --archives -o hack.iso");
    scratch.ok(&format!("pack {folder} -o {archive}"));
    scratch.ok("pack game -o hack.iso");
    assert_eq!(
        scratch.get(&format!("hack.iso/{TEXTS}/waterbox.txt boxes.0.y2")),
        -3.0
    );
}

#[test]
fn packing_a_folder_over_its_archive_loses_neither_members_nor_edits() {
    let scratch = modded();
    scratch
        .refuses(&format!("pack edits/{UNIT}/texts.d -o texts.szs"))
        .says("would lose 4 of its 5 files");

    scratch.ok("extract texts.szs -o texts.d");
    age(&scratch, "texts.d/waterbox.txt");
    scratch.ok("set texts.szs/waterbox.txt boxes.0.y2=-3");
    scratch
        .refuses("pack texts.d -o texts.szs")
        .says("undo the changes to `waterbox.txt`");
    let advice = scratch.ok("check texts.szs").prints("unpacked-differs");
    assert!(!advice.stdout.contains("levelwright pack"), "{advice:#?}");
}

#[test]
fn a_mods_file_in_the_wrong_folder_or_of_the_wrong_kind_is_not_packed() {
    let scratch = modded();
    let water = scratch.read(&format!("edits/{UNIT}/texts.d/waterbox.txt"));
    for path in [
        format!("user/{UNIT}/texts.d/waterbox.txt"),
        format!("mine/mine/{UNIT}/texts.d/waterbox.txt"),
        format!("{UNIT}/texts.d/texts.d/waterbox.txt"),
        format!("{UNIT}/texts.d/waterbox.txt.bak"),
        format!("{UNIT}/waterbox.txt"),
        format!("{UNIT}/arc.szs"),
        "texts.d/waterbox.txt".to_owned(),
    ] {
        scratch.write(&format!("wrong/{path}"), &water);
        scratch.refuses("pack game.iso --mod wrong -o hack.iso");
        fs::remove_dir_all(scratch.path("wrong")).unwrap();
    }
    scratch.write(&format!("wrong/mine/{UNIT}/texts.d/waterbox.txt"), &water);
    scratch
        .refuses("check game.iso --mod wrong")
        .says("wrong/mine");
    scratch.write("game/files/Notes.txt", "to do");
    scratch.refuses("pack game -o hack.iso").says("Notes.txt");
}

#[test]
fn an_old_member_does_not_silently_hide_an_edit_to_the_mods_whole_archive() {
    let scratch = modded();
    age(&scratch, &format!("edits/{UNIT}/texts.d/waterbox.txt"));
    scratch.ok(&format!(
        "set texts.szs/waterbox.txt boxes.0.y2=-7 -o edits/{TEXTS}"
    ));
    scratch
        .refuses("pack game.iso --mod edits -o hack.iso")
        .says("later edits to `waterbox.txt`");
    scratch
        .ok("check game.iso --mod edits")
        .prints("unpacked-differs");
}

#[test]
fn an_edited_folder_is_still_shadowed_after_another_edit_to_its_archive() {
    let scratch = Scratch::with_caves();
    let (archive, folder) = (
        format!("game/files/{TEXTS}"),
        format!("game/files/{UNIT}/texts.d"),
    );
    scratch.ok(&format!("extract {archive} -o {folder}"));
    for file in scratch.files_in(&folder).keys() {
        age(&scratch, &format!("{folder}/{}", file.display()));
    }
    scratch.ok(&format!("set {archive}/waterbox.txt boxes.0.y2=-3"));
    scratch.ok("pack game -o hack.iso").says("differs");
    scratch.ok(&format!("set {folder}/route.txt waypoints.0.radius=33"));
    scratch.ok(&format!("set {archive}/waterbox.txt boxes.0.y2=-4"));
    scratch
        .refuses("pack game -o hack.iso")
        .says("`route.txt` in this folder");
}
