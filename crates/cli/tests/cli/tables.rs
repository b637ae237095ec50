//! `cave table`, and the other ways that data comes out.

use serde_json::Value;

use crate::harness::{Run, Scratch};
use crate::sweeps::{LOST_PIECE, arguments, cave};

/// Runs `cave table` with a column for each measure.
pub fn run_table(scratch: &Scratch, query: &str, measures: &[&str], flags: &str) -> Run {
    let columns = measures.iter().flat_map(|it| ["--measure", it]);
    let arguments = arguments("table", query, flags).into_iter().chain(columns);
    scratch.run(&Vec::from_iter(arguments))
}

/// The values of each row, without its seed.
#[track_caller]
pub fn table<const N: usize>(
    scratch: &Scratch,
    query: &str,
    measures: [&str; N],
    flags: &str,
) -> Vec<[Option<f64>; N]> {
    let run = run_table(scratch, query, &measures, &format!("{flags} --json"));
    let rows = run.succeeds().json().into_iter();
    Vec::from_iter(rows.map(|row| measures.map(|it| row[it].as_f64())))
}

pub fn objects(layout: &Value) -> &[Value] {
    layout["objects"].as_array().unwrap()
}

fn records(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new();
    let records = reader.has_headers(false).from_reader(text.as_bytes());
    let cells = |it: csv::StringRecord| it.iter().map(str::to_owned).collect();
    Vec::from_iter(records.into_records().map(|it| cells(it.unwrap())))
}

#[test]
fn a_ranking_is_a_sort_of_the_table() {
    let scratch = Scratch::new();
    for (query, measure) in [
        ("LB2 gate > 1", "time"),
        ("LB4", "total carry dist + 0.5 * hole carry dist"),
        ("LB1 & LB3", "LB1 time + LB3 max carry dist"),
        ("LB1", "LB time"),
    ] {
        let csv = run_table(&scratch, query, &[measure], "--count 300").succeeds();
        let mut rows = records(&csv.stdout);
        assert_eq!(rows.remove(0), ["seed", measure]);
        let valued = rows.iter().filter(|row| !row[1].is_empty());
        let mut sorted = Vec::from_iter(valued.map(|it| (&*it[0], it[1].parse().unwrap())));
        sorted.sort_by(|a, b| f64::total_cmp(&a.1, &b.1));
        let mut best = arguments("search", query, "--count 300 --limit 40 --json --best");
        best.push(measure);
        let ranked = scratch.run(&best).succeeds().json();
        let seeds = Vec::from_iter(ranked.iter().map(|it| it["seed"].as_str().unwrap()));
        assert_eq!(seeds, Vec::from_iter(sorted[..40].iter().map(|it| it.0)));
    }
}

#[test]
fn a_table_has_a_row_for_each_match_and_no_value_is_an_empty_cell() {
    let scratch = Scratch::new();
    let found = cave(&scratch, "search", LOST_PIECE, "--count 200 --limit 0").stdout;
    let measures = ["total carry dist", "treasure"];
    let csv = run_table(&scratch, LOST_PIECE, &measures, "--count 200 --threads 3");
    let rows: String = found.lines().map(|seed| format!("{seed},,2\n")).collect();
    let expected = format!("seed,total carry dist,treasure\n{rows}");
    assert_eq!(csv.succeeds().stdout, expected);
}

#[test]
fn a_table_of_objects_says_what_the_layouts_do() {
    let scratch = Scratch::new();
    let layouts = cave(&scratch, "generate", "LB3", "--sample 9 --paths --json").json();
    let rows = cave(&scratch, "table", "LB3", "--sample 9 --objects --json").json();
    let expected = layouts
        .iter()
        .flat_map(|layout| (objects(layout).iter()).map(|object| (&layout["seed"], object)));
    assert_eq!(rows.len(), expected.clone().count());
    for (row, (seed, object)) in rows.iter().zip(expected) {
        assert_eq!(&row["seed"], seed);
        for key in ["kind", "name", "carrying", "x", "y", "z", "unit"] {
            assert_eq!(row[key], object[key], "{key} of {row}");
        }
        assert_eq!(row["carry_dist"], object["route"]["length"]);
        assert_eq!(row["wet"], object["route"]["wet"]);
    }
    assert!(rows.iter().any(|row| row["wet"] == true));
}

#[test]
fn a_name_in_a_table_stays_text() {
    let scratch = Scratch::new();
    let cave_text = "_eof 1 f005 4 3 f008 -1 burrow_toy.txt f003 4 1 _eof 0 1 =SUM(1,2) 10 0";
    scratch.write("odd.txt", cave_text);
    let csv = cave(&scratch, "table", "odd.txt:1", "--objects --count 1").succeeds();
    assert_eq!(records(&csv.stdout).pop().unwrap()[3], "'=SUM(1,2)");
}

#[test]
fn a_table_replaces_only_a_table_and_only_once_it_is_whole() {
    let scratch = Scratch::new();
    scratch.ok("cave table LB1 --count 2 -o out.csv");
    scratch.ok("cave table LB1 --count 1 -o out.csv");
    assert_eq!(scratch.read("out.csv"), b"seed\n0x00000000\n");
    scratch.refuses("cave table LB1 --measure nonsense -o out.csv");
    scratch.refuses("cave table LB1 --measure unit --objects -o out.csv");
    scratch.write("notes.txt", "mine");
    scratch
        .refuses("cave table LB1 -o notes.txt")
        .says(".csv")
        .says("--force");
    scratch.ok("cave table LB1 --count 1 -o notes.txt --force");
    assert_eq!(scratch.read("notes.txt"), scratch.read("out.csv"));
}

#[test]
fn the_shares_of_a_heat_map_are_those_of_the_layouts() {
    let scratch = Scratch::new();
    let layouts = cave(&scratch, "generate", "LB1", "--count 80 --json").json();
    let stats = cave(&scratch, "stats", "LB1", "--count 80 --map hole --json").json();
    let units = stats[0]["map"]["units"].as_array().unwrap();
    assert!(units.len() > 1);
    for unit in units {
        let has_hole = |layout: &&Value| {
            let hole = objects(layout).iter().find(|it| it["kind"] == "hole");
            let index = hole.unwrap()["unit"].as_u64().unwrap() as usize;
            layout["units"][index]["name"] == unit["name"]
        };
        let share = layouts.iter().filter(has_hole).count() as f64 / 80.0;
        assert_eq!(unit["share"], share, "{unit}");
    }
}
