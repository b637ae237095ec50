//! The fast generator against the reference, on invented floors.
//!
//! None has a stray door. Where two doors are in one place, the two join them differently.

use std::collections::HashSet;

use super::invented::{self, Dice};
use crate::{Category, Floor, FloorSpec, Generator, Layout, Limit, Mode, Seed, reference};

/// A layout as far as the reference gives it. Past a crash of the game, only the map means anything.
fn comparable(mut layout: Layout) -> Layout {
    use Limit::{NoSecondBase, NoStart, OpenDoors};
    layout.tallies.clear();
    (layout.warnings).retain(|it| matches!(it.limit, NoStart | OpenDoors | NoSecondBase));
    layout.warnings.truncate(1);
    if !layout.warnings.is_empty() {
        layout.objects.clear();
        layout.rng_after = layout.seed;
        for unit in &mut layout.units {
            unit.score = 0;
            unit.doors.iter_mut().for_each(|door| door.score = 0);
        }
    }
    layout
}

/// Fails at the first line that differs. As text, floats differ if their bits do.
fn assert_same(fast: &Layout, reference: &Layout, context: &str) {
    let lines = |layout: &Layout| -> Vec<String> {
        let units = layout.units.iter().map(|unit| format!("{unit:?}"));
        let objects = layout.objects.iter().map(|object| format!("{object:?}"));
        let end = format!("{} {:?}", layout.rng_after, layout.warnings);
        units.chain(objects).chain([end]).collect()
    };
    for (fast, reference) in lines(fast).iter().zip(&lines(reference)) {
        assert_eq!(fast, reference, "{context}");
    }
}

/// Compares some seeds of a floor, and returns their layouts.
fn compare(number: u64, spec: FloorSpec) -> Vec<Layout> {
    let floor = Floor::new(spec).unwrap();
    let (mut generator, mut dice) = (Generator::new(&floor), Dice(!number));
    let mut layouts = Vec::new();
    for _ in 0..3 {
        let seed = Seed::new(dice.below(Seed::COUNT as usize) as u32);
        let fast = generator.generate(seed);
        // The reference, like the game, builds on past Levelwright's limit on a map's size.
        if fast.warnings.iter().any(|it| it.limit == Limit::MapSize) {
            continue;
        }
        let fast = comparable(fast);
        let reference = comparable(reference::generate(&floor, seed));
        assert_same(&fast, &reference, &format!("floor {number}, seed {seed}"));
        layouts.push(fast);
    }
    layouts
}

fn invented_floor(number: u64) -> FloorSpec {
    let mut spec = invented::floor(number);
    // A preset that names a unit listed twice lays both on the same cells.
    if spec.units.iter().filter(|it| it.name == "room0").count() > 1 {
        spec.presets = None;
    }
    spec
}

#[test]
fn whole_layouts_are_the_references() {
    let (mut categories, mut crashes) = (HashSet::new(), HashSet::new());
    for number in 0..600 {
        for layout in compare(number, invented_floor(number)) {
            categories.extend(layout.objects.iter().map(|object| object.category));
            crashes.extend(layout.warnings.iter().map(|warning| warning.limit));
        }
    }
    // The floors must go on reaching every step, and every way to crash.
    assert_eq!((categories.len(), crashes.len()), (13, 3));
}

/// A floor that asks for more of everything than the game makes passes.
fn crowded_floor(number: u64) -> FloorSpec {
    let mut spec = invented_floor(number);
    (spec.rooms, spec.max_enemies) = (25, 400);
    (spec.max_treasures, spec.max_gates) = (120, 120);
    for unit in &mut spec.units {
        unit.spots = unit.spots.repeat(4);
    }
    spec.enemies.iter_mut().for_each(|it| it.amount *= 11);
    spec
}

#[test]
fn so_are_layouts_that_run_out_of_passes() {
    let layouts = (0..12).flat_map(|number| compare(number, crowded_floor(number)));
    let gates = |layout: Layout| {
        let objects = layout.objects.iter();
        objects.filter(|it| it.category == Category::Gate).count()
    };
    assert!(layouts.map(gates).collect::<Vec<_>>().contains(&100));
}

/// A battle or challenge floor with negative amounts and group sizes, which the game counts in earnest.
fn negative_floor(number: u64) -> FloorSpec {
    let (mut spec, mut dice) = (invented_floor(number), Dice(number / 2));
    spec.mode = dice.choose(&[Mode::Battle, Mode::Challenge]);
    (spec.rooms, spec.lift_limits) = (3, false);
    for enemy in &mut spec.enemies {
        enemy.amount *= dice.choose(&[1, 1, -1]);
    }
    for spot in spec.units.iter_mut().flat_map(|unit| &mut unit.spots) {
        spot.min_group -= dice.within(0, 3);
        spot.max_group -= dice.within(0, 2);
    }
    spec
}

#[test]
fn so_are_layouts_of_floors_with_negative_numbers() {
    for number in 0..300 {
        compare(number, negative_floor(number));
    }
}
