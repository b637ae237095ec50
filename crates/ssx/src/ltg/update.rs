//! Keeping the grid in step with its course.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3};
use levelwright_base::order::distinct;
use serde::{Deserialize, Serialize};

use super::{Grid, Kind, SPLIT, SUB_CELLS};
use crate::bounds::Bounds;
use crate::bytes::{pick, word};
use crate::error::{Error, Result};
use crate::pbd::Pbd;

const CELL_SIZE: f32 = 10_000.0;
/// About 40 times the area of Garibaldi.
const MAX_CELLS: f32 = 16_384.0;
/// The room that SSX-Library, whose grids are known to work, leaves around a sub-cell's content.
const MARGIN: f32 = 50.0;

/// In which modes the grid lists an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Listed {
    Always,
    Race,
    ShowOff,
    Never,
}

/// The boxes of everything that a grid can list.
pub(crate) struct Boxes([Vec<Bounds>; 6]);

impl Boxes {
    pub fn of(pbd: &Pbd) -> Self {
        let lights: Vec<Bounds> = pbd.lights.iter().map(|light| light.bounds).collect();
        Self([
            pbd.patches.iter().map(|patch| patch.shape.bounds).collect(),
            pbd.instances
                .iter()
                .map(|instance| instance.bounds)
                .collect(),
            pbd.segments.iter().map(|segment| segment.bounds).collect(),
            lights.clone(),
            lights,
            pbd.particle_instances
                .iter()
                .map(|particles| particles.bounds)
                .collect(),
        ])
    }

    pub fn list(&self, kind: Kind) -> &[Bounds] {
        &self.0[kind as usize]
    }

    fn get(&self, kind: Kind, index: u32) -> Option<Bounds> {
        pick(self.list(kind), index)
            .copied()
            .filter(|bounds| bounds.is_finite())
    }
}

/// The records to take out of the grid and list afresh.
pub(crate) type Relisting = BTreeMap<(Kind, u32), Listed>;

impl Grid {
    /// How each of the first `count` records of a kind is listed.
    pub fn listings(&self, kind: Kind, count: usize) -> Vec<Listed> {
        let mut listings = vec![Listed::Never; count];
        for (index, listed) in self.entries(kind) {
            listings
                .get_mut(index as usize)
                .into_iter()
                .for_each(|listing| *listing = listed);
        }
        listings
    }

    fn entries(&self, kind: Kind) -> Vec<(u32, Listed)> {
        let all = self
            .cells
            .iter()
            .flatten()
            .flat_map(|cell| cell.entries(kind));
        let mut entries: Vec<_> = all.map(|index| (index, Listed::Always)).collect();
        for (_, _, sub) in self.sub_cells().filter(|_| kind == Kind::Instance) {
            entries.extend(
                sub.race_instances
                    .iter()
                    .map(|&index| (index, Listed::Race)),
            );
            entries.extend(
                sub.show_off_instances
                    .iter()
                    .map(|&index| (index, Listed::ShowOff)),
            );
        }
        entries
    }

    /// Whether the patches are where the game, going by the header's corner, looks for them.
    /// Those in `except` are known to have moved.
    pub fn is_aligned(&self, boxes: &Boxes, except: &Relisting) -> bool {
        let mut is_home = vec![None; boxes.list(Kind::Patch).len()];
        for (place, _, sub) in self.sub_cells() {
            let settled = sub
                .patches
                .iter()
                .filter(|&&index| !except.contains_key(&(Kind::Patch, index)));
            for (index, bounds) in
                settled.filter_map(|&index| Some((index, boxes.get(Kind::Patch, index)?)))
            {
                *is_home[index as usize].get_or_insert(false) |= overlaps(
                    self.footprint(place).grown(1.0),
                    Bounds::new(bounds.centre(), bounds.centre()),
                );
            }
        }
        !is_home.contains(&Some(false))
    }

    /// Lists these records where they now are. Cells that they neither leave nor enter keep their
    /// bytes, unless the grid has to grow or was never aligned.
    pub fn relist(&mut self, boxes: &Boxes, mut records: Relisting) -> Result<()> {
        let on_grid = |&(kind, index): &(Kind, u32)| {
            let centre = boxes
                .get(kind, index)
                .filter(|_| kind != Kind::Light)
                .map(Bounds::centre);
            centre.is_none_or(|centre| self.place_of(centre.truncate()).is_some())
        };
        let lights = self.lights(&records);
        if !(records.keys().all(on_grid) && self.is_aligned(boxes, &records)) {
            for kind in Kind::SOLID {
                // Later entries say more about an instance's modes, so they go first.
                for (index, listed) in self.entries(kind).into_iter().rev() {
                    records.entry((kind, index)).or_insert(listed);
                }
            }
            self.start_over(boxes, &records)?;
        }
        let mut touched = self.remove(boxes, &records);
        let fresh = self.insert(boxes, &records, &mut touched);
        self.insert_lights(boxes, &lights, &fresh, &mut touched);
        touched.into_iter().for_each(|cell| self.refit(boxes, cell));
        let used = self.cells.iter().flatten().map(|cell| cell.bounds.bounds());
        let all = used.fold(self.world.bounds(), Bounds::union);
        self.world = Bounds::new(self.origin().extend(all.min[2]), all.high()).into();
        Ok(())
    }

    /// Every light that belongs in the grid, and whether it has changed.
    fn lights(&self, records: &Relisting) -> Vec<(u32, bool)> {
        let listed = [Kind::LightInside, Kind::Light]
            .into_iter()
            .flat_map(|kind| self.entries(kind));
        let changed = records.keys().filter(|(kind, _)| *kind == Kind::Light);
        let all = listed
            .map(|(index, _)| index)
            .chain(changed.map(|&(_, index)| index));
        let with_change = |index| (index, records.contains_key(&(Kind::Light, index)));
        distinct(all).into_iter().map(with_change).collect()
    }

    /// Empties the grid and lays it over the records.
    fn start_over(&mut self, boxes: &Boxes, records: &Relisting) -> Result<()> {
        let solid = records
            .iter()
            .filter(|&(&(kind, _), &listed)| kind != Kind::Light && listed != Listed::Never);
        let all = solid
            .filter_map(|(&(kind, index), _)| boxes.get(kind, index))
            .reduce(Bounds::union)
            .unwrap_or_default()
            .grown(MARGIN);
        // Keeping the old lines keeps apart the instances that must not share a sub-cell.
        let line = if self.is_aligned(boxes, records) {
            self.origin()
        } else {
            Vec2::ZERO
        };
        let origin = line + ((all.low().truncate() - line) / CELL_SIZE).floor() * CELL_SIZE;
        let size = ((all.high().truncate() - origin) / CELL_SIZE).floor() + 1.0;
        if !(1.0..=MAX_CELLS).contains(&size.element_product()) {
            return Err(Error::refused(format!(
                "the course would span {} by {} cells of 100 m, over the limit of {MAX_CELLS} cells; positions are in centimetres",
                size.x, size.y
            )));
        }
        (self.columns, self.rows) = (size.x as u32, size.y as u32);
        (self.cell_size, self.sub_cell_size) = (CELL_SIZE, CELL_SIZE / SPLIT as f32);
        self.world = Bounds::new(origin.extend(all.min[2]), all.high()).into();
        self.cells = vec![None; size.element_product() as usize];
        Ok(())
    }

    /// Also drops the entries of records that are gone. Returns the cells that lost any.
    fn remove(&mut self, boxes: &Boxes, records: &Relisting) -> BTreeSet<usize> {
        let mut touched = BTreeSet::new();
        for (index, cell) in self
            .cells
            .iter_mut()
            .enumerate()
            .filter_map(|(index, cell)| Some((index, cell.as_mut()?)))
        {
            for kind in Kind::ALL {
                let record = if kind == Kind::LightInside {
                    Kind::Light
                } else {
                    kind
                };
                let stays = |&entry: &u32| {
                    !records.contains_key(&(record, entry))
                        && (entry as usize) < boxes.list(kind).len()
                };
                if !cell.entries(kind).all(|entry| stays(&entry)) {
                    let lists = cell
                        .sub_cells
                        .iter_mut()
                        .flat_map(|sub| sub.lists_mut(kind));
                    lists
                        .chain([&mut cell.shared[kind as usize]])
                        .for_each(|list| list.retain(stays));
                    touched.insert(index);
                }
            }
        }
        touched
    }

    /// Lists each record once, in the sub-cell that holds its centre. Returns the cells that are new.
    fn insert(
        &mut self,
        boxes: &Boxes,
        records: &Relisting,
        touched: &mut BTreeSet<usize>,
    ) -> BTreeSet<usize> {
        let mut fresh = BTreeSet::new();
        for (&(kind, index), &listed) in
            records.iter().filter(|((kind, _), _)| *kind != Kind::Light)
        {
            let place = boxes
                .get(kind, index)
                .and_then(|bounds| self.place_of(bounds.centre().truncate()));
            let Some([cell, sub]) = place.filter(|_| listed != Listed::Never) else {
                continue;
            };
            let Some(slot) = self.cells.get_mut(cell) else {
                continue;
            };
            if slot.is_none() {
                fresh.insert(cell);
            }
            touched.insert(cell);
            let mut lists = slot.get_or_insert_default().sub_cells[sub].lists_mut(kind);
            lists
                .get_mut(listed as usize)
                .into_iter()
                .for_each(|list| list.push(index));
        }
        fresh
    }

    /// A light goes once into each sub-cell that it reaches: a changed light anywhere, and any light in a new cell.
    fn insert_lights(
        &mut self,
        boxes: &Boxes,
        lights: &[(u32, bool)],
        fresh: &BTreeSet<usize>,
        touched: &mut BTreeSet<usize>,
    ) {
        for cell in 0..self.cells.len() {
            let footprints: [Bounds; SUB_CELLS] =
                std::array::from_fn(|sub| self.footprint([cell, sub]));
            let Some(content) = &mut self.cells[cell] else {
                continue;
            };
            let (whole, is_fresh) = (
                footprints[0].union(footprints[SUB_CELLS - 1]),
                fresh.contains(&cell),
            );
            let due = lights.iter().filter(|&&(_, changed)| changed || is_fresh);
            let due = due.filter_map(|&(index, _)| Some((index, boxes.get(Kind::Light, index)?)));
            for (index, reach) in due.filter(|&(_, reach)| overlaps(whole, reach)) {
                let reached = content
                    .sub_cells
                    .iter_mut()
                    .zip(footprints)
                    .filter(|&(_, footprint)| overlaps(footprint, reach));
                reached.for_each(|(sub, _)| sub.lights_crossing.push(index));
                touched.insert(cell);
            }
        }
    }

    /// Fits a cell's boxes to what it lists, and drops a cell that lists only lights.
    fn refit(&mut self, boxes: &Boxes, index: usize) {
        let Some(mut cell) = self.cells[index].take() else {
            return;
        };
        for sub in 0..SUB_CELLS {
            let content = enclose(boxes, |kind| cell.sub_cells[sub].entries(kind));
            cell.sub_cells[sub].bounds = content.unwrap_or(self.footprint([index, sub])).into();
        }
        cell.element_total = word(
            Kind::ALL
                .iter()
                .map(|&kind| cell.entries(kind).count())
                .sum(),
        );
        if let Some(bounds) = enclose(boxes, |kind| cell.entries(kind)) {
            cell.bounds = bounds.into();
            self.cells[index] = Some(cell);
        }
    }
}

fn enclose<I: Iterator<Item = u32>>(boxes: &Boxes, entries: impl Fn(Kind) -> I) -> Option<Bounds> {
    let all = Kind::SOLID
        .into_iter()
        .flat_map(|kind| entries(kind).filter_map(move |index| boxes.get(kind, index)));
    all.reduce(Bounds::union).map(|bounds| bounds.grown(MARGIN))
}

/// Seen from above.
pub(crate) fn overlaps(a: Bounds, b: Bounds) -> bool {
    let flat = Vec3::truncate;
    flat(a.low()).cmple(flat(b.high())).all() && flat(b.low()).cmple(flat(a.high())).all()
}
