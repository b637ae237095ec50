//! Each shortcut against the plain way, on invented floors.

mod faults;
pub(crate) mod invented;
mod memory;
mod plain_objects;
mod prospects;
mod reference;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::steps::{Phase, Stepper, Unread};
use crate::{Category, Floor, FloorError, Limit, Mode, Seed, SpawnType};

fn seeds(first: u32, count: u32) -> impl Iterator<Item = Seed> {
    (0..count).map(move |step| Seed::new(first.wrapping_add(step)))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_map_is_the_one_that_the_plain_builder_makes(number: u64, first: u32) {
        let mut spec = invented::floor(number);
        // A preset that names a unit listed twice lays both on the same cells.
        spec.presets = spec.presets.filter(|_| spec.units.iter().filter(|unit| unit.name == "room0").count() == 1);
        let floor = Floor::new(spec.clone()).unwrap();
        let plain = Floor { is_built_plainly: true, ..Floor::new(spec).unwrap() };
        let (mut fast, mut plain) = (Stepper::new(&floor, Unread::default()), Stepper::new(&plain, Unread::default()));
        for seed in seeds(first, 3) {
            prop_assert_eq!(fast.generate(seed), plain.generate(seed));
        }
    }

    #[test]
    fn a_stray_door_marks_just_the_layouts_that_place_its_unit(number: u64, first: u32, unit: usize, offset in -2..6) {
        let mut spec = crate::FloorSpec { lift_limits: false, ..invented::floor(number) };
        spec.rooms = spec.rooms.min(3);
        let index = unit % spec.units.len();
        spec.units[index].doors.iter_mut().take(1).for_each(|door| door.offset = offset);
        let is_faulty = spec.units[index].stray_doors() > 0;
        let layout = Floor::new(spec).unwrap().generate(Seed::new(first));
        prop_assert_eq!(
            layout.warnings.iter().any(|warning| warning.limit == Limit::StrayDoors),
            is_faulty && layout.units.iter().any(|unit| unit.index == index)
        );
        for door in layout.units.iter().flat_map(|unit| &unit.doors) {
            if let Some((unit, number)) = door.across {
                prop_assert_eq!(layout.units[unit].doors[number].position, door.position);
            }
        }
    }

    #[test]
    fn scores_are_those_of_settling_one_link_at_a_time(number: u64, first: u32, steps in prop::sample::select(&[9, 500][..])) {
        let mut floor = Floor::new(crate::FloorSpec { mode: Mode::Challenge, ..invented::floor(number) }).unwrap();
        floor.bounds.scoring_steps = steps;
        for layout in seeds(first, 3).map(|seed| floor.generate(seed)) {
            if !layout.warnings.iter().any(|warning| matches!(warning.limit, Limit::OpenDoors | Limit::MapSize | Limit::NoStart)) {
                let scores: Vec<i32> = layout.units.iter().map(|unit| unit.score).collect();
                prop_assert_eq!(scores, plain_objects::scores(&floor, &layout));
            }
        }
    }

    #[test]
    fn the_spots_left_for_enemies_are_those_that_measuring_each_one_leaves(number: u64, first: u32) {
        let floor = Floor::new(crate::FloorSpec { mode: Mode::Story, ..invented::floor(number) }).unwrap();
        for layout in seeds(first, 3).map(|seed| floor.generate(seed)) {
            for tally in &layout.tallies {
                let spawn_type = match tally.category {
                    Category::SpecialEnemy => SpawnType::Special,
                    Category::HardEnemy => SpawnType::Hard,
                    Category::EasyEnemy => SpawnType::Easy,
                    _ => continue,
                };
                prop_assert_eq!((tally.places, tally.too_close), plain_objects::enemy_spots(&floor, &layout, spawn_type));
            }
        }
    }

    #[test]
    fn a_used_generator_with_portable_vectors_gives_what_a_fresh_one_does(number: u64, first: u32) {
        let floor = Floor::new(invented::floor(number)).unwrap();
        let mut stepper = Stepper::new(&floor, Unread::default());
        stepper.builder.level = Level::baseline();
        for (seed, phase) in seeds(first, 5).zip([Phase::RoomCount, Phase::Rooms, Phase::Map, Phase::Exits, Phase::Treasures]) {
            stepper.reset(seed.next());
            stepper.advance(phase);
            prop_assert_eq!(stepper.generate(seed), floor.generate(seed));
        }
    }

    #[test]
    fn a_generator_that_goes_from_floor_to_floor_gives_what_a_fresh_one_does(numbers: [u64; 3], first: u32) {
        let floors = numbers.map(|number| Floor::new(invented::floor(number)).unwrap());
        let mut stepper = Stepper::new(&floors[0], Unread::default());
        let phases = [Phase::RoomCount, Phase::Rooms, Phase::Map, Phase::Exits, Phase::Gates];
        for ((seed, phase), floor) in seeds(first, 5).zip(phases).zip(floors.iter().cycle()) {
            stepper.set_floor(floor, Unread::default());
            prop_assert_eq!(stepper.generate(seed), floor.generate(seed));
            stepper.set_floor(floor, Unread::besides(&[], floor));
            stepper.advance(phase);
        }
    }

    #[test]
    fn stopping_at_the_count_of_rooms_gives_that_count_and_changes_nothing(number: u64, first: u32) {
        let floor = Floor::new(invented::floor(number)).unwrap();
        let mut stepper = Stepper::new(&floor, Unread::default());
        for seed in seeds(first, 4) {
            let layout = stepper.generate(seed);
            stepper.reset(seed);
            stepper.advance(Phase::RoomCount);
            let rooms = layout.units.iter().filter(|unit| unit.kind == crate::UnitKind::Room);
            prop_assert_eq!(stepper.room_count(), rooms.count());
            prop_assert_eq!(stepper.layout(), layout);
        }
    }

    #[test]
    fn warnings_found_from_the_map_alone_are_those_of_the_whole_layout(number: u64, first: u32, rooms in 1..30) {
        let floor = Floor::new(crate::FloorSpec { rooms, ..invented::floor(number) }).unwrap();
        let mut partial = Stepper::new(&floor, Unread::besides(&[], &floor));
        for (seed, phase) in seeds(first, 3).zip([Phase::RoomCount, Phase::Map, Phase::EasyEnemies]) {
            partial.reset(seed);
            partial.advance(phase);
            prop_assert_eq!(partial.warnings(), floor.generate(seed).warnings);
        }
    }

    #[test]
    fn passing_over_unread_steps_leaves_the_read_objects_where_they_were(number: u64, first: u32) {
        let floor = Floor::new(invented::floor(number)).unwrap();
        let mut categories: Vec<Category> = floor.entries().iter().map(|entry| entry.category).collect();
        categories.dedup();
        let mut whole = Stepper::new(&floor, Unread::default());
        for category in categories {
            let mut partial = Stepper::new(&floor, Unread::besides(&[(category, None)], &floor));
            for seed in seeds(first, 2) {
                let [expected, actual] = [&mut whole, &mut partial].map(|stepper| {
                    stepper.reset(seed);
                    stepper.advance(category.into());
                    let rng = stepper.board.rng;
                    stepper.place_plants();
                    let read = stepper.placements().iter().filter(|it| it.category == category);
                    (format!("{:?}", read.collect::<Vec<_>>()), rng)
                });
                prop_assert_eq!(actual, expected, "{} {:?}", seed, category);
            }
        }
    }

    #[test]
    fn every_object_stands_where_it_was_said_that_one_could(number: u64, first: u32) {
        let floor = Floor::new(invented::floor(number)).unwrap();
        let mut stepper = Stepper::new(&floor, Unread::default());
        for seed in seeds(first, 6) {
            let layout = stepper.generate(seed);
            let Some(ship) = layout.objects.iter().find(|it| it.category == Category::Ship) else { continue };
            stepper.reset(seed);
            for phase in [Phase::Rooms, Phase::Map] {
                stepper.advance(phase);
                for object in &layout.objects {
                    let least = stepper.least_distance_from_ship(object.category);
                    prop_assert!(least <= (object.x - ship.x).hypot(object.z - ship.z), "{seed} {object:?}");
                    prop_assert!(phase < Phase::Map || stepper.might_hold(object.unit, object.category));
                }
            }
        }
    }

    #[test]
    fn every_forecast_holds_the_final_count(number: u64, first: u32) {
        let floor = Floor::new(invented::floor(number)).unwrap();
        let mut stepper = Stepper::new(&floor, Unread::default());
        for seed in seeds(first, 12) {
            let layout = stepper.generate(seed);
            let entries = floor.entries();
            let is_of = |object: &crate::Object, entry: &crate::Entry| (object.category, object.entry) == (entry.category, entry.index);
            prop_assert!(layout.objects.iter().all(|object| entries.iter().any(|entry| is_of(object, entry))));
            stepper.reset(seed);
            for phase in [Phase::Rooms, Phase::Map, Phase::Exits, Phase::HardEnemies, Phase::Treasures, Phase::Gates] {
                stepper.advance(phase);
                for entry in &entries {
                    let count = layout.objects.iter().filter(|object| is_of(object, entry)).count();
                    let forecast = stepper.forecast(entry.category, &[entry.index]);
                    prop_assert!(forecast.contains(&count), "{seed} {phase:?} {entry:?}: {count} is not in {forecast:?}");
                }
            }
        }
    }
}

#[test]
fn a_floor_with_no_units_gives_an_empty_layout_and_says_that_the_game_crashes() {
    let spec = crate::FloorSpec {
        units: Vec::new(),
        presets: None,
        ..invented::floor(1)
    };
    let layout = Floor::new(spec).unwrap().generate(Seed::new(1));
    assert!(layout.units.is_empty() && layout.objects.is_empty());
    assert!(
        layout
            .warnings
            .iter()
            .any(|warning| warning.limit == Limit::NoStart && warning.is_crash())
    );
}

#[test]
fn a_map_that_grows_without_end_stops_at_our_limits_and_spoils_no_later_one() {
    for (number, side, doors) in [(1, 64, 2), (2, 16, 64), (3, 1, 4)] {
        let mut spec = invented::floor(number);
        let mut room = spec.units.pop().unwrap();
        (room.kind, room.width, room.depth) = (crate::UnitKind::Room, side, side);
        room.spots = vec![crate::Spot {
            spawn_type: SpawnType::Start as i32,
            ..Default::default()
        }];
        let door = |index: i32| crate::DoorSpec {
            direction: crate::Direction::ALL[[0, 2, 1, 3][index as usize % 4]],
            offset: index / 4,
            waypoint: 0,
            links: Vec::new(),
        };
        room.doors = (0..doors).map(door).collect();
        let (units, presets) = (vec![room], None);
        let floor = Floor::new(crate::FloorSpec {
            rooms: i32::MAX,
            lift_limits: true,
            units,
            presets,
            ..spec
        })
        .unwrap();
        let mut stepper = Stepper::new(&floor, Unread::default());
        for seed in seeds(7, 2) {
            let layout = stepper.generate(seed);
            let doors: usize = layout.units.iter().map(|unit| unit.doors.len()).sum();
            assert!(layout.size().into_iter().max() >= Some(500) || doors >= 30_000);
            assert!(layout.warnings.iter().any(|it| it.limit == Limit::MapSize));
            assert!(layout == floor.generate(seed));
        }
    }
}

#[test]
fn a_unit_of_no_size_and_an_absurd_count_are_refused() {
    let mut spec = invented::floor(1);
    spec.max_enemies = i32::MAX;
    assert!(matches!(
        Floor::new(spec.clone()),
        Err(FloorError::PastLimit { .. })
    ));
    spec.max_enemies = 1;
    spec.units[0].width = 0;
    assert!(matches!(Floor::new(spec), Err(FloorError::BadUnit { .. })));
}

#[test]
fn gates_and_enemies_can_stand_in_stray_doors_that_share_a_partner() {
    let mut spec = invented::floor(106);
    (spec.rooms, spec.lift_limits) = (spec.rooms.min(3), false);
    let unit = invented::Dice(53).below(spec.units.len());
    spec.units[unit].doors[0].offset = 0;
    let floor = Floor::new(spec).unwrap();
    let layouts =
        [0x0B13_7C7D, 0x4C15_4F64, 0x0C7C_5291].map(|seed| floor.generate(Seed::new(seed)));
    let is_shared = |layout: &crate::Layout| {
        let doors = layout.units.iter().flat_map(|unit| &unit.doors);
        let partners: Vec<_> = doors.filter_map(|door| door.across).collect();
        (1..partners.len()).any(|count| partners[..count].contains(&partners[count]))
    };
    assert!(layouts.iter().any(is_shared));
}
