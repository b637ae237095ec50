//! Everything about a floor that no seed changes, worked out once.

mod closing;
mod deck;
mod piece;
mod quotas;
mod roster;
mod safe_spots;
mod spot_set;
mod traits;
mod validate;

pub(crate) use deck::{Deck, Pile, Selection};
pub(crate) use piece::{Piece, PieceSpot, UNREACHABLE};
pub(crate) use roster::{Choice, ENEMY_TYPES, Roster, Rosters};
pub(crate) use spot_set::Clearing;
pub(crate) use traits::Traits;
pub use validate::FloorError;
pub(crate) use validate::{FARTHEST_PRESET_CELL, LONGEST_SIDE};

use std::sync::Arc;

use crate::rng::Odds;
use crate::spec::{FloorSpec, Mode, SpawnType, UnitKind};
use crate::warning::{Limit, LoopBounds, WEIGHTED_ENEMIES, WEIGHTED_TREASURES, Warnings};

/// A floor that is ready to generate.
#[derive(Debug)]
pub struct Floor {
    pub(crate) name: String,
    pub(crate) spec: FloorSpec,
    /// Four for each unit, in the order of their turns.
    pub(crate) pieces: Vec<Arc<Piece>>,
    pub(crate) deck: Deck,
    /// Battle mode keeps rooms that have no start spot only when it uses a preset map.
    pub(crate) preset_deck: Option<Deck>,
    pub(crate) rosters: Rosters,
    pub(crate) filler_slots: usize,
    /// That corridors are tried before rooms: at the door of a corridor or dead end, and at a room's.
    pub(crate) corridor_odds: [Odds; 2],
    /// That an open door is kept for a dead end.
    pub(crate) dead_end_odds: Odds,
    pub(crate) bounds: LoopBounds,
    /// Whether its maps need the slow builder, because a unit has a stray door.
    pub(crate) is_built_plainly: bool,
    /// Limits that the floor's files exceed, whatever the seed.
    pub(crate) warnings: Warnings,
}

impl Floor {
    /// Prepares a floor, or says why it cannot be generated.
    pub fn new(spec: FloorSpec) -> Result<Self, FloorError> {
        validate::validate(&spec)?;
        let mut pieces: Vec<Piece> = (0..spec.units.len())
            .flat_map(|unit| (0..4).map(move |turn| (unit, turn)))
            .map(|(unit, turn)| Piece::new(&spec.units, unit, turn))
            .collect();
        safe_spots::mark_spots_safe_from_exits(&mut pieces);
        let pieces: Vec<Arc<Piece>> = pieces.into_iter().map(Arc::new).collect();
        let is_battle = spec.mode == Mode::Battle;
        let deck = Deck::new(&pieces, |piece| {
            !is_battle || piece.kind != UnitKind::Room || !piece.spots(SpawnType::Start).is_empty()
        });
        let preset_deck =
            (is_battle && spec.presets.is_some()).then(|| Deck::new(&pieces, |_| true));
        let rosters = Rosters::new(&spec);

        let mut warnings = Warnings::default();
        warnings.check(Limit::UnitDoors, deck.most_doors, Limit::UNIT_DOORS);
        warnings.check(
            Limit::Straights,
            deck.straights(false).len().max(deck.straights(true).len()),
            Limit::STRAIGHTS,
        );
        warnings.check(Limit::LinkPieces, deck.link_piece_count, Limit::LINK_PIECES);
        warnings.check(
            Limit::WeightedEntries,
            rosters.treasures.filler_entries(),
            WEIGHTED_TREASURES,
        );
        for roster in &rosters.enemies {
            warnings.check(
                Limit::WeightedEntries,
                roster.filler_entries(),
                WEIGHTED_ENEMIES,
            );
        }
        let bounds = if spec.lift_limits {
            LoopBounds::LIFTED
        } else {
            LoopBounds::RETAIL
        };
        Ok(Self {
            name: String::new(),
            filler_slots: spec.filler_slots(),
            corridor_odds: [1.0, 2.0].map(|factor| Odds::new(spec.corridor_chance * factor)),
            dead_end_odds: Odds::new((0.01 * spec.dead_end_percent as f32).clamp(0.0, 1.0)),
            is_built_plainly: spec.units.iter().any(|unit| unit.stray_doors() > 0),
            spec,
            pieces,
            deck,
            preset_deck,
            rosters,
            bounds,
            warnings,
        })
    }

    /// Gives it a name for queries and reports, which take two floors of one name to be the same.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// Its name, such as `SCx-7`. It is empty unless one was [given](Self::named).
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the floor was prepared from.
    pub fn spec(&self) -> &FloorSpec {
        &self.spec
    }

    /// How many exits it asks for, outside battle mode.
    #[inline]
    pub(crate) fn exit_count(&self) -> usize {
        1 + usize::from(self.spec.has_geyser && !self.spec.is_final)
    }
}
