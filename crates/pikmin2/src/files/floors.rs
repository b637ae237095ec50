//! Keeps a cave's count of floors, its records' ranges and their CapInfo blocks true through edits.

use levelwright_base::order::Order;
use levelwright_core::{Numbering, Result};

use super::caveinfo::{CaveInfo, FloorRecord, MAX_FLOORS, UNSTATED};
use crate::text::{self, SavedAs};

/// The count of floors, and then each record's first floor, last floor and version.
pub(super) fn numbering(info: &CaveInfo) -> Numbering {
    let row = |it: &FloorRecord| {
        // A version that was lowered over entries must be refused, and not raised again.
        let least = if it.dead_ends.is_empty() { i32::MIN } else { 1 };
        Vec::from([it.first_floor, it.last_floor, it.version.max(least)].map(i64::from))
    };
    let count = [vec![info.floor_count.into()]];
    Numbering(
        count
            .into_iter()
            .chain(info.floors.iter().map(row))
            .collect(),
    )
}

/// A [`numbering`], read back.
struct Earlier {
    floor_count: i64,
    records: Vec<[i64; 3]>,
}

impl Earlier {
    fn new(numbering: &Numbering) -> Option<Self> {
        let (count, rows) = numbering.0.split_first()?;
        let records = rows.iter().map(|row| row[..].try_into().ok());
        Some(Self {
            floor_count: *count.first()?,
            records: records.collect::<Option<_>>()?,
        })
    }

    fn version_of(&self, floor: &FloorRecord) -> Option<i64> {
        let range = [floor.first_floor, floor.last_floor].map(i64::from);
        let mut records = self.records.iter().take(MAX_FLOORS as usize);
        records.find(|it| it[..2] == range).map(|it| it[2])
    }

    /// Where records overlap, the first overrides the others, and their order is not the floors'.
    fn has_overlaps(&self) -> bool {
        let mut records = self.records.clone();
        records.order_by(Ord::cmp);
        records.windows(2).any(|pair| pair[1][0] <= pair[0][1])
    }
}

/// Brings the numbers up to date with the records that have come or gone since they were `then`.
pub(super) fn catch_up(info: &mut CaveInfo, then: &Numbering) {
    let earlier = Earlier::new(then);
    for floor in &mut info.floors {
        let had_list = || earlier.as_ref().and_then(|it| it.version_of(floor)) >= Some(1);
        if floor.version < 1 && !floor.dead_ends.is_empty() && !had_list() {
            floor.version = 1;
        }
    }
    if numbering(info).0 == then.0 {
        return;
    }
    let is_unnumbered =
        |floor: &FloorRecord| [floor.first_floor, floor.last_floor].contains(&UNSTATED);
    let must_renumber = if info.floors.iter().any(is_unnumbered) {
        true
    } else if info.floor_count == UNSTATED {
        let last = info.floors.iter().map(|floor| floor.last_floor).max();
        info.floor_count = last.unwrap_or(0).saturating_add(1);
        let is_muddled = !is_served(info, true);
        if is_muddled {
            info.floor_count = UNSTATED;
        }
        is_muddled
    } else {
        earlier.as_ref().is_some_and(|earlier| {
            let (len, old_len) = (info.floors.len(), earlier.records.len());
            len != old_len && !earlier.has_overlaps() && !is_served(info, len > old_len)
        })
    };
    if must_renumber {
        renumber(info, earlier.as_ref());
    }
}

/// Whether each floor has a record and, if that is asked too, each record a floor.
fn is_served(info: &CaveInfo, by_every_record: bool) -> bool {
    let mut is_used = vec![false; info.floors.len()];
    for number in 1..=info.playable_floors() {
        match info.record(number) {
            Some((record, _)) => is_used[record] = true,
            None => return false,
        }
    }
    !(by_every_record && is_used.contains(&false))
}

/// Numbers the records one after another. Each keeps its number of floors.
fn renumber(info: &mut CaveInfo, earlier: Option<&Earlier>) {
    let is_open_ended = info
        .floors
        .last()
        .is_some_and(|it| it.last_floor == UNSTATED);
    let mut floors: Vec<_> = info.floors.iter_mut().collect();
    if earlier.is_some_and(|it| !it.records.is_sorted()) {
        floors.order_by_key(|floor| floor.first_floor.cast_unsigned());
    }
    let mut next = 0i32;
    for floor in floors {
        // A last record may reach past the end of its cave.
        let known = earlier.filter(|it| it.version_of(floor).is_some());
        let end = known.map_or(i64::MAX, |it| it.floor_count.saturating_sub(1));
        let first = Some(floor.first_floor).filter(|&it| it != UNSTATED);
        let last = i64::from(floor.last_floor).min(end);
        let more = last.saturating_sub(first.unwrap_or(next).into());
        floor.first_floor = next;
        floor.last_floor = next.saturating_add(more.clamp(0, MAX_FLOORS.into()) as i32);
        next = floor.last_floor.saturating_add(1);
    }
    // A count that the editor changed is theirs, and `check` says if it is wrong.
    let untouched = earlier.map_or(1, |it| it.floor_count);
    if info.floor_count == UNSTATED || i64::from(info.floor_count) == untouched {
        info.floor_count = next;
    } else if let Some(last) = info.floors.last_mut().filter(|_| is_open_ended) {
        last.last_floor = last.last_floor.max(info.floor_count - 1);
    }
}

/// Gives the game's defaults to the numbers that an edit took out.
pub(super) fn use_defaults(info: &mut CaveInfo) {
    let (cave, record) = (CaveInfo::default(), FloorRecord::default());
    let ranges = info.floors.iter_mut().flat_map(|floor| {
        [
            (&mut floor.first_floor, record.first_floor),
            (&mut floor.last_floor, record.last_floor),
        ]
    });
    for (number, default) in ranges.chain([(&mut info.floor_count, cave.floor_count)]) {
        if *number == UNSTATED {
            *number = default;
        }
    }
}

/// If all that has changed is that a floor has been given the `version` for a CapInfo block that
/// its text holds already, reads the file again, so that the block is not written a second time.
pub(super) fn adopt_dead_ends(before: &CaveInfo, after: &mut CaveInfo) -> Result<()> {
    let mut pairs = before.floors.iter().zip(&after.floors);
    let Some(index) = pairs.position(|(old, new)| old.version < 1 && new.version >= 1) else {
        return Ok(());
    };
    let mut plain = before.clone();
    plain.floors[index].version = after.floors[index].version;
    if plain != *after {
        return Ok(());
    }
    // Below 0 a version is spelt out and has no list, so it can hold the place of the new one.
    plain.floors[index].version = -1;
    plain.saved_as = SavedAs {
        byte_order_mark: None,
        ..plain.saved_as
    };
    let mut bytes = text::write(&plain)?;
    let read = text::parse::<CaveInfo>(&bytes).document;
    let floor = read.floors.get(index);
    if let Some(floor) = floor.filter(|floor| floor.unread_dead_ends(&bytes).is_some()) {
        let version = after.floors[index].version.to_string();
        bytes.splice(floor.text.span("version"), version.into_bytes());
        *after = CaveInfo {
            saved_as: after.saved_as,
            ..text::parse_losslessly(&bytes)
        };
        after.numbering = numbering(after);
    }
    Ok(())
}
