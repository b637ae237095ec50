//! The running count of what an audit has seen. Checkpoints store it as it is.

use levelwright_cavegen::{Layout, Seed};
use serde::{Deserialize, Serialize};

use super::{Cause, Trouble};
use crate::sweep::Answer;

/// The answer to an [`Audit`](super::Audit). [`reports`](Self::reports) makes it ready to show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AuditLog {
    pub(super) tested: u64,
    pub(super) floors: Vec<FloorLog>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct FloorLog {
    pub sublevel: String,
    /// The longest side of any map, in cells, and the first seed that has it.
    pub widest: Option<(i32, Seed)>,
    pub sightings: Vec<Sighting>,
}

/// One kind of finding for one object, for one cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sighting {
    pub kind: Trouble,
    pub name: String,
    pub cause: Cause,
    pub count: u64,
    /// The first seed that showed it, and what was seen there.
    pub seed: Seed,
    pub detail: String,
}

impl Answer for AuditLog {
    fn tested(&self) -> u64 {
        self.tested
    }

    fn absorb(&mut self, later: Self) {
        self.tested += later.tested;
        for (floor, later) in self.floors.iter_mut().zip(later.floors) {
            floor.widen(later.widest);
            for sighting in later.sightings {
                match floor.find(sighting.kind, &sighting.name, sighting.cause) {
                    Some(known) => known.count = known.count.saturating_add(sighting.count),
                    None => floor.sightings.push(sighting),
                }
            }
        }
    }
}

impl FloorLog {
    pub fn new(sublevel: &str) -> Self {
        Self {
            sublevel: sublevel.to_owned(),
            widest: None,
            sightings: Vec::new(),
        }
    }

    fn widen(&mut self, later: Option<(i32, Seed)>) {
        let cells = |widest: Option<(i32, Seed)>| widest.map(|(cells, _)| cells);
        if cells(later) > cells(self.widest) {
            self.widest = later;
        }
    }

    fn find(&mut self, kind: Trouble, name: &str, cause: Cause) -> Option<&mut Sighting> {
        let mut sightings = self.sightings.iter_mut();
        sightings.find(|known| known.kind == kind && known.cause == cause && known.name == name)
    }
}

/// Takes down what one layout shows. Each kind of finding for each name counts once, for its first cause.
pub(super) struct Notes<'log, 'name> {
    log: &'log mut FloorLog,
    seed: Seed,
    noted: Vec<(Trouble, &'name str)>,
}

impl<'log, 'name> Notes<'log, 'name> {
    pub fn new(log: &'log mut FloorLog, layout: &Layout) -> Self {
        let [width, depth] = layout.size();
        log.widen(Some((width.max(depth), layout.seed)));
        Self {
            log,
            seed: layout.seed,
            noted: Vec::new(),
        }
    }

    pub fn has(&self, kind: Trouble, name: &str) -> bool {
        self.noted.contains(&(kind, name))
    }

    /// `detail` is only called for the first seed that shows this.
    pub fn add(
        &mut self,
        kind: Trouble,
        name: &'name str,
        cause: Cause,
        detail: impl FnOnce() -> String,
    ) {
        if self.has(kind, name) {
            return;
        }
        self.noted.push((kind, name));
        match self.log.find(kind, name, cause) {
            Some(known) => known.count += 1,
            None => self.log.sightings.push(Sighting {
                kind,
                name: name.to_owned(),
                cause,
                count: 1,
                seed: self.seed,
                detail: detail(),
            }),
        }
    }
}
