//! Carry routes. The expected ones come from the game's PowerPC code, run in an interpreter, and both
//! the fast routes and the reference are held to them. On random floors, the one is held to the other.

use std::sync::Arc;

use levelwright::caves::{Carriers, Caves, Floor, Layout, LoadOptions, Mode, Seed};
use levelwright_cavegen::reference::RouteMap;
use levelwright_cavegen::{CELL_SIZE, Ground, Route, Terrain, WaterBox};
use levelwright_caves::routes_of;
use levelwright_cavesearch::Routes;
use proptest::prelude::*;
use serde::Deserialize;

use crate::invented::{self, Dice};
use crate::{gunzip, retail_caves};

pub const CARRIERS: [Carriers; 4] = [
    carriers(false, false),
    carriers(false, true),
    carriers(true, false),
    carriers(true, true),
];

const fn carriers(swim: bool, gates_down: bool) -> Carriers {
    Carriers { swim, gates_down }
}

#[derive(Deserialize)]
struct Case {
    sublevel: String,
    mode: Mode,
    seed: Seed,
    name: String,
    x: f32,
    y: f32,
    z: f32,
    #[serde(flatten)]
    plain: Expected,
    cleared: Option<Expected>,
    blue: Option<Expected>,
    blue_cleared: Option<Expected>,
    walked_cleared: f32,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Expected {
    waypoints: Vec<[f32; 3]>,
    gated: bool,
    water: bool,
}

impl From<Route> for Expected {
    fn from(route: Route) -> Self {
        Self {
            waypoints: route.waypoints,
            gated: route.gated,
            water: route.wet,
        }
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn every_route_is_the_games_and_its_length_is_near_the_track() {
    let lines = gunzip("expected/routes.jsonl.gz");
    let cases = Vec::from_iter(
        lines
            .lines()
            .map(|it| serde_json::from_str::<Case>(it).unwrap()),
    );
    assert_eq!(cases.len(), 5277);
    let (caves, mut errors, mut wrong) = (retail_caves(), Vec::new(), Vec::new());
    for run in cases.chunk_by(|a, b| a.sublevel == b.sublevel) {
        let options = LoadOptions::default().mode(Some(run[0].mode));
        let sublevel = caves.sublevel(&run[0].sublevel, options).unwrap();
        let floor = sublevel.floor().unwrap();
        let all_routes = CARRIERS.map(|it| routes_of(&caves, &sublevel, &floor, it));
        let terrain = all_routes[0].terrain();
        for on_seed in run.chunk_by(|a, b| a.seed == b.seed) {
            let layout = floor.generate(on_seed[0].seed);
            let map = RouteMap::new(&floor, terrain, &layout);
            for case in on_seed {
                let index = find(&layout, case);
                let object = &layout.objects[index];
                let height = caves.treasures().find(&case.name).unwrap().height;
                assert_eq!(terrain.height_of(&layout, object) + height / 2.0, case.y);
                let others = [&None, &case.cleared, &case.blue, &case.blue_cleared];
                for (routes, expected) in all_routes.iter().zip(others) {
                    let fast = routes.carry(&layout, index).unwrap();
                    assert_eq!(map.route(object, height, routes.carriers()).unwrap(), fast);
                    if routes.carriers() == carriers(false, true) {
                        errors.push((fast.length / case.walked_cleared - 1.0).abs());
                    }
                    let (found, expected) = (fast.into(), expected.as_ref().unwrap_or(&case.plain));
                    if *expected != found {
                        let Case {
                            sublevel,
                            seed,
                            name,
                            ..
                        } = case;
                        wrong.push(format!("{sublevel} {seed} {name}\n{found:?}\n{expected:?}"));
                    }
                }
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "{} differ:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(6)].join("\n")
    );
    let within =
        |limit| errors.iter().filter(|&&it| it <= limit).count() as f32 / errors.len() as f32;
    println!("within 5%: {}, within 2%: {}", within(0.05), within(0.02));
    assert!(within(0.05) >= 0.93, "{}", within(0.05));
}

fn find(layout: &Layout, case: &Case) -> usize {
    let mut treasures = layout.treasures();
    let found = treasures.find(|&index| {
        let object = &layout.objects[index];
        (object.treasure(), object.x, object.z) == (Some(&case.name), case.x, case.z)
    });
    found.unwrap_or_else(|| panic!("{} {} lacks {}", case.sublevel, case.seed, case.name))
}

/// A slope with a pit in it, which may reach past its unit's cells.
#[derive(Debug)]
struct Hillside {
    half_size: [f32; 2],
    slope: [f32; 2],
    pit: f32,
}

impl Ground for Hillside {
    fn bounds(&self) -> [[f32; 2]; 2] {
        [self.half_size.map(|it| -it), self.half_size]
    }

    fn floor_at(&self, x: f32, z: f32) -> Option<f32> {
        let is_over = x.abs() <= self.half_size[0] && z.abs() <= self.half_size[1];
        (is_over && (x - self.pit).abs() > 15.0).then(|| x * self.slope[0] + z * self.slope[1])
    }
}

/// A random floor with water, and collision for most of its units.
pub fn invented_land(name: &str, number: u64) -> (Floor, Terrain) {
    let (mut spec, mut dice) = (invented::floor(number), Dice(!number));
    spec.rooms = spec.rooms.min(6);
    let overhang = dice.choose(&[0.0, 0.0, -40.0, 60.0]);
    let mut terrain = Terrain {
        invisible_floor: dice.one_in(4),
        ..Terrain::default()
    };
    for unit in &mut spec.units {
        let half = [unit.width, unit.depth].map(|cells| cells as f32 * CELL_SIZE / 2.0);
        if dice.one_in(3) {
            unit.water.push(WaterBox {
                first: [-half[0], -100.0, -half[1]],
                second: [
                    dice.within(-50, 200) as f32,
                    dice.within(-9, 20) as f32,
                    half[1],
                ],
            });
        }
        let hillside = Hillside {
            half_size: half.map(|it| it + overhang),
            slope: [(); 2].map(|()| dice.choose(&[0.0, 0.0, 0.13, -0.4])),
            pit: dice.within(-200, 200) as f32,
        };
        let ground: Arc<dyn Ground> = Arc::new(hillside);
        terrain.units.push((!dice.one_in(6)).then_some(ground));
    }
    (Floor::new(spec).unwrap().named(name), terrain)
}

const HEIGHT: f32 = 30.0;

fn assert_routes_are_the_references(floor: &Floor, terrain: &Terrain, seed: Seed) {
    let layout = floor.generate(seed);
    let map = RouteMap::new(floor, terrain, &layout);
    for carriers in CARRIERS {
        let routes = Routes::new(floor, terrain.clone(), carriers, |_| HEIGHT);
        let some = (0..layout.objects.len()).step_by(3);
        for (index, fast) in some.clone().zip(routes.carry_each(&layout, some)) {
            let object = &layout.objects[index];
            let height = object.treasure().map_or(0.0, |_| HEIGHT);
            let plain = map.route(object, height, carriers);
            assert_eq!(
                fast,
                plain,
                "{} {seed} {carriers:?} {object:?}",
                floor.name()
            );
        }
    }
}

fn assert_cave_routes_are_the_references(caves: &Caves, seeds: u32) {
    for cave in caves.all().iter().filter(|it| it.is_played) {
        for number in 1..=cave.floor_count().unwrap() {
            let sublevel = caves.load(cave, number, LoadOptions::default()).unwrap();
            let (floor, terrain) = (sublevel.floor().unwrap(), caves.terrain(&sublevel));
            for seed in (0..seeds).map(|it| Seed::new(it.wrapping_mul(0x9E37_79B9) + number)) {
                assert_routes_are_the_references(&floor, &terrain, seed);
            }
        }
    }
}

#[test]
fn the_demos_routes_are_the_references() {
    assert_cave_routes_are_the_references(
        &levelwright::Project::demo().unwrap().caves().unwrap(),
        20,
    );
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn routes_from_any_object_of_the_real_games_are_the_references() {
    assert_cave_routes_are_the_references(&retail_caves(), 6);
    assert_cave_routes_are_the_references(&crate::game("pikmin251"), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_routes_of_invented_floors_are_the_references(number: u64, seed: u32) {
        let (floor, terrain) = invented_land("a1", number);
        assert_routes_are_the_references(&floor, &terrain, Seed::new(seed));
    }
}
