//! The enemy spots that stay usable wherever the exits go.

use super::Piece;
use crate::clearance::{exit_clearance, is_surely_beyond};
use crate::math::MARGIN;
use crate::spec::{CELL_SIZE, SpawnType};

/// Marks the enemy spots that no exit can come too near, on any map.
pub(super) fn mark_spots_safe_from_exits(pieces: &mut [Piece]) {
    // An exit in another unit is at least this far beyond the wall: half a cell for one at a centre.
    let exit_depths = pieces
        .iter()
        .filter(|piece| piece.is_room())
        .flat_map(|room| {
            room.spots(SpawnType::Exit)
                .iter()
                .map(|spot| room.depth_of(spot.offset))
        });
    let least_exit_depth = exit_depths.fold(CELL_SIZE / 2.0, f32::min);
    for piece in pieces {
        for spawn_type in [SpawnType::Special, SpawnType::Hard] {
            let clearance = exit_clearance(spawn_type).unwrap_or(0.0);
            for index in 0..piece.spots(spawn_type).len() {
                let offset = piece.spots(spawn_type)[index].offset;
                let is_safe = piece.depth_of(offset) + least_exit_depth > clearance + MARGIN
                    && piece
                        .spots(SpawnType::Exit)
                        .iter()
                        .all(|exit| is_surely_beyond(offset, exit.offset, clearance));
                piece.spots_mut(spawn_type)[index].is_safe_from_exits = is_safe;
            }
        }
    }
}
