//! Random floors, from ordinary ones to ones that no author would write.

use crate::{
    Direction, DoorLink, DoorSpec, EnemyEntry, FloorSpec, GateEntry, Mode, PresetUnit, Presets,
    SpawnType, Spot, TreasureEntry, UnitKind, UnitSpec, Waypoint,
};

pub const ENEMIES: [&str; 6] = ["Chappy", "Tank", "Egg", "BlackPom", "Pelplant", "UjiA"];
pub const TREASURES: [&str; 3] = ["acorn", "button", "coin"];

/// SplitMix64, so that a floor follows from one number.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn within(&mut self, least: i32, most: i32) -> i32 {
        least + self.below((most - least + 1) as usize) as i32
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn list<T>(&mut self, least: i32, most: i32, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.within(least, most)).map(|_| item(self)).collect()
    }
}

/// One floor in three is odd: it may lack corridor shapes, have large dead ends or broken links.
pub fn floor(number: u64) -> FloorSpec {
    let dice = &mut Dice(number);
    let is_odd = dice.one_in(3);
    let units = units(dice, is_odd);
    let presets = dice.one_in(2).then(|| {
        let room = units
            .iter()
            .find(|unit| unit.kind == UnitKind::Room)
            .expect("a room");
        let at = |x, turn| PresetUnit {
            name: room.name.clone(),
            turn,
            x,
            z: -3,
        };
        Presets {
            chance: 0.5,
            maps: vec![vec![at(2, 1)], vec![at(-9, 0), at(1, 2)]],
        }
    });
    let amount = |dice: &mut Dice| {
        dice.choose(&[1, 3, 10, 10, 11, 20, 32, 60, if is_odd { -12 } else { 0 }])
    };
    let enemy = |dice: &mut Dice| EnemyEntry {
        name: dice.choose(&ENEMIES).to_owned(),
        carrying: dice.one_in(5).then(|| dice.choose(&TREASURES).to_owned()),
        fall: dice.choose(&[0, 0, 1, 4]),
        amount: amount(dice),
        spawn_type: dice.choose(&[0, 0, 1, 1, 5, 6, 8, 8, 3]),
    };
    FloorSpec {
        mode: dice.choose(&[Mode::Story, Mode::Story, Mode::Challenge, Mode::Battle]),
        is_final: dice.one_in(4),
        max_enemies: dice.within(0, 24),
        max_treasures: dice.within(0, 6),
        max_gates: dice.within(0, 5),
        rooms: if dice.one_in(20) {
            30
        } else {
            dice.within(0, 6)
        },
        corridor_chance: dice.choose(&[0.0, 0.1, 0.3, 0.49]),
        has_geyser: dice.one_in(3),
        dead_end_percent: dice.choose(&[0, 30, 60, 100]),
        units,
        enemies: dice.list(0, 8, enemy),
        treasures: dice.list(0, 4, |dice| TreasureEntry {
            name: dice.choose(&TREASURES).to_owned(),
            amount: amount(dice),
        }),
        gates: dice.list(0, 2, |dice| GateEntry {
            life: 500.0,
            weight: dice.within(0, 12),
        }),
        dead_end_objects: dice.list(0, 4, enemy),
        presets,
        lift_limits: !is_odd && dice.one_in(4),
    }
}

fn units(dice: &mut Dice, is_odd: bool) -> Vec<UnitSpec> {
    use Direction::{East, North, South, West};
    use UnitKind::{Corridor, DeadEnd, Room};
    let small: [(&str, UnitKind, i32, &[Direction]); 8] = [
        ("item_cap", DeadEnd, 1, &[North]),
        ("cap", DeadEnd, 1, &[South]),
        ("straight", Corridor, 1, &[North, South]),
        ("bend", Corridor, 1, &[East, North]),
        ("item_fork", Corridor, 1, &[West, North, East]),
        ("cross", Corridor, 1, &Direction::ALL),
        ("long", Corridor, 2, &[North, South]),
        ("long_too", Corridor, 2, &[South, North]),
    ];
    let mut units = Vec::new();
    // Many copies make the queues long enough to take each of their forms.
    for copy in 0..dice.choose(&[1, 1, 1, 1, 1, 2, 3, 6]) {
        for (name, kind, depth, sides) in small {
            if !(is_odd && dice.one_in(5)) {
                let doors = sides.iter().map(|&side| (side, 0)).collect();
                units.push(unit(
                    dice,
                    format!("{name}{copy}"),
                    kind,
                    [1, depth],
                    doors,
                    is_odd,
                ));
            }
        }
    }
    for index in 0..dice.within(1, 4) + 3 * i32::from(is_odd) {
        let kind = if index > 0 && is_odd {
            dice.choose(&[Room, Room, DeadEnd, Corridor])
        } else {
            Room
        };
        let size = [0; 2].map(|_| {
            if is_odd {
                dice.within(1, 10)
            } else {
                dice.within(2, 5)
            }
        });
        let mut doors = dice.list(
            i32::from(!is_odd),
            if kind == DeadEnd { 2 } else { 6 },
            |dice| {
                let side = dice.choose(&Direction::ALL);
                (side, dice.within(0, size[side as usize % 2] - 1))
            },
        );
        let mut seen = Vec::new();
        doors.retain(|&door| {
            !seen.contains(&door) && {
                seen.push(door);
                true
            }
        });
        let name = format!("room{}", if is_odd { index / 2 } else { index });
        units.push(unit(dice, name, kind, size, doors, is_odd));
    }
    units
}

fn unit(
    dice: &mut Dice,
    name: String,
    kind: UnitKind,
    size: [i32; 2],
    doors: Vec<(Direction, i32)>,
    is_odd: bool,
) -> UnitSpec {
    let reach = size.map(|cells| cells * 85 + if is_odd { 40 } else { -20 });
    let point = |dice: &mut Dice| {
        [reach[0], 20, reach[1]].map(|most| dice.within(-most * 8, most * 8) as f32 / 8.0)
    };
    let mut spots = dice.list(0, if kind == UnitKind::Room { 16 } else { 1 }, |dice| {
        Spot {
            spawn_type: dice.choose(&[0, 0, 1, 1, 2, 4, 6, 7, 8, 8]),
            position: point(dice),
            angle: dice.within(-90, 400) as f32,
            radius: dice.within(0, 80) as f32,
            min_group: dice.within(0, 3),
            max_group: dice.within(1, 6),
        }
    });
    if kind == UnitKind::Room && !dice.one_in(8) {
        spots.push(Spot {
            spawn_type: SpawnType::Start as i32,
            position: point(dice),
            ..Spot::default()
        });
    }
    // A waypoint in each door, linked both ways to a hub, and a few more linked at random.
    let (hub, count) = (doors.len(), doors.len() + 1 + dice.below(3));
    let mut waypoints: Vec<Waypoint> = (0..count)
        .map(|index| Waypoint {
            position: doors
                .get(index)
                .filter(|_| !is_odd)
                .map_or_else(|| point(dice), |&door| middle(size, door)),
            radius: dice.within(10, 70) as f32,
            links: vec![if index < hub && !is_odd {
                hub
            } else {
                dice.below(count)
            }],
        })
        .collect();
    waypoints[hub].links.extend(0..count);
    let door_count = doors.len();
    let doors = doors
        .into_iter()
        .enumerate()
        .map(|(index, (direction, offset))| {
            let links = (0..door_count)
                .filter(|&door| door != index)
                .filter_map(|door| {
                    let link = DoorLink {
                        distance: dice.within(0, 900) as f32,
                        door,
                        passes_enemies: dice.one_in(2),
                    };
                    (!is_odd || !dice.one_in(6)).then_some(link)
                });
            DoorSpec {
                direction,
                offset,
                waypoint: index,
                links: links.collect(),
            }
        });
    UnitSpec {
        name,
        width: size[0],
        depth: size[1],
        kind,
        doors: doors.collect(),
        spots,
        waypoints,
        water: Vec::new(),
    }
}

fn middle(size: [i32; 2], (side, offset): (Direction, i32)) -> [f32; 3] {
    let [x, z] = size.map(|cells| cells as f32 * 85.0);
    let along = offset as f32 * 170.0 + 85.0;
    [
        [along - x, 0.0, -z],
        [x, 0.0, along - z],
        [along - x, 0.0, z],
        [-x, 0.0, along - z],
    ][side as usize]
}
