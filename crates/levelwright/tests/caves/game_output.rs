//! The expected layouts and states come from the game's PowerPC code, run in an interpreter. Both the
//! fast generator and the reference are held to them.

use levelwright::caves::{Caves, Floor, Generator, Layout, LoadOptions, Mode, Seed, UnitKind};
use levelwright_cavegen::{Limit, reference};
use serde::Deserialize;

use crate::{data, game, gunzip};

#[derive(Deserialize)]
struct Case {
    sublevel: String,
    mode: Mode,
    #[serde(flatten)]
    layout: Json,
}

#[derive(Deserialize)]
struct Json {
    seed: Seed,
    rng_after: Seed,
    units: Vec<serde_json::Value>,
    objects: Vec<Object>,
}

#[derive(Debug, Deserialize)]
struct Object {
    kind: String,
    name: String,
    carrying: Option<String>,
    x: f32,
    z: f32,
    facing: f32,
    fall: u8,
}

impl Object {
    /// Positions must agree to the bit. Facings are in thousandths of a degree, which can round either way.
    fn is(&self, other: &Self) -> bool {
        let turn = (self.facing - other.facing).abs();
        (&self.kind, &self.name, &self.carrying, self.fall)
            == (&other.kind, &other.name, &other.carrying, other.fall)
            && (self.x, self.z) == (other.x, other.z)
            && turn.min(360.0 - turn) < 0.0015
    }
}

fn floor(caves: &Caves, sublevel: &str, mode: Option<Mode>) -> Floor {
    Floor::new(
        caves
            .sublevel(sublevel, LoadOptions::default().mode(mode))
            .unwrap()
            .spec,
    )
    .unwrap()
}

fn assert_layouts_match(caves: &Caves, file: &str, count: usize, locate: impl Fn(&str) -> String) {
    let cases: Vec<Case> = gunzip(file)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(cases.len(), count);
    for run in cases.chunk_by(|a, b| (&a.sublevel, a.mode) == (&b.sublevel, b.mode)) {
        let floor = floor(caves, &locate(&run[0].sublevel), Some(run[0].mode));
        let mut generator = Generator::new(&floor);
        for case in run {
            let (sublevel, seed) = (&case.sublevel, case.layout.seed);
            for (name, layout) in [
                ("reference", reference::generate(&floor, seed)),
                ("fast", generator.generate(seed)),
            ] {
                assert_is(&layout, &case.layout, &format!("{sublevel} {seed}, {name}"));
            }
        }
    }
}

fn assert_is(layout: &Layout, expected: &Json, context: &str) {
    let mut actual: Json = serde_json::from_str(&serde_json::to_string(layout).unwrap()).unwrap();
    assert_eq!(actual.units, expected.units, "{context}");
    for object in &expected.objects {
        let found = actual.objects.iter().position(|other| other.is(object));
        let found =
            found.unwrap_or_else(|| panic!("{context}: no {object:?} in {:?}", actual.objects));
        actual.objects.swap_remove(found);
    }
    assert!(
        actual.objects.is_empty(),
        "{context}: extra {:?}",
        actual.objects
    );
    assert_eq!(actual.rng_after, expected.rng_after, "{context}");
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn vanilla_layouts_are_the_games() {
    assert_layouts_match(
        &game("vanilla"),
        "expected/vanilla.jsonl.gz",
        2088,
        str::to_owned,
    );
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn pikmin_251_layouts_are_the_games() {
    assert_layouts_match(
        &game("pikmin251"),
        "expected/pikmin251.jsonl.gz",
        780,
        str::to_owned,
    );
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn layouts_of_invented_caves_are_the_games() {
    let locate = |sublevel: &str| data("invented").join(sublevel).display().to_string();
    assert_layouts_match(&game("vanilla"), "expected/invented.jsonl.gz", 462, locate);
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn final_states_are_the_games_on_a_thousand_seeds_of_every_floor() {
    let (caves, mut checked) = (game("vanilla"), 0);
    for line in gunzip("expected/states.tsv.gz").lines() {
        let [sublevel, mode, first, states @ ..] = &line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            panic!("a short line: {line}");
        };
        let floor = floor(&caves, sublevel, None);
        assert_eq!(floor.spec().mode.name(), *mode);
        let mut generator = Generator::new(&floor);
        for (seed, state) in (first.parse::<Seed>().unwrap().get()..)
            .map(Seed::new)
            .zip(states)
        {
            let (fast, plain) = (generator.generate(seed), reference::generate(&floor, seed));
            assert_eq!(fast.rng_after, state.parse().unwrap(), "{sublevel} {seed}");
            assert_eq!(plain.rng_after, fast.rng_after, "{sublevel} {seed}");
            assert!(
                (plain.units, plain.objects) == (fast.units, fast.objects),
                "{sublevel} {seed}: the generators differ"
            );
            checked += 1;
        }
    }
    assert_eq!(checked, 174_000);
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_one_room_seed_of_shower_room_7_has_no_boss() {
    let layout = floor(&game("vanilla"), "SR7", None).generate(Seed::new(0x31D7_0855));
    assert_eq!(
        layout
            .units
            .iter()
            .filter(|unit| unit.kind == UnitKind::Room)
            .count(),
        1
    );
    assert!(
        layout
            .objects
            .iter()
            .all(|object| object.name != "UmiMushi")
    );
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn too_many_seam_doors_give_a_layout_and_a_warning() {
    let floor = floor(&game("vanilla"), "CH12-2", None);
    let overflow = |seed| {
        let warnings = floor.generate(Seed::new(seed)).warnings;
        warnings
            .iter()
            .map(|warning| (warning.limit, warning.count, warning.is_crash()))
            .collect::<Vec<_>>()
    };
    assert_eq!(overflow(0x094F_2E41), [(Limit::SeamDoors, 257, false)]);
    assert_eq!(overflow(0x0341_BD7A), [(Limit::SeamDoors, 286, true)]);
    assert_eq!(overflow(0), []);
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn colossal_caverns_passes_the_retail_limits_unless_they_are_lifted() {
    let caves = game("colossal");
    let generate = |lift| {
        let sublevel = caves
            .load(&caves.all()[0], 1, LoadOptions::default().lift_limits(lift))
            .unwrap();
        let (floor, seed) = (Floor::new(sublevel.spec).unwrap(), Seed::new(0x0123_4567));
        let (fast, plain) = (floor.generate(seed), reference::generate(&floor, seed));
        assert!(!lift || (&plain.units, &plain.objects) == (&fast.units, &fast.objects));
        fast
    };
    assert!(!generate(false).warnings.is_empty());
    let lifted = generate(true);
    assert_eq!(lifted.warnings, []);
    assert_eq!(
        lifted
            .units
            .iter()
            .filter(|unit| unit.kind == UnitKind::Room)
            .count(),
        80
    );
    assert!(
        lifted
            .units
            .iter()
            .flat_map(|unit| &unit.doors)
            .all(|door| door.across.is_some())
    );
}
