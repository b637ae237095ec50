//! `ActPathMove`: how far carriers walk along a path.
//!
//! The game steers a frame at a time, along a spline. This is a formula for the same length, and
//! `docs/formats.md` says how near it comes.

use super::graph::Graph;
use crate::reference::arithmetic::Position;
use crate::route::Carriers;

/// The carriers stop this far from the ship.
const ARRIVAL: f32 = 10.0;

impl Graph<'_> {
    /// The points that the carriers steer for. They join the first link where they can, so they
    /// need not reach the first waypoint unless it is the only one.
    pub fn track(
        &self,
        load: Position,
        path: &[usize],
        home: Position,
        carriers: Carriers,
    ) -> Vec<Position> {
        let mut track = vec![load];
        let mut targets = path;
        if let &[first, second, ..] = path {
            let (a, b) = (&self.waypoints[first], &self.waypoints[second]);
            let (link, offset) = (step(a.position, b.position), step(a.position, load));
            let t = dot(link, offset) / dot(link, link).max(f32::MIN_POSITIVE);
            let share = t.clamp(0.0, 1.0);
            let between = |from: f32, to: f32| from + share * (to - from);
            let nearest = [0, 1, 2].map(|axis| between(a.position[axis], b.position[axis]));
            let is_on_link = t == share && size(step(load, nearest)) <= between(a.radius, b.radius);
            if !is_on_link || b.is_closed(carriers) {
                track.push(nearest);
            }
            targets = &path[1..];
        }
        track.extend(targets.iter().map(|&it| self.waypoints[it].position));
        track.push(home);
        track
    }
}

/// As seen from above. The spline passes each point parallel to the line between its neighbours. A
/// curve that leaves its chord at an angle is longer by about a fifteenth of the squared sine.
pub(super) fn length(track: &[Position]) -> f32 {
    let last = track.len() - 1;
    let legs = (0..last).map(|from| {
        let chord = step(track[from], track[from + 1]);
        let squared_sine = |at: usize| {
            let tangent = step(track[at.saturating_sub(1)], track[(at + 1).min(last)]);
            let across = chord[0] * tangent[1] - chord[1] * tangent[0];
            across * across / (dot(chord, chord) * dot(tangent, tangent)).max(f32::MIN_POSITIVE)
        };
        size(chord) * (1.0 + (squared_sine(from) + squared_sine(from + 1)) / 15.0)
    });
    (legs.sum::<f32>() - ARRIVAL).max(0.0)
}

/// The x and z from one point to another.
fn step(from: Position, to: Position) -> [f32; 2] {
    [to[0] - from[0], to[2] - from[2]]
}

fn dot(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

fn size(step: [f32; 2]) -> f32 {
    dot(step, step).sqrt()
}
