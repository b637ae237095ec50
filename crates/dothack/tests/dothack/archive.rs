//! Listing `DATA.BIN`, and writing into it and the executable together.

use std::io::Write;

use flate2::{Compression, GzBuilder};
use levelwright_scene::glam::vec3;
use serde_json::json;

use crate::support::*;

fn member(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzBuilder::new()
        .filename(name)
        .write(Vec::new(), Compression::none());
    encoder.write_all(bytes).unwrap();
    let mut stream = encoder.finish().unwrap();
    stream.resize(stream.len().next_multiple_of(2048), 0);
    stream
}

fn demo_without(path: &str) -> levelwright_vfs::Source {
    in_memory(
        levelwright_testkit::demo("dothack")
            .into_iter()
            .filter(|(own, _)| own != path),
    )
}

#[test]
fn a_header_inside_a_member_is_not_a_member_even_at_a_sector_start() {
    let mut content = noise(6000);
    let start = member("a.cmp", &content)
        .windows(8)
        .position(|it| it == &content[..8])
        .unwrap();
    content[2048 - start..][..20].copy_from_slice(&member("false.cmp", b"")[..20]);
    let source = in_memory([(
        "DATA.BIN",
        [member("a.cmp", &content), member("b.cmp", &noise(256))].concat(),
    )]);
    let listed: Vec<_> = source
        .list("DATA.BIN")
        .unwrap()
        .into_iter()
        .map(|entry| (entry.path, entry.size))
        .collect();
    assert_eq!(
        listed,
        [
            ("DATA.BIN/a.cmp".into(), 6000),
            ("DATA.BIN/b.cmp".into(), 256)
        ]
    );
    assert_eq!(source.read("DATA.BIN/a.cmp").unwrap(), content);
}

#[test]
fn a_town_opens_although_its_other_version_cannot_be_inflated() {
    let source = demo();
    let mut archive = source.read(ARCHIVE).unwrap();
    archive[100..1000].fill(0xff);
    write(&source, ARCHIVE, archive).unwrap();
    assert_eq!(scene(&source, "Lantern Quay").unwrap().warnings, []);
    let error = scene_with(&source, "Lantern Quay", &in_crisis(true))
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("town99d.cmp") && error.contains("damaged"),
        "{error}"
    );
}

#[test]
fn a_dummy_moves_by_the_field_that_its_node_names_and_other_members_keep_their_bytes() {
    let source = demo();
    let before = source.read(ARCHIVE).unwrap();
    let town = scene(&source, "Lantern Quay").unwrap();
    let origin = node(&town, "MDL_bridge").0.origin.as_ref().unwrap();
    set(
        &source,
        &origin.file,
        &format!("{}.position", origin.field),
        json!([1.5, 700, 3]),
    )
    .unwrap();

    assert_eq!(
        place(&scene(&source, "Lantern Quay").unwrap(), "MDL_bridge"),
        vec3(1.5, 700.0, 3.0)
    );
    assert_eq!(codes(&source), [""; 0]);
    let after = source.read(ARCHIVE).unwrap();
    let at =
        |bytes: &[u8], name: &[u8]| bytes.windows(name.len()).position(|it| it == name).unwrap();
    assert!(before[..at(&before, b"town99.cmp")] == after[..at(&after, b"town99.cmp")]);
    assert!(before[at(&before, b"wat99.cmp")..] == after[at(&after, b"wat99.cmp")..]);
}

#[test]
fn an_executable_from_before_an_edit_is_reported() {
    let source = demo();
    let old = source.read(EXECUTABLE).unwrap();
    write(
        &source,
        TOWN,
        [source.read(TOWN).unwrap(), noise(8192)].concat(),
    )
    .unwrap();
    assert_eq!(codes(&source), [""; 0]);
    write(&source, EXECUTABLE, old).unwrap();
    assert_eq!(codes(&source), ["index-stale"; 2]);
}

#[test]
fn nothing_is_written_when_the_index_cannot_be() {
    let unindexed = demo();
    write(&unindexed, EXECUTABLE, b"\x7fELF".to_vec()).unwrap();
    for source in [demo_without(EXECUTABLE), unindexed] {
        let before = source.read(ARCHIVE).unwrap();
        let error = set(&source, TOWN, "MAT_stone.alpha", json!(0.5))
            .unwrap_err()
            .to_string();
        assert!(error.contains("the index in DEMO_000.01"), "{error}");
        assert!(source.read(ARCHIVE).unwrap() == before);
    }
}

#[test]
fn a_town_opens_from_an_archive_that_was_extracted_in_its_place() {
    let disc = demo();
    let source =
        in_memory([TOWN, WATER, "DATA/GCMN.PRG"].map(|path| (path, disc.read(path).unwrap())));
    let [loose, packed] = [source, disc].map(|it| scene(&it, "Lantern Quay").unwrap());
    assert_eq!(drawn(&loose), drawn(&packed));
}

#[test]
fn an_archive_with_no_executable_is_not_changed() {
    let archive = demo().read(ARCHIVE).unwrap();
    let source = in_memory([("DATA.BIN", archive.clone())]);
    let town = "DATA.BIN/town99.cmp";
    for refused in [
        set(&source, town, "MAT_stone.texture", json!("TEX_tiles")),
        write(&source, town, noise(64)),
    ] {
        let error = refused.unwrap_err().to_string();
        assert!(error.contains("edit the whole disc"), "{error}");
    }
    assert!(source.read("DATA.BIN").unwrap() == archive);
}

#[test]
fn a_material_that_the_game_cannot_draw_is_refused() {
    let source = demo();
    for (field, value, fault) in [
        ("MAT_stone.alpha", json!(7), "an alpha of 7"),
        ("MAT_stone.alpha", json!(-0.5), "an alpha of -0.5"),
        ("MAT_stone.texture", json!("DMY_bridge"), "which is not one"),
    ] {
        let error = set(&source, TOWN, field, value).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
    set(&source, TOWN, "MAT_stone.texture", json!("TEX_tiles")).unwrap();
    assert_eq!(
        chunk(&mut dump(&source, TOWN), "MAT_stone")["texture"],
        "TEX_tiles"
    );
}
