//! Archives, folders and versions as other tools and later games leave them.

use std::io::Write;

use flate2::{Compression, GzBuilder};
use levelwright_core::{File, Game, Value};
use levelwright_dothack::DotHack;
use levelwright_scene::glam::{Vec3, vec3};
use levelwright_vfs::Source;
use serde_json::json;

use crate::support::*;

const STEMS: [&str; 3] = ["town99d", "town99", "wat99"];

fn scene_file(stem: &str) -> Vec<u8> {
    demo().read(&format!("{ARCHIVE}/{stem}.cmp")).unwrap()
}

fn gzip(name: Option<&str>, bytes: &[u8]) -> Vec<u8> {
    let header = name.into_iter().fold(GzBuilder::new(), GzBuilder::filename);
    let mut encoder = header.write(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The demo's disc with each member packed again, and an index to match.
fn repacked(pack: impl Fn(&str, Vec<u8>) -> Vec<u8>) -> Source {
    let source = demo();
    let (mut archive, mut executable) = (Vec::new(), source.read(EXECUTABLE).unwrap());
    for stem in STEMS {
        let stream = pack(stem, scene_file(stem));
        let name = format!("{}.CCS", stem.to_uppercase());
        let record = executable
            .windows(name.len())
            .position(|it| it == name.as_bytes());
        let numbers = [archive.len(), stream.len()].map(|it| (it as u32).to_le_bytes());
        executable[record.unwrap() + 32..][..8].copy_from_slice(numbers.as_flattened());
        archive.extend(stream);
        archive.resize(archive.len().next_multiple_of(2048), 0);
    }
    write(&source, ARCHIVE, archive).unwrap();
    write(&source, EXECUTABLE, executable).unwrap();
    source
}

#[test]
fn members_are_named_whatever_their_gzip_headers_say() {
    type Packer = fn(&str, Vec<u8>) -> Vec<u8>;
    let packers: [Packer; 4] = [
        |_, bytes| gzip(None, &bytes),
        |stem, bytes| gzip(Some(&format!(r"C:\out\{stem}.tmp")), &bytes),
        |stem, bytes| {
            gzip(
                (stem != "town99").then_some(&*format!("{stem}.cmp")),
                &bytes,
            )
        },
        // Only the index has this one's name.
        |stem, mut bytes| {
            bytes[12] = if stem == "town99" { b'x' } else { bytes[12] };
            gzip(None, &bytes)
        },
    ];
    for pack in packers {
        let source = repacked(pack);
        let members = source.list(ARCHIVE).unwrap();
        let names: Vec<_> = members.iter().map(|entry| entry.name()).collect();
        assert_eq!(names, ["town99.cmp", "town99d.cmp", "wat99.cmp"]);
        set(&source, TOWN, "DMY_bridge.position", json!([1, 2, 3])).unwrap();
        assert_eq!(codes(&source), [""; 0]);
        let town = scene(&source, "Lantern Quay").unwrap();
        assert_eq!(town.warnings, []);
        assert_near(place(&town, "DMY_bridge"), vec3(1.0, 2.0, 3.0));
    }
}

#[test]
fn loose_files_make_their_town_under_any_names() {
    let whole = scene(&demo(), "Lantern Quay").unwrap();
    let tables = dump(&demo(), "DATA/GCMN.PRG");
    type Saver = fn(usize, &str) -> (String, Vec<u8>);
    let savers: [Saver; 4] = [
        |at, stem| (format!("{at:08}-{stem}.ccs"), scene_file(stem)),
        |at, stem| (format!("file{at}.tmp"), scene_file(stem)),
        |at, stem| (format!("{at}.gz"), gzip(None, &scene_file(stem))),
        |_, stem| {
            let name = format!("{stem}.cmp");
            (name.clone(), gzip(Some(&name), &scene_file(stem)))
        },
    ];
    for save in savers {
        let folder = in_memory((0..).zip(STEMS).map(|(at, stem)| save(at, stem)));
        let town = scene_with_tables(&folder, "Lantern Quay", &tables).unwrap();
        assert_eq!(drawn(&town), drawn(&whole));
    }
}

#[test]
fn a_backup_does_not_stand_in_for_the_file_of_the_right_name() {
    let names = ["a copy.ccs", "town99.bak", "town99.ccs"];
    let folder = in_memory(names.map(|name| (name, scene_file("town99"))));
    let levels = DotHack.levels(&folder, "", &Default::default()).unwrap();
    let paths: Vec<_> = levels.iter().map(|level| &level.path).collect();
    assert_eq!(paths, ["town99.ccs"]);
}

/// The demo's water without its animation, in the layout of version 0x123.
fn late(version: u16) -> Value {
    let mut late = dump(&demo(), WATER);
    late["version"] = version.into();
    let chunks = late["chunks"].as_array_mut().unwrap();
    chunks.retain(|chunk| chunk["kind"] != "animation");
    for model in chunks.iter_mut().filter(|chunk| chunk["kind"] == "model") {
        model["unknown_0e"] = "00".repeat(14).into();
    }
    late
}

#[test]
fn a_late_clump_poses_its_nodes() {
    let mut late = late(0x123);
    let pose = [500.0, 0.0, 0.0, 0.0, 0.0, 90.0, 2.0, 2.0, 2.0].map(f32::to_le_bytes);
    let digits: String = pose
        .as_flattened()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    // As the first release dumped it.
    chunk(&mut late, "CMP_wat00")["rest"] = digits.into();
    let source = in_memory([("a.ccs", build(late).unwrap())]);
    let poses = &chunk(&mut dump(&source, "a.ccs"), "CMP_wat00")["poses"].take();
    assert_eq!(poses[0]["rotation"], json!([0.0, 0.0, 90.0]));
    let posed = scene(&source, "a").unwrap();
    let to_level = node(&posed, "OBJ_wat00").1;
    assert_near(to_level.transform_point3(Vec3::X), vec3(500.0, 2.0, 0.0));
}

#[test]
fn an_unknown_version_is_named_whether_or_not_its_chunks_can_be_walked() {
    let walkable = build(late(0x125)).unwrap();
    let mut other = scene_file("wat99");
    other[44] = 0x25;
    for bytes in [walkable, other] {
        let source = in_memory([("a.ccs", bytes.clone())]);
        let found = format("dothack.ccsf").findings(File::new(&source, "a.ccs"), &bytes);
        assert!(
            matches!(&found[..], [it] if it.message.contains("version 0x125")),
            "{found:?}"
        );
        let refusal = scene(&source, "a").unwrap_err().to_string();
        assert!(refusal.contains("version 0x125"), "{refusal}");
    }
}

#[test]
fn an_index_may_reach_into_a_members_padding_but_not_stop_short() {
    let source = repacked(|_, bytes| [gzip(None, &bytes), vec![0; 11]].concat());
    assert_eq!(codes(&source), [""; 0]);
    let mut executable = source.read(EXECUTABLE).unwrap();
    let record = executable.windows(9).position(|it| it == b"WAT99.CCS");
    let stored = executable[record.unwrap() + 36..]
        .first_chunk_mut()
        .unwrap();
    *stored = (u32::from_le_bytes(*stored) - 12).to_le_bytes();
    write(&source, EXECUTABLE, executable).unwrap();
    assert_eq!(codes(&source), ["index-stale"]);
}
