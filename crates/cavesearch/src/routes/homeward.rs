//! The shortest way home through every door of a map.

use std::hint::select_unpredictable;

use super::ground::{Ground, Node};

/// Where a route makes for within a unit: a door or a goal, by its number on the map.
#[derive(Clone, Copy, Debug)]
pub(super) enum Heading {
    Door(u16),
    Goal(u16),
}

/// The way home out through a door.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub(super) struct Way {
    /// From the door's waypoint.
    pub length: f32,
    /// How it goes on from the waypoint of the door that this one meets.
    pub onward: Heading,
}

const NO_WAY: Way = Way {
    length: f32::INFINITY,
    onward: Heading::Goal(0),
};

#[derive(Debug, Default)]
pub(super) struct Homeward {
    /// By door.
    ways: Vec<Way>,
    /// The doors whose ways have been shortened, in order, and then slots that mean nothing.
    shortened: Vec<u16>,
}

impl Homeward {
    #[inline]
    pub fn way(&self, door: u16) -> Way {
        self.ways[usize::from(door)]
    }

    /// Works outward from the goals until no door has a shorter way.
    #[inline(never)]
    pub fn search(&mut self, ground: &Ground, goals: &[Node]) {
        self.ways.clear();
        self.ways.resize(ground.partners.len(), NO_WAY);
        let mut search = Search {
            ways: &mut self.ways,
            shortened: &mut self.shortened,
            len: 0,
        };
        for (goal, &(unit, waypoint)) in (0..).zip(goals) {
            let unit = &ground.units[unit];
            let steps = unit.routes.towards(waypoint);
            for (door, from) in (unit.first_door..).zip(&unit.routes.doors) {
                let length = from.map_or(f32::INFINITY, |from| steps[from].length);
                search.offer(ground, door, length, Heading::Goal(goal));
            }
        }
        let mut next = 0;
        while next < search.len {
            let exit = search.shortened[next];
            next += 1;
            let (unit, length) = (
                &ground.units[ground.owner(exit)],
                search.ways[usize::from(exit)].length,
            );
            for &(number, across) in unit.routes.crossings_to(exit - unit.first_door) {
                let door = unit.first_door + number;
                search.offer(ground, door, length + across, Heading::Door(exit));
            }
        }
    }
}

struct Search<'a> {
    ways: &'a mut [Way],
    shortened: &'a mut Vec<u16>,
    /// How many doors have been shortened.
    len: usize,
}

impl Search<'_> {
    /// Offers a way home from a door's waypoint to whatever comes in by that door. Whether it is
    /// shorter is as good as random, so nothing branches on that.
    #[inline(always)]
    fn offer(&mut self, ground: &Ground, door: u16, length: f32, onward: Heading) {
        let (outside, gap) = ground.step_through(door);
        let (way, length) = (&mut self.ways[usize::from(outside)], length + gap);
        let is_shorter = length < way.length;
        *way = select_unpredictable(is_shorter, Way { length, onward }, *way);
        match self.shortened.get_mut(self.len) {
            Some(slot) => *slot = outside,
            None => self.shortened.push(outside),
        }
        self.len += usize::from(is_shorter);
    }
}
