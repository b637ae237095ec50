//! What a floor's files get wrong.

use crate::{Category, EnemyEntry, Fault, FloorSpec, GateEntry, Mode, TreasureEntry};

fn enemy(name: &str, amount: i32, spawn_type: i32) -> EnemyEntry {
    EnemyEntry {
        name: name.to_owned(),
        amount,
        spawn_type,
        ..EnemyEntry::default()
    }
}

#[test]
fn a_story_floor_does_not_count_its_pellet_posies() {
    let spec = |mode| FloorSpec {
        mode,
        max_enemies: 3,
        enemies: vec![enemy("pelplant", 20, 5), enemy("Hiba", 11, 5)],
        ..FloorSpec::default()
    };
    assert_eq!(spec(Mode::Story).filler_slots(), 2);
    assert_eq!(spec(Mode::Story).faults(), [Fault::PosiesRemoved]);
    assert_eq!(spec(Mode::Challenge).faults(), [Fault::FillerUnused]);
}

#[test]
fn treasures_are_held_to_the_number_that_the_floor_allows() {
    let faults = |amount, max_treasures| {
        let treasures = vec![TreasureEntry {
            name: "key".to_owned(),
            amount,
        }];
        FloorSpec {
            max_treasures,
            treasures,
            ..FloorSpec::default()
        }
        .faults()
    };
    assert_eq!(faults(20, 2), []);
    assert_eq!(faults(21, 3), []);
    assert_eq!(
        faults(20, 1),
        [Fault::TooManyTreasures {
            minimums: 2,
            most: 1
        }]
    );
    assert_eq!(
        faults(20, 3),
        [Fault::TooFewTreasures {
            minimums: 2,
            most: 3
        }]
    );
    assert_eq!(faults(1, 0), [Fault::TreasuresOff]);
    assert_eq!(faults(1000, 100), []);
    assert_eq!(
        faults(1010, 101),
        [Fault::TooManyPasses(Category::Treasure, 101)]
    );
}

#[test]
fn entries_that_nothing_places_are_each_a_fault() {
    let spec = FloorSpec {
        enemies: vec![enemy("Clover", 101, 6), enemy("Egg", 10, 2)],
        gates: vec![GateEntry {
            life: 1.0,
            weight: 1,
        }],
        dead_end_objects: vec![enemy("Egg", 10, 1)],
        ..FloorSpec::default()
    };
    assert_eq!(
        spec.faults(),
        [
            Fault::EnemiesOff,
            Fault::NoSpot {
                name: "Clover".to_owned(),
                category: Category::Plant
            },
            Fault::UnusedType {
                entry: 1,
                name: "Egg".to_owned(),
                spawn_type: 2
            },
            Fault::GatesOff,
            Fault::NoAlcove,
            Fault::TooManyPasses(Category::Plant, 101),
        ]
    );
}
