//! A tidy map in no more memory than it needs, for the tree to keep.

use super::{Map, Tables};
use crate::map::MapUnit;
use crate::vectors::prefetch;

#[derive(Debug)]
pub(in crate::map) struct Sketch<'f> {
    units: Box<[MapUnit<'f>]>,
    door_count: u16,
    lost_doors: u16,
    room_count: u16,
    item_unit_count: u16,
    /// The same stretch of the owners, the partners, the rooms and the item units, and so on.
    stretches: Box<[[[u16; STRETCH]; 4]]>,
}

const STRETCH: usize = 16;

impl Sketch<'_> {
    #[inline(always)]
    pub fn prefetch(&self) {
        for index in [0, 4, 8] {
            prefetch(self.units.get(index));
        }
        for index in [0, 2, 4, 6] {
            prefetch(self.stretches.as_flattened().get(index));
        }
    }

    #[inline(always)]
    pub fn room_count(&self) -> u16 {
        self.room_count
    }
}

impl<'f> Map<'f> {
    /// Words that no other tidy map of its floor has.
    pub(in crate::map) fn describe(&self) -> Box<[u32]> {
        let units = self.units.iter().flat_map(|unit| {
            let piece = 4 * unit.index() as u32 + u32::from(unit.turn());
            [
                piece << 16 | u32::from(unit.first_door),
                unit.origin.0 as u32,
            ]
        });
        let partners = self.partners().iter().map(|&door| door.into());
        [self.units.len() as u32]
            .into_iter()
            .chain(units)
            .chain(partners)
            .collect()
    }

    pub(in crate::map) fn sketch(&self) -> Sketch<'f> {
        let Tables {
            owners,
            partners,
            rooms,
            item_units,
        } = &*self.tables;
        let tables = [owners, partners, rooms.table(), item_units.table()];
        let starts = (0..self.door_count.max(self.units.len() as u16)).step_by(STRETCH);
        Sketch {
            units: self.units[..].into(),
            door_count: self.door_count,
            lost_doors: self.lost_doors,
            room_count: rooms.len() as u16,
            item_unit_count: item_units.len() as u16,
            stretches: starts
                .map(|start| tables.map(|it| it.window(start)))
                .collect(),
        }
    }

    #[inline(always)]
    pub(in crate::map) fn restore(&mut self, sketch: &Sketch<'f>) {
        self.units.clear();
        self.units.extend_from_slice(&sketch.units);
        (self.door_count, self.lost_doors) = (sketch.door_count, sketch.lost_doors);
        let tables = &mut *self.tables;
        let rooms = tables.rooms.with_len(sketch.room_count);
        let item_units = tables.item_units.with_len(sketch.item_unit_count);
        for (index, stretches) in sketch.stretches.iter().enumerate() {
            let start = (index * STRETCH) as u16;
            tables.owners.set_window(start, stretches[0]);
            tables.partners.set_window(start, stretches[1]);
            rooms.set_window(start, stretches[2]);
            item_units.set_window(start, stretches[3]);
        }
    }
}
