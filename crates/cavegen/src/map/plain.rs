//! The map as the game builds it, with no shortcut: lists, every draw made, every fit tested against
//! every unit. It is slow, and shares only the random numbers with the fast builder, which the tests
//! hold to it.

use std::collections::HashSet;

use super::size::{MOST_NUMBERED, WIDEST_SPAN};
use crate::prepare::Floor;
use crate::rng::Rng;
use crate::spec::{FloorSpec, Mode, PresetUnit, UnitKind};

type Point = (i32, i32);
/// A grid point and a direction.
type Door = (Point, usize);

#[derive(Clone, Debug)]
pub(super) struct Unit {
    pub index: usize,
    pub turn: usize,
    pub origin: Point,
    kind: UnitKind,
    size: Point,
    /// Each door's direction and offset.
    sides: Vec<(usize, i32)>,
    marks: Vec<bool>,
}

impl Unit {
    fn new(spec: &FloorSpec, index: usize, turn: usize) -> Self {
        let unit = &spec.units[index];
        let size = if turn.is_multiple_of(2) {
            (unit.width, unit.depth)
        } else {
            (unit.depth, unit.width)
        };
        let sides = unit.doors.iter().map(|door| {
            let (old, new) = (
                door.direction as usize,
                (door.direction as usize + turn) % 4,
            );
            let length = if new % 2 == 0 { size.0 } else { size.1 };
            (
                new,
                if (old >= 2) != (new >= 2) {
                    length - 1 - door.offset
                } else {
                    door.offset
                },
            )
        });
        Self {
            index,
            turn,
            origin: (0, 0),
            kind: unit.kind,
            size,
            sides: sides.collect(),
            marks: vec![false; unit.doors.len()],
        }
    }

    pub fn doors(&self) -> impl Iterator<Item = Door> {
        let ((x, z), (width, depth)) = (self.origin, self.size);
        self.sides.iter().map(move |&(side, at)| {
            (
                [
                    (x + at, z),
                    (x + width, z + at),
                    (x + at, z + depth),
                    (x, z + at),
                ][side],
                side,
            )
        })
    }

    fn covers(&self, (x, z): Point) -> bool {
        (0..self.size.0).contains(&(x - self.origin.0))
            && (0..self.size.1).contains(&(z - self.origin.1))
    }

    fn overlaps(&self, other: &Self) -> bool {
        let (x, z) = (
            self.origin.0.max(other.origin.0),
            self.origin.1.max(other.origin.1),
        );
        self.covers((x, z)) && other.covers((x, z))
    }

    fn is_straight(&self, length: i32) -> bool {
        self.kind == UnitKind::Corridor
            && self.size == (1, length)
            && self.sides.iter().map(|side| side.0).eq([0, 2])
    }

    fn at(&self, origin: Point) -> Self {
        Self {
            origin,
            ..self.clone()
        }
    }
}

pub(super) fn facing((point, side): Door) -> Door {
    (point, (side + 2) % 4)
}

fn front(((x, z), side): Door) -> Point {
    [(x, z - 1), (x, z), (x, z), (x - 1, z)][side]
}

pub(super) struct PlainMap<'a> {
    pub units: Vec<Unit>,
    pub rng: Rng,
    /// The draws that share out the enemy quotas.
    pub quota_draws: Rng,
    /// Whether building was stopped at our limits.
    pub is_cut_short: bool,
    spec: &'a FloorSpec,
    queues: [Vec<Unit>; 3],
    is_large: bool,
    has_marked: bool,
}

fn back_shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for _ in 0..items.len() {
        let from = rng.pick(items.len());
        items[from..].rotate_left(1);
    }
}

impl<'a> PlainMap<'a> {
    pub fn build(floor: &'a Floor, mut rng: Rng) -> Self {
        let spec = floor.spec();
        let is_battle = spec.mode == Mode::Battle;
        let presets = spec
            .presets
            .as_ref()
            .filter(|presets| is_battle && rng.chance(presets.chance) && !presets.maps.is_empty());
        let has_start = |unit: &Unit| {
            spec.units[unit.index]
                .spots
                .iter()
                .any(|spot| spot.spawn_type == 7)
        };
        let mut all: Vec<Unit> = (0..4 * spec.units.len())
            .map(|id| Unit::new(spec, id / 4, id % 4))
            .collect();
        all.retain(|unit| {
            !is_battle || presets.is_some() || unit.kind != UnitKind::Room || has_start(unit)
        });
        let key = |unit: &Unit| (unit.size.0 * unit.size.1, unit.sides.len());
        let mut next = 0;
        while next < all.len() {
            if all[next..].iter().any(|later| key(later) < key(&all[next])) {
                all[next..].rotate_left(1)
            } else {
                next += 1
            }
        }
        let queues = [0, 1, 2].map(|kind| {
            let mut queue: Vec<Unit> = all
                .iter()
                .filter(|unit| unit.kind as usize == kind)
                .cloned()
                .collect();
            back_shuffle(&mut queue, &mut rng);
            queue
        });
        let quota_draws = rng;
        (0..floor.filler_slots).for_each(|_| _ = rng.draw());
        let mut map = Self {
            units: Vec::new(),
            rng,
            quota_draws,
            is_cut_short: false,
            spec,
            queues,
            is_large: false,
            has_marked: false,
        };
        if let Some(presets) = presets {
            let chosen = map.rng.pick(presets.maps.len());
            map.place_preset(&presets.maps[chosen]);
        } else if let Some(first) = map.queues[1].iter().find(|unit| has_start(unit)) {
            map.place(first.clone());
        }
        map.play_rounds(floor.bounds.rounds);
        map
    }

    /// Nothing is checked, and only the last unit reorders its queue.
    fn place_preset(&mut self, map: &[PresetUnit]) {
        let spec = self.spec;
        for (at, wanted) in map.iter().enumerate() {
            let named =
                (0..spec.units.len()).filter(|&index| spec.units[index].name == wanted.name);
            for index in named.filter(|_| (0..4).contains(&wanted.turn)) {
                if self.is_cut_short {
                    return;
                }
                let unit = Unit::new(spec, index, wanted.turn as usize).at((wanted.x, wanted.z));
                if at + 1 == map.len() {
                    self.place(unit);
                } else {
                    self.units.push(unit);
                    self.is_cut_short = self.has_too_many();
                }
            }
        }
    }

    fn has_too_many(&self) -> bool {
        let numbered = self.units.iter().map(|unit| unit.sides.len().max(1));
        numbered.sum::<usize>() >= MOST_NUMBERED
    }

    fn play_rounds(&mut self, rounds: usize) {
        for _ in 0..rounds {
            if self.is_cut_short || self.open().is_empty() {
                return;
            }
            let rooms = self
                .units
                .iter()
                .filter(|unit| unit.kind == UnitKind::Room)
                .count();
            let unit = if (rooms as i32) < self.spec.rooms {
                self.grow()
            } else {
                self.link().or_else(|| self.close())
            };
            unit.into_iter().for_each(|unit| self.place(unit));
            if self.open().is_empty() {
                self.reopen();
            }
            if self.open().is_empty() {
                self.merge();
            }
        }
    }

    /// Each open door, with its unit and its number there.
    fn open(&self) -> Vec<(Door, usize, usize)> {
        let all: HashSet<Door> = self.units.iter().flat_map(Unit::doors).collect();
        let numbered = self.units.iter().enumerate().flat_map(|(index, unit)| {
            unit.doors()
                .zip(0..)
                .map(move |(door, number)| (door, index, number))
        });
        numbered
            .filter(|(door, ..)| !all.contains(&facing(*door)))
            .collect()
    }

    fn place(&mut self, unit: Unit) {
        let kind = unit.kind;
        self.units.push(unit);
        let least = |axis: fn(&Unit) -> i32| self.units.iter().map(axis).min().unwrap_or(0);
        let (x, z) = (least(|unit| unit.origin.0), least(|unit| unit.origin.1));
        for unit in &mut self.units {
            unit.origin = (unit.origin.0 - x, unit.origin.1 - z);
            let span = (unit.origin.0 + unit.size.0).max(unit.origin.1 + unit.size.1);
            self.is_large |= span > 35;
            self.is_cut_short |= span >= WIDEST_SPAN;
        }
        self.is_cut_short |= self.has_too_many();
        let queue = &mut self.queues[kind as usize];
        if kind != UnitKind::Room {
            return back_shuffle(queue, &mut self.rng);
        }
        let name = |unit: &Unit| &self.spec.units[unit.index].name;
        let mut tally: Vec<(&String, usize)> = Vec::new();
        for room in self.units.iter().filter(|unit| unit.kind == kind) {
            match tally.iter_mut().find(|(seen, _)| *seen == name(room)) {
                Some((_, count)) => *count += 1,
                None => tally.push((name(room), 1)),
            }
        }
        for (earlier, later) in (0..tally.len())
            .flat_map(|earlier| (earlier..tally.len()).map(move |later| (earlier, later)))
            .collect::<Vec<_>>()
        {
            if tally[earlier].1 > tally[later].1 {
                tally.swap(earlier, later);
            }
        }
        for (wanted, _) in tally {
            for _ in 0..4 {
                let first = queue
                    .iter()
                    .position(|unit| name(unit) == wanted)
                    .expect("a queued room");
                queue[first..].rotate_left(1);
            }
            let moved = queue.len() - 4;
            back_shuffle(&mut queue[moved..], &mut self.rng);
        }
    }

    /// The unit with one of its doors set against an open one, if it fits there.
    fn fitted(
        &self,
        unit: &Unit,
        number: usize,
        door: Door,
        open: &[(Door, usize, usize)],
    ) -> Option<Unit> {
        let (own, side) = unit
            .doors()
            .nth(number)
            .filter(|own| own.1 == facing(door).1)?;
        let unit = unit.at((door.0.0 - own.0, door.0.1 - own.1));
        debug_assert_eq!(unit.doors().nth(number), Some((door.0, side)));
        let is_taken = |cell| self.units.iter().any(|other| other.covers(cell));
        let fits = !self.units.iter().any(|other| other.overlaps(&unit))
            && unit
                .doors()
                .all(|own| open.iter().any(|open| open.0 == facing(own)) || !is_taken(front(own)))
            && open.iter().all(|open| {
                !unit.covers(front(open.0)) || unit.doors().any(|own| own == facing(open.0))
            });
        fits.then_some(unit)
    }

    fn offer(&mut self, kind: usize, doors: Option<usize>, door: Door) -> Option<Unit> {
        let open = self.open();
        self.queues[kind]
            .clone()
            .iter()
            .filter(|unit| doors.is_none_or(|doors| unit.sides.len() == doors))
            .find_map(|unit| {
                let mut numbers: Vec<usize> = (0..unit.sides.len()).collect();
                self.rng.swap_shuffle(&mut numbers);
                numbers
                    .into_iter()
                    .find_map(|number| self.fitted(unit, number, door, &open))
            })
    }

    fn most_doors(&self) -> usize {
        self.queues
            .iter()
            .flatten()
            .map(|unit| unit.sides.len())
            .max()
            .unwrap_or(0)
    }

    fn grow(&mut self) -> Option<Unit> {
        let open = self.open();
        let (door, unit, _) = open[self.rng.pick(open.len())];
        let chance = if self.is_large {
            0.0
        } else {
            self.spec.corridor_chance
        };
        let chance = if self.units[unit].kind == UnitKind::Room {
            2.0 * chance
        } else {
            chance
        };
        let kinds = if self.rng.chance(chance) {
            [2, 1, 0]
        } else {
            [1, 2, 0]
        };
        kinds.into_iter().find_map(|kind| {
            if kind == 2 {
                let mut counts: Vec<usize> = (1..=self.most_doors()).collect();
                if open.len() < 4 {
                    counts.reverse();
                } else if open.len() < 10 {
                    self.rng.swap_shuffle(&mut counts);
                }
                self.queues[2]
                    .sort_by_key(|unit| counts.iter().position(|&doors| doors == unit.sides.len()));
            }
            self.offer(kind, None, door)
        })
    }

    fn close(&mut self) -> Option<Unit> {
        let (door, most) = (self.open()[0].0, self.most_doors());
        [0, 2, 1]
            .into_iter()
            .find_map(|kind| (1..=most).find_map(|doors| self.offer(kind, Some(doors), door)))
    }

    fn link(&mut self) -> Option<Unit> {
        let open = self.open();
        if !std::mem::replace(&mut self.has_marked, true) {
            let mut marks = 0;
            for &(_, unit, number) in &open {
                if marks < 16 && self.rng.chance(0.01 * self.spec.dead_end_percent as f32) {
                    self.units[unit].marks[number] = true;
                    marks += 1;
                }
            }
        }
        let mut pieces: Vec<&Unit> = self.queues[2]
            .iter()
            .filter(|unit| unit.size == (1, 1) && unit.sides.len() == 2)
            .collect();
        self.rng.swap_shuffle(&mut pieces);
        open.iter()
            .filter(|&&(_, unit, number)| !self.units[unit].marks[number])
            .find_map(|&(door, unit, _)| {
                let ((x, z), straight) = door;
                let bearings =
                    open.iter()
                        .filter(|other| other.1 != unit)
                        .map(|&((to, faces), ..)| {
                            let (dx, dz) = (to.0 - x, to.1 - z);
                            let (ahead, side) =
                                [(-dz, dx), (dx, dz), (dz, dx), (-dx, dz)][straight];
                            (ahead, side, faces)
                        });
                let in_range = bearings
                    .filter(|&(ahead, side, _)| (0..10).contains(&ahead) && side.abs() < 10);
                let (ahead, side, faces) =
                    in_range.min_by_key(|&(ahead, side, _)| ahead + side.abs())?;
                let (low, high) = if straight % 2 == 0 { (3, 1) } else { (0, 2) };
                let towards = if side < 0 || (side == 0 && straight != 0) {
                    low
                } else {
                    high
                };
                let wanted = match side.abs() {
                    _ if ahead < [2, 1, 1, 2][straight] => towards,
                    0 if faces == low || faces == straight => low,
                    1 if faces == towards || faces == (straight + 2) % 4 => towards,
                    0 | 1 => straight,
                    _ => towards,
                };
                let tries = [wanted, straight].into_iter().flat_map(|exit| {
                    pieces
                        .iter()
                        .flat_map(move |piece| [0, 1].map(|number| (exit, piece, number)))
                });
                tries
                    .filter(|&(exit, piece, number)| piece.sides[1 - number].0 == exit)
                    .find_map(|(_, piece, number)| self.fitted(piece, number, door, &open))
            })
    }

    fn straights(&self, length: i32) -> Vec<usize> {
        self.queues[2]
            .iter()
            .filter(|unit| unit.is_straight(length))
            .map(|unit| unit.index)
            .collect()
    }

    fn replace(
        &mut self,
        [first, second]: [usize; 2],
        choices: &[usize],
        side: usize,
        origin: Point,
    ) {
        self.units.remove(first.max(second));
        self.units.remove(first.min(second));
        let index = choices[self.rng.pick(choices.len())];
        let unit = self.queues[2]
            .iter()
            .find(|unit| unit.index == index && unit.sides[0].0 == side)
            .expect("every turn");
        self.place(unit.at(origin));
    }

    fn reopen(&mut self) {
        let straights = self.straights(1);
        let found =
            self.units
                .iter()
                .enumerate()
                .filter(|(_, unit)| unit.kind == UnitKind::DeadEnd)
                .find_map(|(index, unit)| {
                    let ((x, z), side) = (unit.origin, unit.sides.first()?.0);
                    let behind = [(x, z + 1), (x - 1, z), (x, z - 1), (x + 1, z)][side];
                    let corridor = self.units.iter().position(|other| {
                        other.kind == UnitKind::Corridor && other.origin == behind
                    })?;
                    Some(([index, corridor], side, unit.origin))
                });
        if let Some((pair, side, origin)) = found.filter(|_| !straights.is_empty()) {
            self.replace(pair, &straights, side, origin);
        }
    }

    fn merge(&mut self) {
        let (shorts, longs) = (self.straights(1), self.straights(2));
        let pair = |units: &[Unit]| {
            let shorts = || {
                units
                    .iter()
                    .enumerate()
                    .filter(|(_, unit)| shorts.contains(&unit.index))
            };
            shorts().find_map(|(first, unit)| {
                let joined =
                    |door| shorts().find(|(_, other)| other.doors().any(|own| own == facing(door)));
                unit.doors()
                    .find_map(joined)
                    .map(|(second, other)| ([first, second], unit.origin, other.origin))
            })
        };
        while let Some((pair, a, b)) = pair(&self.units).filter(|_| !longs.is_empty()) {
            self.replace(pair, &longs, usize::from(a.0 != b.0), a.min(b));
        }
    }
}
