//! `Pathfinder::search`: A*, with the distance as both cost and estimate.

use super::first_least;
use super::graph::{Graph, Waypoint};
use crate::reference::arithmetic::distance;
use crate::route::Carriers;

impl Graph<'_> {
    /// Carriers take any open and dry way, however long. If there is none they ignore both gates
    /// and water, so a gate can send them into water that they could have avoided.
    pub fn find_path(&self, start: usize, goal: usize, carriers: Carriers) -> Option<Vec<usize>> {
        let is_barred = |it: &Waypoint| it.is_closed(carriers) || (it.is_wet && !carriers.swim);
        (self.search(start, goal, is_barred)).or_else(|| self.search(start, goal, |_| false))
    }

    fn search(
        &self,
        start: usize,
        goal: usize,
        is_barred: impl Fn(&Waypoint) -> bool,
    ) -> Option<Vec<usize>> {
        let between =
            |a: usize, b: usize| distance(self.waypoints[a].position, self.waypoints[b].position);
        let mut costs = vec![f32::INFINITY; self.waypoints.len()];
        let mut parents = vec![None; self.waypoints.len()];
        let mut listed = vec![start];
        costs[start] = 0.0;
        loop {
            let best = first_least(listed.iter().copied(), |&it| costs[it] + between(it, goal))?;
            if best == goal {
                let mut path = Vec::from_iter(std::iter::successors(Some(goal), |&it| parents[it]));
                path.reverse();
                return Some(path);
            }
            listed.retain(|&it| it != best);
            for &next in &self.waypoints[best].links {
                let cost = costs[best] + between(best, next);
                if cost < costs[next] && !is_barred(&self.waypoints[next]) {
                    (costs[next], parents[next]) = (cost, Some(best));
                    if !listed.contains(&next) {
                        listed.push(next);
                    }
                }
            }
        }
    }
}
