//! `cave search`, `cave stats` and `rng`, and the options of `cave generate` that serve runners.

use serde_json::{Value, json};

use crate::harness::{Run, Scratch, test_data};

pub const LOST_PIECE: &str = "LB4 jigsaw_piece = 0";

/// Runs `cave COMMAND SUBJECT FLAGS`, with the flags split at spaces.
pub fn cave(scratch: &Scratch, command: &str, subject: &str, flags: &str) -> Run {
    scratch.run(&arguments(command, subject, flags))
}

pub fn arguments<'a>(command: &'a str, subject: &'a str, flags: &'a str) -> Vec<&'a str> {
    ["cave", command, subject]
        .into_iter()
        .chain(flags.split_whitespace())
        .collect()
}

/// The layouts of the first seeds, as `cave generate` gives them.
pub fn layouts(scratch: &Scratch, floor: &str, count: u32) -> Vec<Value> {
    let seeds: String = (0..count).map(|seed| format!(" {seed:x}")).collect();
    cave(scratch, "generate", floor, &format!("--json {seeds}"))
        .succeeds()
        .json()
}

pub fn count(layout: &Value, name: &str) -> usize {
    layout["objects"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|object| object["name"] == name)
        .count()
}

#[test]
fn search_and_stats_agree_with_the_layouts_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let layouts = layouts(&scratch, "LB4", 400);
    let lacking = layouts
        .iter()
        .filter(|layout| count(layout, "jigsaw_piece") == 0);
    let expected: Vec<_> = lacking
        .map(|layout| layout["seed"].as_str().unwrap())
        .collect();
    for flags in ["--count 400 --threads 1", "--seeds 0..190 --threads 5"] {
        let found = cave(
            &scratch,
            "search",
            LOST_PIECE,
            &format!("{flags} --limit 0"),
        )
        .succeeds();
        assert_eq!(found.stdout.lines().collect::<Vec<_>>(), expected);
        let stats = &cave(&scratch, "stats", LOST_PIECE, &format!("{flags} --json")).json()[0];
        assert_eq!(
            (&stats["tested"], &stats["matched"]),
            (&json!(400), &json!(expected.len()))
        );
    }
    let first = cave(&scratch, "search", LOST_PIECE, "").succeeds();
    assert_eq!(first.stdout.lines().collect::<Vec<_>>(), expected[..10]);
}

#[test]
fn no_match_fails_a_search_but_not_stats() {
    let scratch = Scratch::new();
    cave(&scratch, "search", "LB1 ship > 1", "--count 50")
        .exits(1)
        .says("No match in 50 seeds");
    cave(&scratch, "stats", "LB1 ship > 1", "--sample 50")
        .succeeds()
        .prints("0 of 50 seeds match: 0% (95% interval 0% to 7.135%)");
}

#[test]
fn a_wrong_name_is_underlined_with_suggestions() {
    cave(&Scratch::new(), "search", "LB4 jigsaw_peice = 0", "")
        .exits(2)
        .says("`jigsaw_piece`")
        .says("|     ^^^^^^^^^^^^\n");
}

#[test]
fn a_list_is_tried_in_its_own_order() {
    let list = "\u{FEFF}0x8000000A\r\n\r\n3\r\nA";
    let run =
        Scratch::new().run_with_input(&arguments("search", "LB1", "--stdin"), list.as_bytes());
    assert_eq!(
        run.succeeds().stdout,
        "0x0000000A\n0x00000003\n0x0000000A\n"
    );
}

#[test]
fn the_best_seeds_are_the_first_with_the_highest_count() {
    let scratch = Scratch::new();
    let mut layouts = layouts(&scratch, "LB1", 300);
    layouts.sort_by_key(|layout| std::cmp::Reverse(count(layout, "Kochappy")));
    let line = |layout: &Value| {
        format!(
            "{}\t{}\n",
            layout["seed"].as_str().unwrap(),
            count(layout, "Kochappy")
        )
    };
    let best = cave(
        &scratch,
        "search",
        "LB1",
        "--best kochappy --count 300 --limit 7 --threads 3",
    )
    .succeeds();
    assert_eq!(
        best.stdout,
        layouts[..7].iter().map(line).collect::<String>()
    );

    let stats = &cave(
        &scratch,
        "stats",
        "LB1",
        "--measure kochappy --count 300 --json",
    )
    .json()[0];
    for bar in stats["histogram"]["bars"].as_array().unwrap() {
        assert_eq!(
            bar["count"],
            layouts
                .iter()
                .filter(|layout| bar["from"] == count(layout, "Kochappy"))
                .count()
        );
    }
    let lowest = cave(
        &scratch,
        "search",
        "LB1",
        "--best kochappy --lowest --count 300 --json",
    )
    .json();
    assert_eq!(lowest[0], stats["histogram"]["lowest"]);
}

#[test]
fn a_search_along_the_sequence_gives_distances_that_rng_confirms() {
    let scratch = Scratch::new();
    let found = cave(
        &scratch,
        "search",
        LOST_PIECE,
        "--from 0x1234ABCD --steps 500 --limit 3",
    )
    .succeeds();
    assert_eq!(found.stdout.lines().count(), 3);
    for (seed, calls) in found
        .stdout
        .lines()
        .map(|line| line.split_once('\t').unwrap())
    {
        assert_eq!(
            scratch
                .run(&["rng", "1234ABCD", "--steps", calls])
                .stdout
                .trim(),
            seed
        );
        assert_eq!(
            scratch
                .run(&["rng", "1234ABCD", "--to", seed])
                .stdout
                .trim(),
            calls
        );
        scratch
            .run(&["rng", seed, "--steps", &format!("-{calls}")])
            .prints("0x1234ABCD");
    }
    // The C library's second value from state 0.
    assert_eq!(
        scratch.run(&["rng", "0", "--steps", "2", "--json"]).json()[0]["value"],
        21468
    );
}

#[test]
fn sweeps_draw_their_maps() {
    let scratch = Scratch::new();
    cave(
        &scratch,
        "search",
        "LB1",
        "--seeds A..C --maps found --map-format svg",
    )
    .succeeds();
    cave(
        &scratch,
        "stats",
        "LB1",
        "--count 50 --map hole -o heat.svg",
    )
    .succeeds();
    for file in [
        "found/LB-1-0x0000000A.svg",
        "found/LB-1-0x0000000B.svg",
        "heat.svg",
    ] {
        assert!(
            String::from_utf8(scratch.read(file))
                .unwrap()
                .contains("LB-1"),
            "{file}"
        );
    }
}

#[test]
fn a_collected_treasure_is_withheld_and_its_carrier_stays() {
    let scratch = Scratch::new();
    let plain = &cave(&scratch, "generate", "LB2", "1 --json").json()[0];
    let later = &cave(
        &scratch,
        "generate",
        "LB2",
        "1 --json --collected fishing_float,Snail_Shell",
    )
    .json()[0];
    let withheld: Vec<_> = later["withheld"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["name"])
        .collect();
    assert_eq!(withheld, ["fishing_float", "snail_shell"]);
    let mut expected = plain["objects"].as_array().unwrap().clone();
    expected.retain(|object| object["name"] != "snail_shell");
    expected
        .iter_mut()
        .for_each(|object| object["carrying"] = Value::Null);
    assert_eq!(later["objects"], json!(expected));
    cave(&scratch, "generate", "LB2", "1 --collected snail_shel")
        .exits(2)
        .says("`snail_shell`");
}

#[test]
fn a_bud_below_the_second_floor_only_needs_its_colour_met() {
    let scratch = Scratch::new();
    let buds = |flags| {
        count(
            &cave(&scratch, "generate", "LB3", &format!("1 --json {flags}")).json()[0],
            "WhitePom",
        )
    };
    assert_eq!(["--whites 20", "--unmet white"].map(buds), [1, 0]);
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn twenty_pikmin_keep_away_the_buds_of_their_home_caves() {
    let (scratch, game) = (Scratch::new(), test_data("pikmin2/vanilla"));
    let buds = |floor, name, flags: &str| {
        let mut arguments = arguments("generate", floor, flags);
        arguments.extend(["0", "--json", "--game", &game]);
        count(&scratch.run(&arguments).json()[0], name)
    };
    assert_eq!(
        [
            buds("EC2", "BlackPom", "--purples 19"),
            buds("EC2", "BlackPom", "--purples 20")
        ],
        [2, 0]
    );
    assert_eq!(
        [
            buds("WFG3", "WhitePom", "--unmet white"),
            buds("WFG3", "WhitePom", "--whites 20")
        ],
        [3, 0]
    );
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_published_odds_of_no_tower_lie_within_the_interval() {
    let game = test_data("pikmin2/vanilla");
    let stats = &Scratch::new()
        .run(&[
            "cave",
            "stats",
            "scx7 minihoudai < 2",
            "--json",
            "--game",
            &game,
        ])
        .json()[0];
    let [low, high] = [0, 1].map(|end| stats["interval"][end].as_f64().unwrap());
    assert!(
        (low..high).contains(&0.01302) && high - low < 0.002,
        "{stats}"
    );
}

#[test]
fn a_cave_of_one_floor_needs_no_number_in_a_query() {
    let scratch = Scratch::new();
    let stats = |query| cave(&scratch, "stats", query, "--count 20");
    let numbered = stats("VS1-1 onion = 2 & LB4 hole > 0 & VS1-1 hall > 9").succeeds();
    let bare = stats("Pond Duel onion = 2 & LB4 hole > 0 & vs_pond_duel hall > 9").succeeds();
    assert_eq!(bare.stdout, numbered.stdout);
    stats("LB hole gated").exits(2).says("is a whole cave");
}

#[test]
fn a_loose_cave_with_no_game_is_told_that_the_units_are_the_demos() {
    let scratch = Scratch::new();
    let own = "demo:user/Mukki/mapunits/caveinfo/lantern_burrow.txt";
    scratch
        .run(&[
            "set",
            own,
            "floors.0.unit_list=\"mine.txt\"",
            "-o",
            "my.txt",
        ])
        .succeeds();
    cave(&scratch, "generate", "my.txt:1", "1")
        .exits(2)
        .says("give your game with `--game`");
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn a_search_of_a_floor_past_the_limits_suggests_lifting_them() {
    let (scratch, game) = (Scratch::new(), test_data("pikmin2/colossal"));
    let search = |flags| {
        let args = arguments("search", "colossal room = 80", flags);
        scratch
            .run(&[args, vec!["--game", &game]].concat())
            .succeeds()
    };
    search("--count 1").says("add --lift-limits");
    assert!(!search("--count 1 --lift-limits").stderr.contains("limits"));
}
