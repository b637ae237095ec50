//! The game's A*.

use levelwright_cavegen::{Carriers, distance};

use super::graph::{Graph, Node};

/// How a search has reached a node.
#[derive(Clone, Copy, Debug)]
struct Visit {
    cost: f32,
    /// The node before it, and the unit that the link from there runs through.
    from: Option<(u32, u32)>,
}

const UNREACHED: Visit = Visit {
    cost: f32::INFINITY,
    from: None,
};

#[derive(Debug, Default)]
pub(super) struct Search {
    /// By node.
    visits: Vec<Visit>,
    /// Nodes with their costs plus estimates, in the order that they joined.
    listed: Vec<(f32, usize)>,
}

impl Search {
    /// Looks for an open and dry way, and failing that for any. Says whether it found one.
    pub fn run(&mut self, graph: &mut Graph, ends: [usize; 2], carriers: Carriers) -> bool {
        let is_barred = |it: &Node| it.is_closed(carriers) || (it.is_wet && !carriers.swim);
        let is_hopeless = ends[0] != ends[1] && is_barred(&graph.nodes[ends[1]]);
        (!is_hopeless && self.attempt(graph, ends, is_barred))
            || self.attempt(graph, ends, |_| false)
    }

    /// The nodes of the way just found, from the goal back, each with the unit that leads to it.
    pub fn back_from(&self, goal: usize) -> impl Iterator<Item = (usize, Option<usize>)> {
        let from = |node: usize| self.visits[node].from;
        std::iter::successors(Some(goal), move |&it| Some(from(it)?.0 as usize))
            .map(move |node| (node, from(node).map(|(_, unit)| unit as usize)))
    }

    #[inline]
    fn attempt(
        &mut self,
        graph: &mut Graph,
        [start, goal]: [usize; 2],
        is_barred: impl Fn(&Node) -> bool,
    ) -> bool {
        let target = graph.nodes[goal].position;
        self.visits.clear();
        self.visits.resize(graph.nodes.len(), UNREACHED);
        self.visits[start].cost = 0.0;
        self.listed.clear();
        self.listed.push((0.0, start));
        while let Some(best) = self.take_best() {
            if best == goal {
                return true;
            }
            let (links, so_far) = (graph.links_of(best), self.visits[best].cost);
            self.visits.resize(graph.nodes.len(), UNREACHED);
            for link in &graph.links[links] {
                let (cost, next) = (so_far + link.length, &graph.nodes[link.to]);
                if cost < self.visits[link.to].cost && !is_barred(next) {
                    let from = Some((best as u32, link.unit as u32));
                    let earlier =
                        std::mem::replace(&mut self.visits[link.to], Visit { cost, from });
                    let entry = (cost + distance(next.position, target), link.to);
                    let is_it = |it: &&mut (f32, usize)| it.1 == link.to;
                    match earlier
                        .from
                        .and_then(|_| self.listed.iter_mut().find(is_it))
                    {
                        Some(listed) => *listed = entry,
                        None => self.listed.push(entry),
                    }
                }
            }
        }
        false
    }

    #[inline]
    fn take_best(&mut self) -> Option<usize> {
        let (mut best, mut least) = (None, f32::INFINITY);
        for (place, &(score, _)) in self.listed.iter().enumerate() {
            if score < least {
                (best, least) = (Some(place), score);
            }
        }
        Some(self.listed.remove(best?).1)
    }
}
