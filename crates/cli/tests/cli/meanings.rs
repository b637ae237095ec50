//! The plain question gets the right answer. Expected values come from whole layouts and from the audit.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::{Run, Scratch, test_data};
use crate::recognising::gzip;
use crate::sweeps::{arguments, cave, count, layouts};

/// A floor so large that some of its seeds overfill the game's list of doors.
pub const BIG: &str =
    "_eof 1 f005 4 32 f006 4 0.3 f008 -1 burrow_toy.txt f002 4 1 _eof 1 Hiba 10 5 0 0";
/// A floor that asks for a Pellet Posy, which story mode never places.
pub const POSY: &str =
    "_eof 1 f005 4 3 f008 -1 burrow_toy.txt f002 4 3 _eof 2 Kochappy 10 0 Pelplant 10 0 0 0";

/// A folder `game` that has the demo's caves and units, and nothing else.
pub fn with_only_caves() -> Scratch {
    let scratch = Scratch::new();
    scratch
        .run(&[
            "extract",
            "demo:user/Mukki",
            "--whole",
            "-o",
            "game/user/Mukki",
        ])
        .succeeds();
    scratch
}

fn seeds<'a>(lines: impl IntoIterator<Item = &'a Value>) -> BTreeSet<String> {
    let seed = |line: &Value| line["seed"].as_str().unwrap().to_owned();
    lines.into_iter().map(seed).collect()
}

/// The matches among the first 200 seeds.
fn matches(scratch: &Scratch, query: &str) -> BTreeSet<String> {
    let run = cave(scratch, "search", query, "--count 200 --limit 0 --json");
    assert!(run.status < Some(2), "{run:#?}");
    seeds(&run.json())
}

fn treasures(layout: &Value) -> usize {
    let objects = layout["objects"].as_array().unwrap().iter();
    objects
        .filter(|it| it["kind"] == "treasure" || it["carrying"].is_string())
        .count()
}

fn retail(command: &str, subject: &str, flags: &str) -> Run {
    let game = test_data("pikmin2-retail");
    Scratch::new().run(&[arguments(command, subject, flags), vec!["--game", &game]].concat())
}

#[test]
fn only_a_layout_with_all_its_treasure_has_a_total() {
    let scratch = Scratch::new();
    // The second floor's last treasure is filler.
    for floor in ["LB4", "CH1-1"] {
        let layouts = layouts(&scratch, floor, 200);
        let all = layouts.iter().map(treasures).max().unwrap();
        let whole = seeds(layouts.iter().filter(|it| treasures(it) == all));
        assert!(whole.len() < 200, "{floor}");
        let flags = ["--count", "200", "--limit", "200", "--json"];
        let best = ["cave", "search", floor, "--best", "total carry dist"];
        let ranked = scratch.run(&[best, flags].concat()).succeeds().json();
        assert_eq!(seeds(&ranked), whole, "{floor}");
        let query = format!("{floor} total carry dist >= 0");
        assert_eq!(matches(&scratch, &query), whole, "{floor}");
    }
    assert_eq!(
        matches(&scratch, "LB4 jigsaw_piece total carry dist >= 0"),
        matches(&scratch, "LB4 jigsaw_piece = 1")
    );
}

#[test]
fn a_treasures_name_finds_it_carried() {
    let scratch = Scratch::new();
    assert!(matches(&scratch, "LB2 fishing_float = 0").is_empty());
    for clause in [
        "X carry dist < 1500",
        "X straight dist ship < 900",
        "X gated",
        "X not gated",
        "room + X + hole",
    ] {
        let [bare, english, by_carrier] = ["fishing_float", "Unsinkable Optimist", "Frog"]
            .map(|name| matches(&scratch, &format!("LB2 {}", clause.replace('X', name))));
        assert!((1..200).contains(&bare.len()), "{clause}");
        assert_eq!((&bare, &english), (&by_carrier, &by_carrier), "{clause}");
    }
}

#[test]
fn what_is_absent_is_neither_gated_nor_not_gated() {
    let scratch = Scratch::new();
    let found = |clause| matches(&scratch, &format!("LB4 {clause}"));
    let (absent, free) = (found("jigsaw_piece = 0"), found("jigsaw_piece not gated"));
    assert!(!absent.is_empty() && !free.is_empty() && absent.is_disjoint(&free));
    assert_eq!(found("not jigsaw_piece gated"), &absent | &free);
    assert_eq!(found("jigsaw_piece !gated"), free);
    assert!(absent.is_disjoint(&found("treasure not gated")));
}

#[test]
fn what_has_no_way_home_is_not_not_gated() {
    let scratch = Scratch::new();
    scratch.write(
        "mod/user/Mukki/mapunits/arc/room_rug_toy/texts.d/route.txt",
        format!(
            "16 {}",
            (0..16)
                .map(|index| format!("{{ {index} 1 {index} {index} 0 0 10 }} "))
                .collect::<String>()
        ),
    );
    let found = |query| {
        seeds(
            &cave(
                &scratch,
                "search",
                query,
                "--count 200 --limit 0 --json --mod mod",
            )
            .json(),
        )
    };
    let stranded = found("LB4 not hole carry dist >= 0");
    assert!(!stranded.is_empty());
    assert!(stranded.is_disjoint(&found("LB4 hole not gated")));
    assert!(!stranded.is_disjoint(&found("LB4 not hole gated")));
}

#[test]
fn over_several_floors_a_measure_must_name_one() {
    let scratch = Scratch::new();
    assert_eq!(matches(&scratch, "lb1 & lb2").len(), 200);
    assert_eq!(
        matches(&scratch, "lb1 & (lb2) & lb3 hall > 12"),
        matches(&scratch, "lb3 hall > 12")
    );
    for (command, flags) in [
        ("search", "--best hall"),
        ("stats", "--measure hall"),
        ("stats", "-o heat.svg --map hall"),
    ] {
        cave(&scratch, command, "lb1 & lb2", flags)
            .exits(2)
            .says("`LB-1 hall` or `LB-2 hall`");
    }
    let best = |query, measure| {
        let run = scratch.run(&["cave", "search", query, "--best", measure, "--count", "50"]);
        run.succeeds().stdout
    };
    assert_eq!(best("lb1 & lb2", "lb2 hall"), best("lb2", "hall"));
}

#[test]
fn an_entry_that_is_never_placed_is_always_missing() {
    let scratch = Scratch::new();
    let unplaceable = POSY.replace("Pelplant 10 0", "Kochappy 10 2");
    for (text, name) in [(POSY, "Pelplant"), (&unplaceable, "Kochappy")] {
        scratch.write("cave.txt", text);
        let audit = cave(&scratch, "audit", "cave.txt:1", "--count 200 --json").json();
        assert_eq!(audit[0]["findings"][0]["count"], 200);
        for clause in ["missing", "enemy missing", &format!("{name} missing")] {
            let found = matches(&scratch, &format!("cave.txt:1 {clause}"));
            assert_eq!(found.len(), 200, "{clause}");
        }
    }
}

/// Holds `NAME missing` to each shortage that an audit finds, and says how many there were.
fn assert_missing_agrees(run: impl Fn(&str, &str, &str) -> Run, cave: &str) -> usize {
    let audit = run("audit", cave, "--count 200 --json").succeeds().json();
    let findings = audit[0]["findings"].as_array().unwrap().iter();
    let is_shortage = |it: &&Value| {
        it["kind"].as_str().unwrap().starts_with("missing-") && it["severity"] != "note"
    };
    let agrees = |finding: &&Value| {
        let [floor, name] = ["sublevel", "name"].map(|key| finding[key].as_str().unwrap());
        let query = format!("{floor} {name} missing");
        let stats = run("stats", &query, "--count 200 --json").json();
        assert_eq!(stats[0]["matched"], finding["count"], "{query}");
    };
    findings.filter(is_shortage).inspect(agrees).count()
}

#[test]
fn missing_counts_what_the_audit_does() {
    let scratch = Scratch::new();
    for name in ["LB4", "CH1-1", "VS1-1"] {
        let run =
            |command: &str, subject: &str, flags: &str| cave(&scratch, command, subject, flags);
        assert!(assert_missing_agrees(run, name) > 0, "{name}");
    }
}

#[test]
fn a_value_needs_the_treasure_table() {
    let scratch = with_only_caves();
    let stats = |query| cave(&scratch, "stats", query, "--game game --count 5");
    stats("lantern_burrow:2 treasure > 0").succeeds();
    stats("lantern_burrow:2 treasure value > 0")
        .exits(2)
        .says("no treasure table");
    let cut_off = b"Yaz0\0\0\x10\0\0\0\0\0\0\0\0\0\xFFRARC";
    scratch.write("game/user/Abe/Pellet/us/pelletlist_us.szs", cut_off);
    stats("lantern_burrow:2 treasure value > 0")
        .exits(2)
        .says("treasure table is damaged");
}

fn demo_file(scratch: &Scratch, path: &str) -> Vec<u8> {
    let path = format!("demo:{path}");
    let extract = ["extract", &path, "--whole", "-o", "extracted"];
    scratch.run(&extract).succeeds();
    scratch.read("extracted")
}

#[test]
fn the_audit_counts_every_entry_of_a_name() {
    let scratch = Scratch::new();
    let with = |entries| POSY.replace("2 Kochappy 10 0 Pelplant 10 0", entries);
    let run = |command: &str, subject: &str, flags: &str| cave(&scratch, command, subject, flags);
    // No floor has room for so many plants.
    scratch.write("cave.txt", with("2 Kochappy 10 0 Kochappy 90 6"));
    assert_eq!(assert_missing_agrees(run, "cave.txt:1"), 1);
    assert_eq!(matches(&scratch, "cave.txt:1 missing").len(), 200);
    run("audit", "cave.txt:1", "--count 1 --checkpoint saved").succeeds();
    assert!(String::from_utf8_lossy(&scratch.read("saved")).contains("namesakes"));

    // The Onions' groups come from the second entry.
    let stage = with("2 UjiA 20 0 UjiA 0 0").replace("burrow_toy.txt", &battle_units(&scratch));
    scratch.write("vs_new.txt", stage);
    assert!(matches(&scratch, "vs_new.txt:1 UjiA missing").len() < 200);
    assert_missing_agrees(run, "vs_new.txt:1");
}

fn battle_units(scratch: &Scratch) -> String {
    let file = demo_file(scratch, "user/Mukki/mapunits/caveinfo/vs_pond_duel.txt");
    let text = String::from_utf8_lossy(&file);
    let mut words = text
        .split_whitespace()
        .skip_while(|it| !it.contains("f008"));
    words.nth(2).unwrap().to_owned()
}

#[test]
fn only_a_floor_with_a_negative_count_depends_on_its_correction() {
    let scratch = Scratch::new();
    scratch.write("minus.txt", POSY.replace("Pelplant 10", "Kochappy -10"));
    let cases = [
        ("stats", "minus.txt:1", true),
        ("search", "lb1 & minus.txt:1", true),
        ("audit", "minus.txt:1", true),
        ("stats", "lb1", false),
        ("audit", "lb1", false),
    ];
    for (index, (command, subject, depends)) in cases.into_iter().enumerate() {
        let flags = format!("--count 2 --checkpoint {index}.jsonl");
        cave(&scratch, command, subject, &flags).succeeds();
        let saved = String::from_utf8(scratch.read(&format!("{index}.jsonl"))).unwrap();
        assert_eq!(saved.contains("negative-counts"), depends, "{subject}");
    }
}

#[test]
fn a_loose_copy_takes_its_caves_mode_under_any_name_or_wrapper() {
    let scratch = Scratch::new();
    let original = demo_file(&scratch, "user/Mukki/mapunits/caveinfo/vs_pond_duel.txt");
    let objects = |floor: &str| {
        let run = cave(&scratch, "generate", floor, "1 --json").succeeds();
        assert!(!run.stderr.contains("guess"), "{run:#?}");
        run.json()[0]["objects"].clone()
    };
    for (name, bytes) in [
        ("mine.txt", original.clone()),
        ("noted.txt", [b"# mine\r\n", &original[..]].concat()),
        ("packed.txt.gz", gzip(&original)),
    ] {
        scratch.write(name, bytes);
        assert_eq!(objects(&format!("{name}:1")), objects("VS1-1"), "{name}");
    }
    scratch.write("ch_mine.txt", &original);
    cave(&scratch, "info", "ch_mine.txt:1", "").says("guessed to be challenge");
}

#[test]
fn a_retail_battle_stage_is_known_without_its_list() {
    let scratch = with_only_caves();
    let caves = "game/user/Mukki/mapunits/caveinfo";
    std::fs::remove_file(scratch.path(&format!("{caves}/lantern_burrow.txt"))).unwrap();
    let stage = scratch.read(&format!("{caves}/vs_pond_duel.txt"));
    for (name, is_guessed) in [("vs_1_otegaru", false), ("vs_2_mine", true)] {
        scratch.write(&format!("{caves}/{name}.txt"), &stage);
        let run = scratch.run(&["export", "game", &format!("{name}:1"), "-o", "floor.glb"]);
        let said = run.succeeds().stderr;
        assert_eq!(
            said.contains("warning: no stage list"),
            is_guessed,
            "{said}"
        );
        assert_eq!(said.contains("guess"), is_guessed, "{said}");
    }
}

#[test]
fn a_map_counts_enemies_as_a_query_does() {
    let scratch = Scratch::new();
    let layout = &layouts(&scratch, "CH1-1", 1)[0];
    assert!(count(layout, "GasHiba") > 0);
    let flags = "--best enemy --count 1 --json";
    let enemies = cave(&scratch, "search", "CH1-1", flags).json()[0]["value"].as_f64();
    cave(&scratch, "generate", "CH1-1", "0 -o map.svg").succeeds();
    let map = String::from_utf8(scratch.read("map.svg")).unwrap();
    assert!(map.contains(&format!("· {} enemies", enemies.unwrap())));
}

#[test]
fn only_a_fair_sample_of_a_real_question_has_an_interval() {
    let scratch = Scratch::new();
    let has_interval = |query, flags: &str| {
        let [text, json] = ["", "--json"].map(|more| {
            let flags = format!("{flags} {more}");
            (scratch.run_with_input(&arguments("stats", query, &flags), b"1\n2\n")).succeeds()
        });
        let has_one = json.json()[0]["interval"].is_array();
        assert_eq!(text.stdout.contains("interval"), has_one);
        has_one
    };
    for flags in ["--sample 20", "--sample 20 --shard 1/2"] {
        assert!(has_interval("LB1 ship = 1", flags));
        assert!(!has_interval("LB1", flags) && !has_interval("LB1 & (LB2)", flags));
    }
    for flags in [
        "--count 20",
        "--seeds 5..25",
        "--from 1 --steps 20",
        "--stdin",
    ] {
        assert!(!has_interval("LB1 ship = 1", flags), "{flags}");
    }
}

#[test]
fn every_command_says_when_it_has_guessed_the_mode() {
    let scratch = Scratch::new();
    scratch.write("mod/user/Mukki/mapunits/caveinfo/ch_new.txt", POSY);
    scratch.write("ch_new.txt", POSY);
    for floor in ["ch_new:1", "ch_new.txt:1"] {
        for (command, flags) in [
            ("info", ""),
            ("generate", "1 -o map.svg"),
            ("search", "--count 1"),
            ("stats", "--count 1"),
            ("audit", "--count 1"),
        ] {
            let run = |floor, more| {
                cave(
                    &scratch,
                    command,
                    floor,
                    &format!("{flags} --mod mod {more}"),
                )
                .succeeds()
            };
            for sure in [run(floor, "--mode challenge"), run("CH1-1", "")] {
                assert!(!sure.stderr.contains("guess"), "{sure:#?}");
            }
            run(floor, "").says("its mode is guessed to be challenge");
        }
        let map = String::from_utf8(scratch.read("map.svg")).unwrap();
        assert!(map.contains("Challenge mode (guessed)"));
    }
    let caves = scratch
        .run(&["cave", "list", "--all", "--mod", "mod", "--json"])
        .json();
    let guessed: Vec<_> = caves
        .iter()
        .filter(|it| it["mode_guessed"] == true)
        .collect();
    assert_eq!(
        (guessed.len(), &guessed[0]["file"]),
        (1, &json!("ch_new.txt"))
    );
}

/// The demo with `big.txt`, and the whole layouts of that floor's first 200 seeds.
fn big_floor() -> (Scratch, Vec<Value>) {
    let scratch = Scratch::new();
    scratch.write("big.txt", BIG);
    let layouts = layouts(&scratch, "big.txt:1", 200);
    (scratch, layouts)
}

fn warnings(line: &Value) -> &[Value] {
    line["warnings"].as_array().map_or(&[], Vec::as_slice)
}

#[test]
fn a_seed_past_the_games_limits_is_marked_and_can_be_asked_for() {
    let (scratch, layouts) = big_floor();
    let found = cave(
        &scratch,
        "search",
        "big.txt:1 room > 0",
        "--count 200 --limit 0 --json",
    )
    .json();
    assert!(found.iter().map(warnings).eq(layouts.iter().map(warnings)));
    let marked = layouts.iter().filter(|it| !warnings(it).is_empty());
    let crashing = seeds(
        marked
            .clone()
            .filter(|it| it["warnings"].to_string().contains("and crashes")),
    );
    assert!((1..marked.clone().count()).contains(&crashing.len()));
    assert_eq!(matches(&scratch, "big.txt:1 crashes"), crashing);
    assert_eq!(matches(&scratch, "big.txt:1 misbehaves"), seeds(marked));
    assert_eq!(
        matches(&scratch, "big.txt:1 not crashes").len(),
        200 - crashing.len()
    );

    let lines = cave(&scratch, "search", "lb1 & big.txt:1", "--seeds C0..C2")
        .prints("0x000000C0\n0x000000C1\twarning: big.txt:1: 294 doors");
    let piped = scratch.run_with_input(
        &arguments("search", "LB1", "--stdin"),
        lines.stdout.as_bytes(),
    );
    assert_eq!(piped.stdout, "0x000000C0\n0x000000C1\n");
    cave(
        &scratch,
        "search",
        "big.txt:1 crashes",
        "--seeds C0..C2 --lift-limits",
    )
    .exits(1);
}

#[test]
fn a_ranking_leaves_out_such_seeds_unless_they_are_asked_for() {
    let (scratch, mut layouts) = big_floor();
    let halls = |layout: &Value| {
        let units = layout["units"].as_array().unwrap().iter();
        units
            .filter(|unit| unit["name"].as_str().unwrap().starts_with("way"))
            .count()
    };
    layouts.sort_by_key(|layout| std::cmp::Reverse(halls(layout)));
    let row = |line: &Value| (line["seed"].clone(), warnings(line).to_vec());
    let best = |query, more: &str| {
        let flags = format!("--best hall --count 200 --json {more}");
        cave(&scratch, "search", query, &flags).succeeds()
    };
    let rows = |run: Run| run.json().iter().map(row).collect::<Vec<_>>();
    let (sound, marked): (Vec<_>, Vec<_>) =
        (layouts.iter().map(row)).partition(|it| it.1.is_empty());
    let top: Vec<_> = layouts[..10].iter().map(row).collect();
    let left_out = top.iter().filter(|it| !it.1.is_empty()).count();
    let message = format!("Left out {left_out} seeds");
    for threads in ["--threads 1", "--threads 5"] {
        assert_eq!(rows(best("big.txt:1", threads).says(&message)), sound[..10]);
    }
    for shard in 1..=3 {
        best(
            "big.txt:1",
            &format!("--shard {shard}/3 --checkpoint parts/{shard}"),
        );
    }
    let merged = cave(&scratch, "merge", "parts", "--json").says(&message);
    assert_eq!(rows(merged), sound[..10]);
    assert_eq!(rows(best("big.txt:1", "--include-crashes")), top);
    assert_eq!(rows(best("big.txt:1 misbehaves", "--limit 200")), marked);
    assert_eq!(rows(best("big.txt:1 not crashes", "")), sound[..10]);
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_best_seeds_of_gk3_have_both_treasures() {
    let game = test_data("pikmin2-retail");
    let best = ["cave", "search", "gk3", "--best", "total carry dist"];
    let flags = ["--count", "20000", "--json", "--game", &game];
    let best = seeds(&Scratch::new().run(&[best, flags].concat()).json());
    assert_eq!(best.len(), 10);
    for seed in best {
        let layout = &retail("generate", "gk3", &format!("{seed} --json")).json()[0];
        assert_eq!((count(layout, "castanets"), treasures(layout)), (1, 2));
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_known_crash_of_ch12_2_is_found_marked_and_not_ranked() {
    let around = "--seeds 0341BD00..0341BE00";
    let best = retail("search", "ch12-2", &format!("{around} --best hall")).says("Left out 1 seed");
    assert!(best.stdout.lines().count() == 10 && !best.stdout.contains("0x0341BD7A"));
    let crashes = retail("search", "ch12-2 crashes", around).stdout;
    assert!(crashes.starts_with("0x0341BD7A\twarning: 286 doors") && crashes.lines().count() == 1);
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn retail_floors_answer_as_their_layouts_and_audits_do() {
    retail("stats", "sh6 bey_goma = 0", "--count 500").prints("\n0 of 500");
    retail("search", "sh1 & sh2", "--count 1").succeeds();
    let caves = ["SCx", "FC", "GK", "CoS", "CoC", "HoH", "SR", "CH8", "CH21"];
    assert!(
        caves
            .iter()
            .map(|it| assert_missing_agrees(retail, it))
            .sum::<usize>()
            > 10
    );
}
