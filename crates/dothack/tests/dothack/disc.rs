//! Discs that other tools made.

use levelwright_core::{Game, Value};
use levelwright_dothack::{DotHack, Tables};
use levelwright_testkit::validate_glb;
use serde_json::json;

use crate::mastering::{ORDERS, master};
use crate::support::*;
use crate::synthetic::assert_assembled;

fn synthetic_class() -> Value {
    serde_json::from_slice(&std::fs::read(data("synthetic/tables.json")).unwrap()).unwrap()
}

/// The five real towns' tables, as StudioCCS lists them.
fn published_classes() -> Vec<Value> {
    let xml = std::fs::read_to_string(data("real/Gen1_Scenes.xml")).unwrap();
    let class = |(town, scene): (u8, &str)| {
        let rows = |tag: &'static str| scene.lines().filter(move |line| line.contains(tag));
        let text = |line: &str, name: &str| {
            line.split(&format!(" {name}=\""))
                .nth(1)
                .unwrap()
                .split('"')
                .next()
                .filter(|it| !it.is_empty())
                .map(String::from)
        };
        let number = |line: &str, name: &str| {
            serde_json::from_str::<Value>(&text(line, name).unwrap()).unwrap()
        };
        let models = rows("<OBJECT Anchor").map(|row| {
            json!({"type": number(row, "BltGrp"), "model": text(row, "Object"), "postype": number(row, "Layer"), "posname": text(row, "Anchor"), "clip": number(row, "Float")})
        });
        let objects = rows("<ANIMATION Anchor").map(|row| {
            json!({"type": number(row, "Unk1"), "clump": text(row, "Clump"), "anime": text(row, "Animation"),
                   "postype": number(row, "Unk4"), "posname": text(row, "Anchor"), "clip": number(row, "Float")})
        });
        let files = [
            format!("town0{town}d"),
            format!("town0{town}"),
            if town == 1 { "wat1" } else { "town_z" }.into(),
        ];
        json!({"scene_set": {"class": format!("ROOTTOWN0{town}"), "files": files}, "model_table": Value::from_iter(models), "object_table": Value::from_iter(objects)})
    };
    (1..).zip(xml.split("<Scene ").skip(1)).map(class).collect()
}

fn mastered(classes: &[Value], order: &str, symbols: bool) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    master(folder.path(), classes, order, symbols);
    folder
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA, binutils-mipsel-linux-gnu, genisoimage and gltf-validator"]
fn a_town_exports_from_an_image_in_every_instruction_order_with_and_without_symbols() {
    let mut exports = std::collections::HashSet::new();
    for ((name, order), symbols) in ORDERS
        .into_iter()
        .flat_map(|order| [(order, true), (order, false)])
    {
        println!("{name}, symbols: {symbols}");
        let folder = mastered(&[synthetic_class()], order, symbols);
        let disc = open(&folder.path().join("disc.iso"));
        let tables = dump(&disc, "DATA/GCMN.PRG");
        assert_eq!(
            tables["scene_sets"][0]["files"],
            json!(["town01d", "town01", "wat1"])
        );
        assert_eq!(
            tables["model_tables"][0]["name"] == "RT_MODELTABLE00",
            symbols
        );
        for crisis in [false, true] {
            let town = scene_with(&disc, "Mac Anu", &in_crisis(crisis)).unwrap();
            assert_assembled(&town, crisis);
            exports.insert(town.to_glb().unwrap());
        }
    }
    assert_eq!(
        exports.len(),
        2,
        "the same town should export the same from every disc"
    );
    exports.iter().for_each(|glb| validate_glb(glb));
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA, binutils-mipsel-linux-gnu and genisoimage"]
fn the_real_towns_tables_are_told_apart_even_when_they_touch() {
    let classes = published_classes();
    for symbols in [true, false] {
        let folder = mastered(&classes, ORDERS[0].1, symbols);
        let found =
            Tables::from_json(&dump(&open(&folder.path().join("disc")), "DATA/GCMN.PRG")).unwrap();
        let counts: Vec<_> = found
            .model_tables
            .iter()
            .map(|table| table.rows.len())
            .collect();
        assert_eq!(counts, [32, 20, 34, 16, 7]);
        assert_eq!(
            found
                .object_tables
                .iter()
                .map(|table| table.rows.len())
                .collect::<Vec<_>>(),
            [11, 9, 1]
        );
        for ((class, set), models) in classes
            .iter()
            .zip(&found.scene_sets)
            .zip(&found.model_tables)
        {
            let given = Tables::from_json(class).unwrap();
            assert_eq!(
                (&set.class, &set.files),
                (&given.scene_sets[0].class, &given.scene_sets[0].files)
            );
            assert_eq!(
                (&set.tables[0], &models.rows),
                (&models.name, &given.model_tables[0].rows)
            );
        }
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA, binutils-mipsel-linux-gnu and genisoimage"]
fn an_unknown_draw_pass_in_the_code_is_refused_with_its_table_and_row() {
    let mut class = synthetic_class();
    class["model_table"][3]["type"] = 7.into();
    for symbols in [true, false] {
        let folder = mastered(&[class.clone()], ORDERS[0].1, symbols);
        let error = scene(&open(&folder.path().join("disc")), "Mac Anu")
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("MODELTABLE") && error.contains("row 3: unknown draw pass 7"),
            "{error}"
        );
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA, binutils-mipsel-linux-gnu and genisoimage"]
fn a_member_that_grows_moves_the_later_records_and_categories() {
    let folder = mastered(&[synthetic_class()], ORDERS[0].1, false);
    let disc = open(&folder.path().join("disc"));
    let old = disc.read("SLUS_202.67").unwrap();
    let water = [disc.read("DATA/DATA.BIN/wat1.cmp").unwrap(), noise(4096)].concat();
    write(&disc, "DATA/DATA.BIN/wat1.cmp", water).unwrap();

    let new = disc.read("SLUS_202.67").unwrap();
    let words = |bytes: &[u8]| {
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&word| u32::from_le_bytes(word))
            .collect::<Vec<_>>()
    };
    let changed: Vec<_> = words(&old)
        .into_iter()
        .zip(words(&new))
        .filter(|(old, new)| old != new)
        .collect();
    let stored = changed[4].1;
    let growth = stored.next_multiple_of(2048) - 0x1800;
    let [last, end, town] = [0x3000, 0x4000, 0x1800].map(|offset| (offset, offset + growth));
    assert_eq!(
        changed,
        [
            last,
            last,
            last,
            end,
            (5320, stored),
            (5288, 5288 + 4096),
            town
        ]
    );
    assert_eq!(disc.blob(ARCHIVE).unwrap().len(), u64::from(end.1));
    assert_eq!(codes(&disc), [""; 0]);
    assert_assembled(&scene(&disc, "Mac Anu").unwrap(), false);
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA, binutils-mipsel-linux-gnu and genisoimage"]
fn verify_tells_the_figures_that_agree_from_those_that_do_not() {
    let folder = mastered(&published_classes(), ORDERS[0].1, true);
    let figures = DotHack.comparisons(&open(&folder.path().join("disc")), "");
    let figure = |what| figures.iter().find(|figure| figure.what == what).unwrap();
    for what in [
        "Mac Anu model rows as published",
        "Mac Anu object rows as published",
        "ROOTTOWN01 scene set",
    ] {
        assert!(figure(what).agrees(), "{what}");
    }
    assert_eq!(
        (&*figure("DMY_gate").expected, &*figure("DMY_gate").found),
        ("(0, 6300, 600)", "(0, 1200, 0)")
    );
    assert!(
        figures.iter().all(|figure| !figure.binding),
        "this archive is not the retail one"
    );
}
