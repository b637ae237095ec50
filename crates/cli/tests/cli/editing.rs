//! `dump`, `build`, `get`, `set`, `verify`, `check` and `levels`.

use serde_json::json;

use crate::harness::{Scratch, test_data};

const WATER: &str = "# pond\r\n0\r\n{\r\n\t1\r\n\t-10.0 -20.0 -10.0 10.0 -5.0 10.0 # deep\r\n}\r\n";
const NAVI: &str = "game/dataDir/parms/naviMgr.bin";
const SLOW: &[u8] = b"\xFF\xFF\xFF\xFFp04\x04\x41\xC8\0\0\xFF\xFF\xFF\xFF";
const FAST: &[u8] = b"\xFF\xFF\xFF\xFFp04\x04\x43\x48\0\0\xFF\xFF\xFF\xFF";

fn with(path: &str, content: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(path, content);
    scratch
}

#[test]
fn a_dump_builds_the_same_bytes_from_a_file_or_a_pipe() {
    let scratch = with("été 2/waterbox.txt", WATER);
    scratch
        .run(&["dump", "été 2/waterbox.txt", "-o", "w.json"])
        .succeeds();
    scratch.run(&["build", "w.json", "-o", "a.txt"]).succeeds();
    scratch
        .run_with_input(&["build", "-", "-o", "b.txt"], &scratch.read("w.json"))
        .succeeds();
    assert_eq!(
        [scratch.read("a.txt"), scratch.read("b.txt")],
        [WATER.as_bytes(); 2]
    );
}

#[test]
fn a_dump_never_replaces_its_own_input() {
    let scratch = with(NAVI, SLOW);
    scratch
        .run(&["dump", NAVI, "-o", NAVI])
        .exits(2)
        .says("is the input");
    assert_eq!(scratch.read(NAVI), SLOW);
}

#[test]
fn a_dump_of_an_unknown_format_or_a_later_schema_is_refused() {
    let scratch = Scratch::new();
    let build = |dump: &str| {
        scratch
            .run_with_input(&["build", "-", "-o", "out"], dump.as_bytes())
            .exits(2)
    };
    build(r#"{"format": "pikmin2.waterbx", "schema": 1}"#).says("did you mean `pikmin2.waterbox`");
    build(r#"{"format": "pikmin2.waterbox", "schema": 2}"#).says("later release");
    build("[]").says("no `format`");
    assert!(!scratch.path("out").exists());
}

#[test]
fn edits_are_made_in_the_order_given() {
    let scratch = with("waterbox.txt", WATER);
    let edits = [
        "--copy",
        "boxes.0",
        "boxes.1.y2=-.5",
        "--remove",
        "boxes.0",
        "boxes.0.x1=-7",
    ];
    scratch
        .run(&[&["set", "waterbox.txt"], &edits[..]].concat())
        .succeeds();
    let expected = WATER
        .replace("\t-10.0", "\t-7.000000")
        .replace("-5.0", "-0.500000");
    assert_eq!(scratch.read("waterbox.txt"), expected.as_bytes());
}

#[test]
fn one_refused_edit_stops_them_all() {
    let scratch = with("waterbox.txt", WATER);
    scratch
        .run(&["set", "waterbox.txt", "boxes.0.y2=-1", "boxes.0.y3=0"])
        .exits(2)
        .says("`y2`");
    assert_eq!(scratch.read("waterbox.txt"), WATER.as_bytes());
}

#[test]
fn a_copy_or_a_mod_folder_leaves_the_original_alone() {
    let scratch = with(NAVI, SLOW);
    scratch
        .run(&["set", NAVI, "local.p04=200", "-o", "copy.bin"])
        .succeeds();
    scratch
        .run(&["set", NAVI, "local.p04=200", "--mod", "mod"])
        .succeeds();
    let files = [NAVI, "copy.bin", "mod/dataDir/parms/naviMgr.bin"].map(|path| scratch.read(path));
    assert_eq!(files, [SLOW, FAST, FAST]);
    assert_eq!(
        scratch
            .run(&["--mod", "mod", "get", NAVI, "local.p04"])
            .stdout,
        "200.0\n"
    );
}

#[test]
fn the_demo_is_not_edited_in_place() {
    let run = Scratch::new().run(&["set", "demo:dataDir/parms/naviMgr.bin", "local.p04=1"]);
    run.exits(2).says("--mod");
}

#[test]
fn get_without_a_field_shows_meanings_and_defaults() {
    let rows = with(NAVI, SLOW)
        .run(&["get", NAVI, "--json"])
        .succeeds()
        .json();
    let expected = json!({
        "field": "local.p04", "label": "p04", "type": "f32", "guessed": false,
        "value": 25.0, "default": 170.0, "set": true, "meaning": "move speed",
    });
    assert!(rows.contains(&expected));
}

#[test]
fn check_fails_on_an_error_unless_its_code_is_allowed() {
    let scratch = with(NAVI, &SLOW[..12]);
    let findings = scratch.run(&["check", "game", "--json"]).exits(1).json();
    let facts = ["severity", "code", "path"].map(|name| &findings[0][name]);
    assert_eq!(facts, ["error", "parameters-hang", NAVI]);
    scratch
        .run(&["check", "game", "--allow", "parameters-hang"])
        .succeeds()
        .says("1 allowed");
    scratch
        .run(&["check", "game", "--allow", "parameter-hang"])
        .exits(1)
        .says("did you mean `parameters-hang`");
}

#[test]
fn a_folder_of_games_is_checked_game_by_game() {
    let scratch = Scratch::new();
    for hack in ["hacks/a", "hacks/b/files"] {
        let boss = format!("{hack}/dataDir/bosses/pom/parms.bin");
        scratch.write("members/bosses/pom/parms.bin", [0xFF; 12]);
        scratch
            .run(&[
                "pack",
                "members",
                "-o",
                &format!("{hack}/dataDir/archives/bosses.dir"),
            ])
            .succeeds();
        scratch
            .run(&["set", &boss, "shared.b10=1"])
            .succeeds()
            .says("bosses.arc/bosses/pom/parms.bin");
        scratch.write(&boss, [0xFF; 12]);
    }
    let findings = scratch.run(&["check", "hacks", "--json"]).succeeds().json();
    let paths: Vec<_> = findings.iter().map(|finding| &finding["path"]).collect();
    assert_eq!(
        paths,
        [
            "hacks/a/dataDir/bosses/pom/parms.bin",
            "hacks/b/files/dataDir/bosses/pom/parms.bin"
        ]
    );
}

#[test]
fn verify_fails_on_a_file_that_cannot_be_read() {
    let scratch = with(NAVI, SLOW);
    scratch
        .run(&["verify", "game"])
        .succeeds()
        .prints("1 of 1 file");
    scratch.write(
        "game/dataDir/broken.szs",
        b"Yaz0\0\0\x10\0\0\0\0\0\0\0\0\0\xFFRARC",
    );
    scratch
        .run(&["verify", "game"])
        .exits(1)
        .prints("unreadable: game/dataDir/broken.szs");
}

#[test]
fn the_demo_has_levels_and_is_sound() {
    let scratch = Scratch::new();
    scratch
        .run(&["levels"])
        .succeeds()
        .prints("Lantern Burrow 1");
    scratch.run(&["verify"]).succeeds();
    assert_eq!(scratch.run(&["check"]).succeeds().stdout, "");
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn every_sample_comes_back_the_same() {
    for folder in ["pikmin1", "pikmin2-modded", "gamecube"] {
        Scratch::new()
            .run(&["verify", &test_data(folder)])
            .succeeds();
    }
}

#[test]
fn a_copy_of_an_archive_is_not_written_under_its_members_name() {
    let scratch = with("texts/waterbox.txt", WATER);
    scratch.run(&["pack", "texts", "-o", "a.szs"]).succeeds();
    let set = |out| scratch.run(&["set", "a.szs/waterbox.txt", "boxes.0.y2=-1", "-o", out]);
    set("texts/waterbox.txt").exits(2).says("all of `a.szs`");
    assert_eq!(scratch.read("texts/waterbox.txt"), WATER.as_bytes());
    set("b.szs").succeeds();
}

#[test]
fn editing_an_unpacked_copy_names_the_member_that_the_game_reads() {
    let scratch = with("room/texts.d/waterbox.txt", WATER);
    let set = |edit| {
        scratch
            .run(&["set", "room/texts.d/waterbox.txt", edit])
            .succeeds()
    };
    assert!(!set("boxes.0.y2=-1").stderr.contains("warning"));
    scratch
        .run(&["pack", "room/texts.d", "-o", "room/texts.szs"])
        .succeeds();
    set("boxes.0.y2=-2")
        .says("unpacked-differs")
        .says("texts.szs/waterbox.txt instead");
}

#[test]
fn a_label_without_its_group_is_refused_with_the_whole_field() {
    let scratch = with(NAVI, SLOW);
    for args in [["get", NAVI, "p04"], ["set", NAVI, "p04=200"]] {
        scratch.run(&args).exits(2).says("did you mean `local.p04`");
    }
}

#[test]
fn a_mistyped_backdrop_is_offered_a_name_that_the_cave_can_use() {
    let scratch = with("mine/user/Kando/map/vrbox/dusk.szs", "");
    let cave = "demo:user/Mukki/mapunits/caveinfo/lantern_burrow.txt";
    scratch
        .run(&["set", cave, "floors.0.backdrop=dsuk", "--mod", "mine"])
        .succeeds()
        .says("did you mean `dusk`?");
}

#[test]
fn a_wrong_dump_is_refused_with_its_field_and_what_belongs_there() {
    use serde_json::json;

    const BANK: &str = "data/models/larch.big/data/models/larch.ssh";
    const COURSE: &str = "data/models/larch.big/data/models/larch.pbd";
    let (scratch, bogus) = (Scratch::new(), || Some(json!("bogus")));
    for (file, holder, name, value, said) in [
        (
            "DATA/GCMN.PRG",
            "/model_tables/0/rows/0",
            "position",
            Some(json!("Dummy")),
            r#"`model_tables.0.rows.0.position`: expected {"Dummy": …}"#,
        ),
        (
            COURSE,
            "/instances/3",
            "listed",
            Some(json!({"always": 1})),
            r#"`instances.3.listed`: expected "always""#,
        ),
        (BANK, "", "exporter", bogus(), "`exporter`: "),
        (BANK, "/images/6", "name", bogus(), "`images.6.name`: "),
        (
            BANK,
            "/images/6",
            "name",
            None,
            "`images.6`: missing field `name`",
        ),
        (
            BANK,
            "/images/6",
            "chunks",
            None,
            "`images.6`: missing field `chunks`",
        ),
        (
            "dataDir/parms/naviMgr.bin",
            "",
            "file",
            None,
            "missing field `file`",
        ),
        (
            "dataDir/parms/pelMgr.bin",
            "/pellets/1",
            "model_id",
            bogus(),
            "`pellets.1.model_id`: ",
        ),
    ] {
        let mut dump = scratch.ok(&format!("dump demo:{file}")).json().remove(0);
        let record = dump.pointer_mut(holder).unwrap().as_object_mut().unwrap();
        match value {
            Some(value) => record.insert(name.to_owned(), value),
            None => record.shift_remove(name),
        };
        scratch.write("wrong.json", dump.to_string());
        scratch.refuses("build wrong.json -o out").says(said);
    }
}
