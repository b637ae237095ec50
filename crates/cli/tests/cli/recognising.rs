//! Files are told by their content, whatever their name or wrapper.

use std::io::Write;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::GzEncoder;
use levelwright::Project;
use serde_json::json;

use crate::harness::{Scratch, sample, test_data};

const LARCH: &str = "data/models/larch.big";

fn demo(path: &str) -> Vec<u8> {
    static DEMO: LazyLock<Project> = LazyLock::new(|| Project::demo().unwrap());
    DEMO.source().read(path).unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// With no copies: a flag byte of ones before each eight bytes.
fn yaz0(bytes: &[u8]) -> Vec<u8> {
    let header = [&b"Yaz0"[..], &(bytes.len() as u32).to_be_bytes(), &[0; 8]].concat();
    let groups = bytes.chunks(8).flat_map(|group| [&[0xff], group].concat());
    header.into_iter().chain(groups).collect()
}

/// With no copies: runs of four bytes, then a last command with the rest.
fn refpack(bytes: &[u8]) -> Vec<u8> {
    let mut stream = [&[0x10, 0xfb], &(bytes.len() as u32).to_be_bytes()[1..]].concat();
    let (runs, rest) = bytes.as_chunks::<4>();
    stream.extend(runs.iter().flat_map(|run| [&[0xe0], &run[..]].concat()));
    [&stream[..], &[0xfc + rest.len() as u8], rest].concat()
}

fn format_of(scratch: &Scratch, name: &str, bytes: &[u8]) -> String {
    scratch.write(name, bytes);
    let format = scratch.run(&["get", name, "format"]).succeeds().json();
    format[0].as_str().unwrap().to_owned()
}

#[test]
fn a_file_is_told_under_any_name_and_in_any_wrapper() {
    let scratch = Scratch::new();
    // Pikmin's samples have no records to be told by, and the overlay has no sample.
    let formats = levelwright::format_names()
        .filter(|id| !id.starts_with("pikmin1") && *id != "dothack.tables");
    for format in formats {
        let bytes = sample(format);
        assert_eq!(format_of(&scratch, "copy.bak", &bytes), format);
        for wrap in [gzip, yaz0, refpack] {
            assert_eq!(format_of(&scratch, "packed", &wrap(&bytes)), format);
        }
    }
}

#[test]
fn a_cut_off_gzip_file_is_called_that() {
    let (scratch, packed) = (Scratch::new(), gzip(&sample("pikmin2.caveinfo")));
    for name in ["cave.txt.gz", "caveinfo/cave.txt"] {
        scratch.write(name, &packed[..packed.len() / 2]);
        scratch.refuses(&format!("dump {name}")).says("gzip file");
        scratch
            .refuses(&format!("cave info {name}:1"))
            .says("gzip file");
    }
}

#[test]
fn content_overrules_another_formats_name_except_where_the_game_goes_by_it() {
    let scratch = Scratch::new();
    for (name, format) in [
        ("route.txt", "pikmin2.layout"),
        ("grid.bin", "dothack.ccsf"),
        ("a.bti", "ssx.ssh"),
        ("a.ltg", "ssx.pbd"),
        ("a.ssf", "pikmin2.grid"),
        ("naviMgr.bin", "pikmin2.caveinfo"),
    ] {
        assert_eq!(format_of(&Scratch::new(), name, &sample(format)), format);
    }
    let in_game = "game/user/Mukki/mapunits/arc/room/texts.d/route.txt";
    assert_eq!(
        format_of(&scratch, in_game, &sample("pikmin2.layout")),
        "pikmin2.route"
    );
}

#[test]
fn a_file_of_bare_numbers_is_told_by_its_shape() {
    let scratch = Scratch::new();
    let long: String = (0..400)
        .map(|at| format!("{{ {at} 1 0 -1.5 0 2.5 30 }}\n"))
        .collect();
    for (text, format) in [
        ("2 { 0 1 1 0 0 0 30 } { 1 0 5 0 5 30 }\n", "pikmin2.route"),
        (&format!("400 {long}"), "pikmin2.route"),
        ("1 { 7 0 0 -20.5 90 0 1 1 }\n", "pikmin2.layout"),
        ("0 { 1 0 -9 0 50 -1 50 }\n", "pikmin2.waterbox"),
    ] {
        assert_eq!(format_of(&scratch, "new 1", text.as_bytes()), format);
    }
    scratch.write("new 1", "2 { 0 1 7 0 0 0 30 } { 1 0 5 0 5 30 }\n");
    scratch.run(&["dump", "new 1"]).exits(2);
}

#[test]
fn an_edit_goes_through_a_wrapper_and_keeps_it() {
    let scratch = Scratch::new();
    for wrap in [gzip, yaz0, refpack] {
        let wrapped = wrap(&sample("dothack.ccsf"));
        scratch.write("a.cmp", &wrapped);
        scratch.run(&["dump", "a.cmp", "-o", "a.json"]).succeeds();
        let padding = || scratch.run(&["get", "a.cmp", "header.padding"]).json();
        scratch
            .run(&["set", "a.cmp", "header.padding=7"])
            .succeeds();
        assert_eq!(padding(), [json!(7)]);
        scratch.run(&["build", "a.json", "-o", "a.cmp"]).succeeds();
        assert_eq!(padding(), [json!(0)]);
        assert_eq!(scratch.read("a.cmp")[..2], wrapped[..2]);
    }
}

#[test]
fn a_course_that_is_left_packed_finds_its_neighbours() {
    let scratch = Scratch::new();
    for kind in ["pbd", "ltg", "ssf", "map", "ssh"] {
        let bytes = demo(&format!("{LARCH}/data/models/larch.{kind}"));
        scratch.write(&format!("packed/a.{kind}"), refpack(&bytes));
        scratch.write(&format!("plain/a.{kind}"), bytes);
    }
    let dump = |path| scratch.run(&["dump", path]).succeeds().stdout;
    scratch.write("alone/a.pbd", scratch.read("plain/a.pbd"));
    assert!(dump("packed/a.pbd") == dump("plain/a.pbd"));
    assert!(dump("alone/a.pbd") != dump("plain/a.pbd"));
    scratch.run(&["export", "packed", "-o", "a.glb"]).succeeds();
}

#[test]
fn renamed_files_of_the_demo_are_told_too() {
    let scratch = Scratch::new();
    for (path, format) in [
        ("dataDir/parms/naviMgr.bin", "pikmin1.parameters"),
        ("dataDir/parms/pelMgr.bin", "pikmin1.pellets"),
        (
            "dataDir/archives/bosses.arc/bosses/kogane/anims.bin",
            "pikmin1.animations",
        ),
        ("DATA/GCMN.PRG", "dothack.tables"),
    ] {
        assert_eq!(format_of(&scratch, "copy", &gzip(&demo(path))), format);
    }
    scratch.write("one/00017.dat", demo(LARCH));
    scratch.write(
        "two/larch.dat",
        demo(&format!("{LARCH}/data/models/larch.pbd")),
    );
    for folder in ["one", "two"] {
        scratch.run(&["levels", folder]).prints("Larch Hollow");
    }
}

#[test]
fn a_spare_copy_opens_but_is_no_part_of_its_unit() {
    let scratch = Scratch::new();
    let codes = sample("pikmin2.mapcode");
    scratch.write("mapcode.bin", &codes);
    for name in ["grid.bin", "old.bin"] {
        scratch.write(name, sample("pikmin2.grid"));
    }
    for name in ["route.txt", "route.bak"] {
        scratch.write(name, sample("pikmin2.route"));
    }
    assert_eq!(scratch.run(&["verify", ".", "--json"]).json().len(), 3);
    scratch
        .run(&["set", "old.bin", "--copy", "triangles.0"])
        .succeeds();
    assert_eq!(scratch.read("mapcode.bin"), codes);
}

#[test]
fn a_file_that_is_not_read_is_called_what_it_is() {
    let scratch = Scratch::new();
    let files: [(&str, &[u8], &str); 10] = [
        (
            "x.txt",
            b"30 \t# num stages\r\n{\r\n4 ch_a.txt",
            "stage list",
        ),
        (
            "x.txt",
            b"gravity 560.0\r\ndopecount 10\r\n",
            "gravity, sprays",
        ),
        ("x.bin", b"J3D1bck1\0\0\0\0", "model's animation"),
        ("a.ini", b"MESGbmg1\0\0\0\0", "in-game messages"),
        (
            "x.txt",
            b"{\r\n\t{s000} 4 0.5\r\n\t{_eof}\r\n}\r\n",
            "Pikmin 2 parameter file",
        ),
        (
            "x.txt",
            b"{v0.1} # Version\r\n0 0 0\r\n",
            "Pikmin 2 generator file",
        ),
        (
            "gari.aip",
            b"\n\n\n\n\x02\0\0\0",
            "paths for computer riders",
        ),
        (
            "game.iso",
            b"PK\x03\x04\x14\0",
            "ZIP archive; unpack it first",
        ),
        ("x.dat", b"", "empty"),
        (
            "disc.cue",
            b"FILE \"disc.bin\" BINARY\r\n  TRACK 01 MODE2/2352\r\n",
            "cue sheet; open the `.bin`",
        ),
    ];
    for (name, bytes, what) in files {
        scratch.write(name, bytes);
        for command in ["dump", "check", "verify"] {
            scratch.run(&[command, name]).exits(2).says(what);
        }
        scratch
            .run(&["export", name, "-o", "x.glb"])
            .exits(2)
            .says(what);
    }
    scratch.write("notes", "buy milk");
    let refusal = scratch.run(&["dump", "notes"]).exits(2).says("--format");
    assert!(!refusal.stderr.contains("ssx."), "{refusal:?}");
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn reported_dothack_files_give_their_right_results() {
    let scratch = Scratch::new();
    let path = |name| test_data(&format!("reports/{name}"));
    let (folder, tables) = (
        path("ccs-folder-numbered-names/unpacked"),
        path("ccs-folder-numbered-names/tables.json"),
    );
    scratch
        .run(&["levels", &folder, "--tables", &tables])
        .prints("Lantern Quay");
    let game = path("dothack-nameless-members/game");
    scratch.run(&["levels", &game]).prints("Lantern Quay");
    scratch.run(&["check", &game]).succeeds();
    let members = scratch.run(&["ls", &format!("{game}/DATA/DATA.BIN")]);
    assert_eq!(members.prints("town99d.cmp").stdout.lines().count(), 3);
    let pose = scratch.run(&[
        "get",
        &path("ccs-0x123-rest-pose/pose.ccs"),
        "CMP_a.poses.0.position",
    ]);
    assert_eq!(pose.json(), [json!([500.0, 0.0, 0.0])]);
    scratch
        .run(&["check", &path("ccs-0x125-message/v125.ccs")])
        .exits(1)
        .prints("version 0x125");
}

#[test]
fn an_archive_is_not_taken_for_its_first_member() {
    let scratch = Scratch::new();
    let table = sample("pikmin1.animations");
    scratch.write("water.arc", &table);
    scratch.run(&["dump", "water.arc"]).exits(2).says("`.dir`");

    // One record: where the member starts, its length, and its counted name.
    let name = b"dataDir/objects/anim.bin";
    let numbers = [20 + name.len(), 1, 0, table.len(), name.len()];
    let numbers = numbers.map(|it| (it as u32).to_be_bytes()).concat();
    scratch.write("water.dir", [&numbers[..], name].concat());
    for command in [
        &["dump", "water.arc"][..],
        &["set", "water.arc", "version=1"],
    ] {
        scratch.run(command).exits(2).says("holds other files");
    }
}
