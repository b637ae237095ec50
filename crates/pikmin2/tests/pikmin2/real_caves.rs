//! Loading the retail caves and a romhack's.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader};

use levelwright_pikmin2::{Caves, LoadOptions, Sublevel};
use serde_json::Value;

use crate::{data, open};

fn caves(game: &str) -> Caves {
    Caves::open(&open(&format!("pikmin2/{game}"))).unwrap()
}

type Names = BTreeSet<(String, Option<String>)>;

/// For each floor, the mode that the game's own code ran in and the enemies that it placed.
fn expected(file: &str) -> BTreeMap<String, (String, Names)> {
    let file = std::fs::File::open(data(&format!("pikmin2/expected/{file}.jsonl.gz"))).unwrap();
    let mut floors = BTreeMap::<_, (_, Names)>::new();
    for line in BufReader::new(flate2::read::GzDecoder::new(file)).lines() {
        let layout: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let floor = floors
            .entry(text(&layout["sublevel"]).unwrap())
            .or_default();
        floor.0 = text(&layout["mode"]).unwrap();
        let enemies = layout["objects"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|object| object["kind"] == "enemy");
        floor
            .1
            .extend(enemies.map(|enemy| (text(&enemy["name"]).unwrap(), text(&enemy["carrying"]))));
    }
    floors
}

fn assert_has_names(sublevel: &Sublevel, placed: &Names) {
    let entries = sublevel
        .spec
        .enemies
        .iter()
        .chain(&sublevel.spec.dead_end_objects);
    let listed: Names = entries
        .map(|entry| (entry.name.clone(), entry.carrying.clone()))
        .collect();
    assert_eq!(placed.difference(&listed).next(), None, "{}", sublevel.id);
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn floors_load_in_the_mode_and_with_the_names_that_the_game_used() {
    for game in ["vanilla", "pikmin251"] {
        let caves = caves(game);
        for (name, (mode, placed)) in expected(game) {
            let sublevel = caves
                .sublevel(&name, LoadOptions::default())
                .unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(sublevel.spec.mode.name(), mode, "{name}");
            assert_has_names(&sublevel, &placed);
        }
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn loose_files_load_with_the_games_units() {
    let caves = caves("vanilla");
    for (name, (_, placed)) in expected("invented") {
        let name = format!("{}/{name}", data("pikmin2/invented").display());
        let sublevel = caves
            .sublevel(&name, LoadOptions::default())
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_has_names(&sublevel, &placed);
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn every_way_of_naming_a_floor_finds_it() {
    let caves = caves("vanilla");
    let spellings: [(&str, &[&str]); 7] = [
        (
            "SCx-7",
            &[
                "SCx7",
                "scx-7",
                "stc 7",
                "Subterranean Complex 7",
                "tutorial_2:7",
                "tutorial_2.txt:7",
                "pikmin2:scx7",
            ],
        ),
        (
            "CH12-2",
            &[
                "CH12-2",
                "cm2",
                "cm-2",
                "ch-cm2",
                "concrete maze 2",
                "ch_MAT_conc_cave:2",
            ],
        ),
        ("EC-1", &["ec1"]),
        ("CH1-1", &["ch-ec1", "cm-ec1", "exc1", "Explorer's Cave 1"]),
        ("CH4-1", &["ch4"]),
        ("VS10-1", &["vs10", "vs_10_tile:1"]),
        ("E3_1:1", &["e3_1:1"]),
    ];
    for (id, names) in spellings {
        for name in names {
            assert_eq!(
                caves.sublevel(name, LoadOptions::default()).unwrap().id,
                id,
                "{name}"
            );
        }
    }
    let played = caves.all().iter().filter(|cave| cave.is_played);
    assert_eq!(
        played.map(|cave| cave.floor_count().unwrap()).sum::<u32>(),
        174
    );
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_treasure_table_has_the_published_figures() {
    let caves = caves("vanilla");
    let all = caves.treasures().all();
    assert_eq!(all.len(), 188 + 13);
    assert_eq!(
        all[..188]
            .iter()
            .map(|treasure| treasure.value)
            .sum::<i32>(),
        25_385
    );
    let duck = caves.treasures().find("ahiru").unwrap();
    assert_eq!(
        (duck.weight, duck.carriers, duck.value, duck.unique),
        (8, 15, 90, true)
    );
}
