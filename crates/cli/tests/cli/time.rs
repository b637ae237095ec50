//! `time`, runs and luck. Expected times are worked out here, by the formulas in `docs/time.md`.

use serde_json::{Value, json};

use crate::harness::{Scratch, test_data};
use crate::measures::{assert_near, routes};
use crate::sweeps::{arguments, cave};
use crate::tables::table;

/// A floor with nothing but a button, which weighs 3, has room for 6 and is worth 40 Pokos.
const BUTTON: &str = "_eof 1 f005 4 3 f008 -1 burrow_toy.txt f003 4 1 _eof 0 1 button 10 0";
const TEN_REDS: &str = "squad = { red = 10 }\ngrowth = 'leaf'\nwalk_speed = 100\n";
/// That of six leaves under the button.
const CARRY_SPEED: f64 = (220.0 + 180.0 * (1.0 + 6.0 - 3.0) / 6.0) / 8.5;

/// A layout of a loose floor, with the lengths of its treasure's route and its exit's.
struct Played {
    estimate: Value,
    route: Value,
    treasure: f64,
    exit: f64,
}

impl Played {
    fn part(&self, name: &str) -> Option<f64> {
        self.estimate["parts"][name].as_f64()
    }

    /// All that fetching the button takes, and then leaving.
    fn with_button(&self) -> f64 {
        self.treasure / 100.0 + 3.0 + self.treasure / CARRY_SPEED + 10.0 + self.exit / 200.0
    }
}

fn play(floor: &str, run: &str, flags: &str) -> Vec<Played> {
    let scratch = Scratch::new();
    scratch.write("floor.txt", floor);
    scratch.write("run.toml", format!("{TEN_REDS}{run}"));
    let flags = format!("--count 400 {flags}");
    let timed = format!("{flags} --run run.toml --time --paths --json");
    let layouts = cave(&scratch, "generate", "floor.txt:1", &timed).succeeds();
    let wading = flags.replace("--swimmers", "") + " --swimmers";
    let exits = table(&scratch, "floor.txt:1", ["exit carry dist"], &wading);
    let played = layouts.json().into_iter().zip(exits);
    let played = Vec::from_iter(played.filter_map(|(layout, [exit])| {
        let route = (*routes(&layout).first()?).clone();
        Some(Played {
            estimate: layout["time"]["estimate"].clone(),
            treasure: route["length"].as_f64()?,
            exit: exit?,
            route,
        })
    }));
    assert!(played.len() > 300);
    played
}

#[test]
fn a_lone_treasure_is_walked_to_carried_and_collected() {
    for it in play(BUTTON, "goal = 'treasures'", "") {
        assert_near(it.estimate["seconds"].as_f64(), it.with_button());
        assert_near(it.part("carrying"), 3.0 + it.treasure / CARRY_SPEED);
    }
}

#[test]
fn a_treasure_is_skipped_when_its_pokos_are_worth_less_than_its_time() {
    let mut skipped = 0;
    for it in play(BUTTON, "goal = 'pokos'\nper_poko = 1", "") {
        let without = 40.0 + it.exit / 100.0;
        let skips = it.estimate["skip"] == json!(["button"]);
        assert_eq!(skips, without < it.with_button());
        assert_near(
            it.estimate["seconds"].as_f64(),
            without.min(it.with_button()),
        );
        skipped += usize::from(skips);
    }
    assert!((30..370).contains(&skipped), "{skipped}");
    let needed = "goal = 'pokos'\nper_poko = 0\nneed = ['Four-Eyed Shield']";
    for it in play(BUTTON, needed, "") {
        assert_near(it.estimate["seconds"].as_f64(), it.with_button());
    }
    for it in play(BUTTON, "goal = 'treasures'\nleave = ['button']", "") {
        assert_near(it.estimate["seconds"].as_f64(), it.exit / 100.0);
    }
}

#[test]
fn a_gate_on_the_way_takes_the_whole_squad() {
    let floor = BUTTON.replace(
        "_eof 0 1 button 10 0",
        "f004 4 1 _eof 0 1 button 10 1 gate 1500 1",
    );
    let played = play(&floor, "goal = 'treasures'", "");
    let (gated, open): (Vec<_>, Vec<_>) = played.iter().partition(|it| it.route["gated"] == true);
    assert!(!gated.is_empty() && open.iter().any(|it| it.part("gates") == Some(0.0)));
    for it in gated {
        // Ten Reds do 150 damage.
        let gate = 3.0 + 2.0 * 1500.0 / 150.0;
        assert_near(it.estimate["seconds"].as_f64(), it.with_button() + gate);
    }
    for it in play(&floor, "goal = 'treasures'", "--gates-down") {
        assert_near(it.estimate["seconds"].as_f64(), it.with_button());
    }
}

#[test]
fn a_gate_is_broken_if_that_is_quicker_than_going_round_it() {
    let (mut broken, mut avoided) = (0, 0);
    for (life, gate) in [(1, 6.0), (3000, 43.0)] {
        let lists = format!("f004 4 1 _eof 0 1 button 10 1 gate {life} 1");
        let floor = BUTTON.replace("_eof 0 1 button 10 0", &lists);
        let floor = floor.replace("burrow_toy", "burrow_tsuchi");
        let [round, direct] = ["", "--gates-down"].map(|it| play(&floor, "goal = 'treasures'", it));
        for (round, direct) in round.iter().zip(&direct) {
            let is_avoidable = direct.route["gated"] == true && round.route["gated"] == false;
            if !is_avoidable {
                continue;
            }
            let is_broken = round.part("gates") != Some(0.0);
            let quicker = round.with_button().min(direct.with_button() + gate);
            assert_near(round.estimate["seconds"].as_f64(), quicker);
            *if is_broken { &mut broken } else { &mut avoided } += 1;
        }
    }
    assert!(broken > 0 && avoided > 0, "{broken} and {avoided}");
}

#[test]
fn a_treasures_carrier_is_fought_and_an_enemy_on_the_way_half_the_time() {
    let start = "_eof 1 f005 4 3 f008 -1 burrow_toy.txt f002 4 2 _eof 2";
    let floor = format!("{start} Chappy_button 10 1 Hiba 10 5 0 0");
    let run = "goal = 'treasures'\nenemies = { 'Red Bulborb' = 7, hiba = 4 }";
    let mut fights = Vec::new();
    for it in play(&floor, run, "") {
        let fight = it.part("enemies").unwrap();
        assert_near(it.estimate["seconds"].as_f64(), it.with_button() + fight);
        fights.push(fight);
    }
    fights.sort_by(f64::total_cmp);
    fights.dedup();
    assert_eq!(fights, [7.0, 9.0]);
}

#[test]
fn water_slows_only_a_squad_that_cannot_swim() {
    let floor = BUTTON.replace("burrow_toy", "burrow_tile");
    let run = "goal = 'treasures'\nout_of_water = 5\nthrough_water = 5";
    let played = play(&floor, run, "");
    assert!(played.iter().any(|it| it.route["wet"] == true));
    for it in played {
        let water = if it.route["wet"] == true { 5.0 } else { 0.0 };
        assert_near(it.estimate["seconds"].as_f64(), it.with_button() + water);
    }
    for it in play(&floor, run, "--swimmers") {
        assert_near(it.estimate["seconds"].as_f64(), it.with_button());
    }
}

#[test]
fn a_layout_that_lacks_a_treasure_is_never_the_better_for_it() {
    let scratch = Scratch::new();
    let rows = table(&scratch, "LB4", ["time", "jigsaw_piece"], "--count 300");
    let times = |pieces| {
        let rows = rows.iter().filter(move |row| row[1] == Some(pieces));
        rows.map(|row| row[0].unwrap())
    };
    assert!(times(1.0).reduce(f64::max).unwrap() < times(0.0).reduce(f64::min).unwrap());
    scratch.write("run.toml", "goal = 'pokos'\nneed = ['jigsaw_piece']");
    let flags = "--count 300 --run run.toml";
    for [time, pieces] in table(&scratch, "LB4", ["time", "jigsaw_piece"], flags) {
        assert_eq!(time.is_some(), pieces == Some(1.0));
    }
    let lacking = scratch.ok("cave generate LB4 0x3347D94B --time --run run.toml");
    lacking.prints("a treasure that the run needs is missing");
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn a_score_takes_the_corpse_of_a_treasures_carrier_too() {
    let game = test_data("pikmin2-retail");
    let fetched = |run| {
        let mut generate = arguments("generate", "ch4-1", "1 --time --json --game");
        generate.extend([&game, "--run", run]);
        let layout = Scratch::new().run(&generate).succeeds().json().remove(0);
        let names = layout["time"]["estimate"]["fetch"].as_array().unwrap();
        ["key", "Tank", "kan"].map(|it| names.contains(&json!(it)))
    };
    assert_eq!(fetched("challenge-key"), [true, false, false]);
    assert_eq!(fetched("challenge-treasures"), [true, false, true]);
    assert_eq!(fetched("challenge-score"), [true, true, true]);
}

#[test]
fn luck_is_each_floors_time_less_its_median() {
    let scratch = Scratch::new();
    scratch.write(
        "run.csv",
        "Floor,Seed\r\nLB-1,0x5\r\nLantern Burrow 3,0x9\r\n",
    );
    let luck = scratch.ok("cave luck run.csv --json").json().remove(0);
    let mut total = 0.0;
    for (index, (floor, seed)) in [("LB1", 5), ("LB3", 9)].into_iter().enumerate() {
        let own = table(&scratch, floor, ["time"], "--count 10")[seed][0].unwrap();
        let field = table(&scratch, floor, ["time"], "--sample 2500").into_iter();
        let mut field = Vec::from_iter(field.flatten().flatten());
        field.sort_by(f64::total_cmp);
        let (found, median) = (&luck["floors"][index], field[field.len() / 2]);
        assert_near(found["luck"].as_f64(), own - median);
        let quicker = 100.0 * field.partition_point(|&it| it < own) as f64 / field.len() as f64;
        assert!((found["percentile"].as_f64().unwrap() - quicker).abs() < 1.0);
        total += own - median;
    }
    assert_near(luck["total"]["luck"].as_f64(), total);
    scratch.write("run.csv", "LB-1 0x5\nLB-9 0x1");
    scratch.refuses("cave luck run.csv").says("run.csv:2");
}

#[test]
fn a_changed_copy_of_a_run_is_replaced_only_by_force() {
    let scratch = Scratch::new();
    scratch.ok("cave runs pod -o mine.toml");
    scratch.ok("cave runs pod -o mine.toml");
    scratch.write("mine.toml", "goal = 'pokos'");
    scratch
        .refuses("cave runs pod -o mine.toml")
        .says("would be lost");
    scratch.ok("cave runs pod -o mine.toml --force");
    assert!(scratch.read("mine.toml") != b"goal = 'pokos'");
}

#[test]
fn a_copy_of_a_built_in_run_gives_its_times() {
    let scratch = Scratch::new();
    for (run, floor) in [("all-treasures", "LB2"), ("challenge-score", "CH1-1")] {
        scratch.ok(&format!("cave runs {run} -o {run}.toml"));
        let times = |run: &str| table(&scratch, floor, ["time"], &format!("--count 9 --run {run}"));
        assert_eq!(times(run), times(&format!("{run}.toml")));
        assert_ne!(times(run), times("pay-off-debt"));
        scratch.refuses(&format!("cave runs pod -o {run}.toml"));
    }
}

#[test]
fn each_needed_treasure_must_be_there_whatever_its_entry() {
    let scratch = Scratch::new();
    let lists = "f003 4 3 _eof 0 3 button 20 thimble 1 domino 1 0";
    scratch.write(
        "floor.txt",
        BUTTON.replace("f003 4 1 _eof 0 1 button 10 0", lists),
    );
    scratch.write("run.toml", "goal = 'pokos'\nneed = ['button', 'thimble']");
    let rows = table(
        &scratch,
        "floor.txt:1",
        ["time", "thimble"],
        "--count 50 --run run.toml",
    );
    assert!(rows.iter().any(|row| row[0].is_some()) && rows.iter().any(|row| row[0].is_none()));
    assert!(
        rows.iter()
            .all(|row| row[0].is_some() == (row[1] > Some(0.0)))
    );
    scratch
        .refuses("cave generate LB1 0 --time --run key")
        .says("has no Key");
}

#[test]
fn the_nearest_setting_says_whether_a_treasure_is_left() {
    let scratch = Scratch::new();
    let run = "goal = 'pokos'\nleave = ['button']\nneed = ['thimble']\n\
        floors.LB1 = { need = ['button'], leave = ['thimble'] }";
    scratch.write("run.toml", run);
    let layout = scratch
        .ok("cave generate LB1 0 --time --run run.toml --json")
        .json();
    let estimate = &layout[0]["time"]["estimate"];
    assert_eq!(estimate["fetch"], json!(["button"]));
    assert_eq!(estimate["leave"], json!(["thimble"]));
}

#[test]
fn a_floors_own_settings_come_before_its_caves_and_the_runs() {
    let scratch = Scratch::new();
    let run = "goal = 'treasures'\nsquad = { red = 1 }\n[floors]\n\
        'Lantern Burrow' = { squad = { red = 2 } }\nlb3 = { squad = { red = 3 } }";
    scratch.write("run.toml", run);
    for (floor, size) in [("CH1-1", 1), ("LB2", 2), ("LB3", 3)] {
        let timed = scratch.ok(&format!(
            "cave generate {floor} 0 --time --run run.toml --json"
        ));
        assert_eq!(timed.json()[0]["time"]["squad"], size);
    }
}

#[test]
fn a_slip_in_a_run_is_refused_with_its_place() {
    let scratch = Scratch::new();
    for (line, said) in [
        ("walk_sped = 1", "run.toml:2"),
        ("walk_speed = 0", "a speed from 1"),
        ("per_poko = nan", "a number of seconds"),
        ("squad = { red = 0 }", "a squad has from 1"),
        ("enemies = { Chapy = 1 }", "`Chappy`"),
        ("leave = ['buton']", "`button`"),
        ("floors = { LB9 = {} }", "floors.LB9"),
        ("floors = { LB1 = {}, lb-1 = {} }", "the same place"),
        ("[floors]\nwalk_speed = 185", "above the first [heading]"),
    ] {
        scratch.write("run.toml", format!("goal = 'pokos'\n{line}"));
        let search = "cave search LB1 --best time --run run.toml";
        scratch.refuses(search).says(said);
    }
    let slip = scratch.refuses("cave search LB1 --best time --run all-treasure");
    slip.says("`all-treasures`");
    scratch
        .refuses("cave search VS1 --best time")
        .says("battle");
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_built_in_runs_name_only_what_the_game_has() {
    let (scratch, game) = (Scratch::new(), test_data("pikmin2-retail"));
    for run in scratch.ok("cave runs --json").json() {
        scratch.write("copy.toml", run["text"].as_str().unwrap());
        let mut generate = arguments(
            "generate",
            "ch4-1",
            "1 --time --json --run copy.toml --game",
        );
        generate.push(&game);
        let time = &scratch.run(&generate).succeeds().json()[0]["time"];
        assert!(time["estimate"]["seconds"].is_number(), "{run}");
        // The stage list gives it 50 Pikmin and a timer of 180.
        if run["id"] == "challenge-key" {
            assert_eq!(
                (&time["squad"], &time["clock"]),
                (&json!(50), &json!(360.0))
            );
        }
    }
}
