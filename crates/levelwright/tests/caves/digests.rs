//! The demo's layouts, pinned, so that a change to generation fails without any game file at hand.
//!
//! Generation must never change. If you changed a demo floor on purpose, copy its new digest from the
//! failure.

use levelwright::Project;
use levelwright::caves::{Generator, Layout, LoadOptions, Seed};
use sha2::{Digest, Sha256};

const SEEDS: u32 = 500;

/// `tools/page/site/digests.test.js` holds the WebAssembly build to the same.
const DIGESTS: &str = include_str!("digests.tsv");

/// A line for each unit and object, with coordinates as their bits, and then the final state.
fn describe(layout: &Layout) -> String {
    let units = layout.units.iter();
    let units = units.map(|unit| format!("{} {} {} {}\n", unit.name, unit.x, unit.z, unit.turn));
    let objects = layout.objects.iter().map(|object| {
        let [x, z, facing] = [object.x, object.z, object.facing].map(f32::to_bits);
        let carrying = object.carrying.as_deref().unwrap_or("-");
        let (name, fall) = (&object.name, object.fall);
        format!("{name} {carrying} {fall} {x} {z} {facing}\n")
    });
    let end = format!("{}\n", layout.rng_after);
    units.chain(objects).chain([end]).collect()
}

#[test]
fn every_demo_floor_gives_the_layouts_that_it_always_has() {
    let caves = Project::demo().unwrap().caves().unwrap();
    let mut digests = Vec::new();
    for cave in caves.all() {
        for number in 1..=cave.floor_count().unwrap() {
            let sublevel = caves.load(cave, number, LoadOptions::default()).unwrap();
            let floor = sublevel.floor().unwrap();
            let (mut generator, mut hasher) = (Generator::new(&floor), Sha256::new());
            for seed in (0..SEEDS).map(Seed::new) {
                hasher.update(describe(&generator.generate(seed)));
            }
            let digest = hex::encode(&hasher.finalize()[..8]);
            digests.push(format!("{}\t{digest}", cave.floor_id(number)));
        }
    }
    assert_eq!(digests, Vec::from_iter(DIGESTS.lines()));
}
