//! Pikmin 2's caves: find a floor, load it and generate its layouts.
//!
//! A [`Sweep`] tries many seeds on all cores. It can put a query to them, as here, or
//! [a closure](crate#sweep-with-a-closure).
//!
//! ```
//! use levelwright::caves::{LoadOptions, Queries, Seeds, Stats, Sweep};
//!
//! let caves = levelwright::Project::demo()?.caves()?;
//! let query = Queries::new(&caves, LoadOptions::default()).query("LB4 jigsaw_piece = 0")?;
//! let counts = Sweep::new(Seeds::Sample(10_000)).ask(&Stats::new(&query, None))?;
//! println!("It is missing on {} of seeds", counts.odds(false));
//! assert_eq!(counts.tested, 10_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An [`Audit`] asks what can go wrong on a floor.
//!
//! ```
//! use levelwright::caves::{Audit, LoadOptions, Seeds, Sweep, Trouble, add_to_audit};
//!
//! let caves = levelwright::Project::demo()?.caves()?;
//! let mut audit = Audit::default();
//! add_to_audit(&mut audit, &caves, &caves.sublevel("LB4", LoadOptions::default())?)?;
//! let reports = Sweep::new(Seeds::Sample(1000)).ask(&audit)?.reports(&[]);
//! assert_eq!(reports[0].findings[0].kind, Trouble::MissingTreasure);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use levelwright_cavegen::{
    Amount, CELL_SIZE, Category, Direction, DoorLink, DoorSpec, Ending, EnemyEntry, Entry, Fault,
    Floor, FloorError, FloorSpec, GateEntry, Generator, Layout, Limit, Mode, Object, ObjectKind,
    Place, PlacedDoor, PlacedUnit, PresetUnit, Presets, Seed, SeedError, SpawnType, Spot, Tally,
    TreasureEntry, UnitKind, UnitSpec, Warning, WaterBox, Waypoint, distance,
};
pub use levelwright_caves::checkpoint::{Checkpoint, Fingerprint, Origin, Plan, Shards, Task};
pub use levelwright_caves::{
    Build, Landings, Queries, SavedGame, Whereabouts, Withheld, Withholding, add_to_audit, info,
};
pub use levelwright_cavesearch::{
    Allowance, Answer, Audit, AuditLog, Bar, Batch, Best, Catalog, Cause, CauseCount, Counts,
    Coverage, Finding, FloorReport, Glossary, Histogram, ListError, Marks, Matcher, Matches,
    Measure, Meter, NamedFloor, NumberError, Odds, Order, Percent, Query, QueryError, Question,
    RangeError, Ranking, Rate, Reading, Route, Routes, Rule, Rules, SeedList, Seeds, Shard, Spread,
    Stats, Subject, Sweep, SweepError, Term, Terrain, Trouble, UnknownTrouble, Warner, Widest,
    Word, WordKind, parse_count,
};
pub use levelwright_pikmin2::{
    Cave, Caves, Collision, Face, Ground, LoadOptions, Settings, Species, Sublevel, Surface,
    Treasure, Treasures,
};

use crate::{Project, Result};

impl Project {
    /// The Pikmin 2 caves of this disc or folder.
    pub fn caves(&self) -> Result<Caves> {
        // The source of a mistyped path, or of a file that is no disc, is the folder around it.
        let opened = self.source().entry(self.scope())?;
        if !opened.is_folder && !self.scope().is_empty() && self.games().is_empty() {
            let cause = crate::Error::refused("this is not a disc image or a game's folder");
            return Err(cause.in_file(self.source().locate(self.scope())));
        }
        Caves::open(self.source())
    }
}
