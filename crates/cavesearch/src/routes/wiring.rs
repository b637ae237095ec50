//! How one unit's waypoints lead to each other.

use levelwright_cavegen::UnitSpec;

use super::unit::Waypoint;
use crate::plane::span;

/// Beyond this, distances could overflow, and the game finds no route at all.
const FARTHEST: f32 = 1e6;

pub(super) const NONE: u8 = u8::MAX;

/// Each set has a bit for each waypoint.
#[derive(Debug)]
pub(super) struct Wiring {
    /// For each, those that lead to it without passing a door's.
    pub sources: Vec<u64>,
    /// For each, those that it has a link with, either way.
    pub neighbours: Vec<u64>,
    pub in_doors: u64,
    /// The door that each is in, and the waypoint that each door has. Where there is none, it is [`NONE`].
    pub doors: [u8; 64],
    pub waypoints: [u8; 64],
    pub linked: u64,
    /// Those that lead to every door, and those that every door leads to.
    pub ways_out: u64,
    pub ways_in: u64,
    /// Whether every door has a waypoint, and each leads to all the others.
    pub is_open_plan: bool,
    /// Whether some link is long enough for a route to start on, even if a neighbour has its ends.
    pub has_long_link: bool,
}

impl Wiring {
    /// There is none for a unit that is too large or too odd.
    pub fn new(unit: &UnitSpec, waypoints: &[Waypoint], long: f32) -> Option<Self> {
        let is_near = |it: &Waypoint| {
            let [x, z] = it.offsets[0];
            [x, z, it.height_in_file, it.radius]
                .iter()
                .all(|it| it.abs() < FARTHEST)
        };
        if waypoints.len() > 64 || unit.stray_doors() > 0 || !waypoints.iter().all(is_near) {
            return None;
        }
        let (mut direct, mut neighbours) = (vec![0; waypoints.len()], vec![0; waypoints.len()]);
        let (mut in_doors, mut has_long_link) = (0, false);
        for (from, waypoint) in waypoints.iter().enumerate() {
            in_doors |= u64::from(waypoint.door.is_some()) << from;
            for &to in &waypoint.links {
                direct[to] |= 1 << from;
                neighbours[to] |= 1 << from;
                neighbours[from] |= 1 << to;
                has_long_link |= span(waypoint.offsets[0], waypoints[to].offsets[0]) > long;
            }
        }
        let closure = |first: u64, passable: u64| {
            let (mut all, mut new) = (first, first);
            while new != 0 {
                new = members(new & passable).fold(0, |set, it| set | direct[it]) & !all;
                all |= new;
            }
            all
        };
        let sources = direct.iter().map(|&first| closure(first, !in_doors));
        let leading_to = |index: usize| closure(1 << index, u64::MAX);
        let ways_out = members(in_doors).fold(u64::MAX, |set, it| set & leading_to(it));
        let ways_in = (0..waypoints.len()).filter(|&it| in_doors & !leading_to(it) == 0);
        let (mut doors, mut in_door) = ([NONE; 64], [NONE; 64]);
        for index in members(in_doors) {
            let door = waypoints[index].door.unwrap_or(0);
            (doors[index], in_door[usize::from(door)]) = (door as u8, index as u8);
        }
        Some(Self {
            is_open_plan: in_doors.count_ones() as usize == unit.doors.len()
                && in_doors & !ways_out == 0,
            ways_out: if in_doors == 0 { 0 } else { ways_out },
            ways_in: ways_in.fold(0, |set, it| set | 1 << it),
            doors,
            waypoints: in_door,
            sources: sources.collect(),
            linked: neighbours.iter().fold(0, |set, it| set | it),
            neighbours,
            in_doors,
            has_long_link,
        })
    }
}

#[inline]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}
