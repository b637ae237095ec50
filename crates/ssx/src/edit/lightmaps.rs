//! Lightmap tiles for new patches.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};

use glam::Vec3;
use levelwright_core::{Effects, Result};
use levelwright_scene::Image;

use super::missing;
use crate::bytes::pick;
use crate::course::{Course, PatchForm, Tile};
use crate::neighbours::{Found, Neighbours};
use crate::ssh::{Bank, Picture, Scale};

const PAGE_SIDE: u32 = 128;
const TILE_SIDE: u32 = 8;
const TILES_ACROSS: u32 = PAGE_SIDE / TILE_SIDE;
/// No colour taken away, and most of the light.
const PLAIN_LIGHT: [u8; 4] = [0, 0, 0, 220];

/// A tile's page, column and row.
type Slot = (i16, u32, u32);

fn slot_of(tile: Tile) -> Slot {
    let [x, y] = [0, 1].map(|axis| (tile.tile[axis] * TILES_ACROSS as f32).round() as u32);
    (tile.page, x.min(TILES_ACROSS - 1), y.min(TILES_ACROSS - 1))
}

fn tile_at((page, x, y): Slot) -> Tile {
    Tile {
        page,
        tile: [x, y, 1, 1].map(|tiles| tiles as f32 / TILES_ACROSS as f32),
    }
}

/// Gives a free tile to each patch that has none or is a new copy. A copy is lit as its original,
/// and any other evenly, as its nearest neighbour is in the middle.
pub(super) fn assign_tiles(
    course: &mut Course,
    neighbours: &Neighbours,
    effects: &mut Effects,
) -> Result<()> {
    let mut used = HashSet::new();
    let mut needs_tile = |(at, patch): &(usize, &PatchForm)| {
        patch
            .lightmap
            .is_none_or(|tile| !used.insert(slot_of(tile)) && *at >= course.as_read.patches)
    };
    let needy: Vec<usize> = course
        .patches
        .iter()
        .enumerate()
        .filter(&mut needs_tile)
        .map(|(at, _)| at)
        .collect();
    if needy.is_empty() {
        return Ok(());
    }
    let slots = (0..=i16::MAX).flat_map(|page| {
        (0..TILES_ACROSS.pow(2)).map(move |at| (page, at % TILES_ACROSS, at / TILES_ACROSS))
    });
    let mut fills = Vec::new();
    for (&at, slot) in needy.iter().zip(slots.filter(|slot| !used.contains(slot))) {
        let patch = &course.patches[at];
        fills.push((
            slot,
            patch
                .lightmap
                .or_else(|| nearest_tile(course, patch))
                .map(slot_of),
            patch.lightmap.is_some(),
        ));
        course.patches[at].lightmap = Some(tile_at(slot));
    }
    let Some(Found { path, content }) = neighbours.lightmaps()? else {
        effects.warnings.push(missing(
            "_L.ssh",
            "the new patches' lightmap tiles were not painted",
        ));
        return Ok(());
    };
    let mut pages = Pages {
        bank: content,
        opened: BTreeMap::new(),
    };
    for (slot, source, is_copy) in fills {
        pages.fill(slot, source, is_copy)?;
    }
    effects.files.push((path, pages.write()?));
    Ok(())
}

fn nearest_tile(course: &Course, patch: &PatchForm) -> Option<Tile> {
    let middle = |patch: &PatchForm| {
        Vec3::from(patch.control_points[5]) + Vec3::from(patch.control_points[10])
    };
    let distance = |other: &PatchForm| middle(other).distance_squared(middle(patch));
    course
        .patches
        .iter()
        .take(course.as_read.patches)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))?
        .lightmap
}

struct Pages {
    bank: Bank,
    opened: BTreeMap<usize, Vec<[u8; 4]>>,
}

impl Pages {
    fn page(&mut self, page: i16) -> Result<&mut Vec<[u8; 4]>> {
        let index = usize::try_from(page).unwrap_or(0);
        Ok(match self.opened.entry(index) {
            Entry::Occupied(opened) => opened.into_mut(),
            Entry::Vacant(unopened) => {
                let stored = self
                    .bank
                    .images
                    .get(index)
                    .map(|picture| picture.decode(Scale::Full))
                    .transpose()?;
                if stored
                    .as_ref()
                    .is_some_and(|image| [image.width(), image.height()] != [PAGE_SIDE; 2])
                {
                    return Err(crate::Error::refused(format!(
                        "lightmap page {page} is not {PAGE_SIDE} pixels square"
                    ))
                    .into());
                }
                unopened.insert(stored.map_or_else(
                    || vec![PLAIN_LIGHT; PAGE_SIDE.pow(2) as usize],
                    |image| image.pixels().to_vec(),
                ))
            }
        })
    }

    fn fill(&mut self, slot: Slot, source: Option<Slot>, is_copy: bool) -> Result<()> {
        let texel = |(_, x, y): Slot, at: u32| {
            ((y * TILE_SIDE + at / TILE_SIDE) * PAGE_SIDE + x * TILE_SIDE + at % TILE_SIDE) as usize
        };
        let source = source.filter(|&(page, ..)| pick(&self.bank.images, page).is_some());
        let middle = TILE_SIDE * (TILE_SIDE + 1) / 2;
        for at in 0..TILE_SIDE.pow(2) {
            let light = match source {
                Some(source) => {
                    self.page(source.0)?[texel(source, if is_copy { at } else { middle })]
                }
                None => PLAIN_LIGHT,
            };
            self.page(slot.0)?[texel(slot, at)] = light;
        }
        Ok(())
    }

    fn write(mut self) -> Result<Vec<u8>> {
        let last = self.opened.keys().last().copied().unwrap_or(0);
        for index in self.bank.images.len()..=last {
            self.page(index as i16)?;
            self.bank.images.push(Picture::numbered(index));
            self.bank.align_images();
        }
        for (index, pixels) in self.opened {
            let image = Image::from_fn(PAGE_SIDE, PAGE_SIDE, |x, y| {
                pixels[(y * PAGE_SIDE + x) as usize]
            });
            let picture = &mut self.bank.images[index];
            if !picture
                .decode(Scale::Full)
                .is_ok_and(|old| old.rgba() == image.rgba())
            {
                picture.encode(&image, Scale::Full, true);
            }
        }
        Ok(self.bank.write()?)
    }
}
