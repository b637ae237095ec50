//! Measures that combine, and the flags that change them. Expected values come from whole layouts.

use serde_json::Value;

use crate::harness::Scratch;
use crate::sweeps::{arguments, cave, count, layouts};
use crate::tables::{objects, run_table, table};

#[track_caller]
pub fn assert_near(found: Option<f64>, expected: f64) {
    let is_near = found.is_some_and(|it| (it - expected).abs() < 0.02);
    assert!(is_near, "{found:?} is not {expected}");
}

pub fn routes(layout: &Value) -> Vec<&Value> {
    Vec::from_iter(objects(layout).iter().filter_map(|it| it.get("route")))
}

fn seeds_where(scratch: &Scratch, query: &str, flags: &str) -> Vec<String> {
    let found = cave(scratch, "search", query, &format!("--limit 0 {flags}"));
    assert!(found.status < Some(2), "{found:#?}");
    Vec::from_iter(found.stdout.lines().map(str::to_owned))
}

#[test]
fn sums_and_extremes_are_those_of_the_layouts() {
    let scratch = Scratch::new();
    let measures = [
        "max carry dist",
        "min treasure carry dist",
        "total carry dist - 2 * gate + 0.5 * Tadpole",
        "max treasure height",
    ];
    let rows = table(&scratch, "LB2", measures, "--count 60");
    let layouts = cave(&scratch, "generate", "LB2", "--count 60 --paths --json").json();
    assert_eq!(rows.len(), 60);
    for ([most, least, sum, height], layout) in rows.into_iter().zip(layouts) {
        let lengths = routes(&layout).into_iter();
        let lengths = lengths.map(|it| it["length"].as_f64().unwrap());
        assert_near(least, lengths.clone().fold(f64::MAX, f64::min));
        if lengths.len() < 3 {
            assert_eq!([most, sum, height], [None; 3]);
            continue;
        }
        assert_near(most, lengths.clone().fold(0.0, f64::max));
        let [gates, wogpoles] = ["gate", "Tadpole"].map(|it| count(&layout, it) as f64);
        assert_near(sum, lengths.sum::<f64>() - 2.0 * gates + 0.5 * wogpoles);
        let treasures = objects(&layout).iter().filter(|it| it["route"].is_object());
        let heights = treasures.map(|it| it["y"].as_f64().unwrap());
        assert_near(height, heights.fold(f64::MIN, f64::max));
    }
}

#[test]
fn a_cave_sums_its_floors() {
    let scratch = Scratch::new();
    let measures = ["LB gate", "LB time", "LB1 time + LB2 time", "LB3 time"];
    let rows = table(&scratch, "LB1", measures, "--count 20");
    let rest = table(&scratch, "LB4", ["time", "LB5 time"], "--count 20");
    let floors = [1, 2, 3, 4, 5].map(|it| layouts(&scratch, &format!("LB{it}"), 20));
    for (seed, ([gates, all, first, third], rest)) in rows.into_iter().zip(rest).enumerate() {
        let expected: usize = floors.iter().map(|it| count(&it[seed], "gate")).sum();
        assert_eq!(gates, Some(expected as f64));
        let parts = [first, third, rest[0], rest[1]].map(Option::unwrap);
        assert_near(all, parts.iter().sum());
    }
}

#[test]
fn a_caves_extreme_is_that_of_all_its_floors() {
    let scratch = Scratch::new();
    let cave = ["2 * CH1 max carry dist - 0 * hall", "CH1 min carry dist"];
    let [first, second] = ["CH1-1", "CH1-2"].map(|it| {
        table(
            &scratch,
            it,
            ["max carry dist", "min carry dist"],
            "--count 30",
        )
    });
    let rows = table(&scratch, "CH1-1", cave, "--count 30");
    for (row, (first, second)) in rows.iter().zip(first.iter().zip(&second)) {
        assert_eq!(row[0], first[0].zip(second[0]).map(|(a, b)| 2.0 * a.max(b)));
        assert_eq!(row[1], first[1].zip(second[1]).map(|(a, b)| a.min(b)));
    }
    assert!(rows.iter().any(|row| row[0].is_some()));
}

#[test]
fn a_ranking_goes_by_the_costs_of_a_sum_wherever_they_stand() {
    let scratch = Scratch::new();
    let best = |sum: &str, flags: &str| {
        let search = arguments("search", "LB2", "--count 100 --limit 1 --best");
        scratch.run(&Vec::from_iter(
            search
                .into_iter()
                .chain([sum])
                .chain(flags.split_whitespace()),
        ))
    };
    for (sum, order) in [
        ("time + 20 * gate", "--lowest"),
        ("20 * gate + time", "--lowest"),
        ("-1 * time", "--highest"),
        ("treasure value - 2 * time", "--highest"),
        ("hall - gate", "--highest"),
    ] {
        assert_eq!(
            best(sum, "").succeeds().stdout,
            best(sum, order).stdout,
            "{sum}"
        );
    }
    best("time - LB3 time", "")
        .exits(2)
        .says("--lowest or --highest");
    best("time - LB3 time", "--lowest").succeeds();
    for slip in [
        "2 time",
        "time * 2",
        "hole carry dist * 2",
        "time + 5",
        "time - 5",
    ] {
        best(slip, "").exits(2).says("`2 * time`");
    }
}

#[test]
fn a_factor_does_not_change_which_of_several_distances_may_pass() {
    let scratch = Scratch::new();
    let seeds = |query| seeds_where(&scratch, query, "--count 100");
    let plain = seeds("LB2 treasure carry dist > 2000");
    assert_eq!(seeds("LB2 2 * treasure carry dist > 4000"), plain);
    assert_eq!(seeds("LB2 -1 * treasure carry dist < -2000"), plain);
    assert_ne!(seeds("LB2 min carry dist > 2000"), plain);
}

#[test]
fn a_sum_can_be_compared() {
    let (scratch, sum) = (Scratch::new(), "LB1 time + 2 * LB3 hall");
    let csv = run_table(&scratch, "LB1", &[sum], "--count 100").succeeds();
    let rows = csv.stdout.lines().filter_map(|it| it.split_once(','));
    let below = rows.filter(|(_, value)| value.parse().is_ok_and(|it: f64| it < 75.0));
    let expected = Vec::from_iter(below.map(|(seed, _)| seed));
    assert!((5..95).contains(&expected.len()), "{}", expected.len());
    let found = seeds_where(&scratch, &format!("{sum} < 75"), "--count 100");
    assert_eq!(found, expected);
}

#[test]
fn wet_and_gated_follow_the_routes_of_whoever_carries() {
    let (scratch, mut answers) = (Scratch::new(), Vec::new());
    for carriers in ["", "--swimmers", "--gates-down"] {
        let flags = format!("--count 300 {carriers}");
        let layouts = cave(
            &scratch,
            "generate",
            "LB2",
            &format!("{flags} --paths --json"),
        )
        .json();
        let answer = ["wet", "gated"].map(|word| {
            let has = |it: &&Value| routes(it).iter().any(|route| route[word] == true);
            let seeds = layouts.iter().filter(has).map(|it| it["seed"].as_str());
            let found = seeds_where(&scratch, &format!("LB2 treasure {word}"), &flags);
            assert_eq!(found, Vec::from_iter(seeds.flatten()), "{word} {carriers}");
            found
        });
        assert!(!answers.contains(&answer), "{carriers} changes nothing");
        answers.push(answer);
    }
}

#[test]
fn what_a_saved_game_withholds_is_not_searched_for() {
    let scratch = Scratch::new();
    let measures = ["BluePom", "treasure value", "total carry dist"];
    let flags = "--count 30 --unmet blue --collected fishing_float,snail_shell";
    let packet = table(&scratch, "LB2", ["seed_packet carry dist"], "--count 30");
    let rows = table(&scratch, "LB2", measures, flags);
    for ([buds, value, total], [expected]) in rows.into_iter().zip(packet) {
        assert_eq!([buds, value, total], [Some(0.0), Some(80.0), expected]);
    }
    assert_eq!(seeds_where(&scratch, "LB2 Frog = 1", flags).len(), 30);
    assert!(seeds_where(&scratch, "LB2 treasure missing", flags).is_empty());
    let slip = cave(&scratch, "search", "LB2", "--collected snail_shel");
    slip.exits(2).says("snail_shell");
}

#[test]
fn a_checkpoint_fits_only_the_conditions_that_it_was_made_under() {
    let scratch = Scratch::new();
    let stats = |flags: &str| {
        let flags = format!("--count 20 --measure time --checkpoint saved {flags}");
        cave(&scratch, "stats", "LB2", &flags)
    };
    scratch.write("mine.toml", "goal = 'treasures'");
    let first = stats("--run mine.toml").succeeds();
    let saved = scratch.read("saved");
    for other in ["--swimmers", "--gates-down", "--collected snail_shell"] {
        stats(&format!("--run mine.toml {other}")).exits(2);
    }
    stats("").exits(2).says("the run `mine.toml`");
    scratch.write("mine.toml", "goal = 'treasures'\nwalk_speed = 185");
    stats("--run mine.toml").exits(2);
    assert_eq!(scratch.read("saved"), saved);
    scratch.write(
        "mine.toml",
        "# A comment changes nothing.\ngoal = 'treasures'",
    );
    assert_eq!(stats("--run mine.toml").succeeds().stdout, first.stdout);
}

#[test]
fn routes_without_collision_say_so() {
    let scratch = Scratch::with_caves();
    let stats = || cave(&scratch, "stats", "LB1 hole wet", "--count 1 --game game").succeeds();
    assert_eq!(stats().stderr, "");
    let unit = "game/files/user/Mukki/mapunits/arc/room_porch_tsuchi";
    scratch.ok(&format!("extract {unit}/texts.szs -o {unit}/texts.d"));
    for file in ["texts.szs", "texts.d/grid.bin"] {
        std::fs::remove_file(scratch.path(&format!("{unit}/{file}"))).unwrap();
    }
    stats().says("no readable grid.bin for `room_porch_tsuchi`");
}
