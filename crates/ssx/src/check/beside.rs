//! A course against the files beside it.

use levelwright_base::order::distinct;
use levelwright_base::{Advice, Diagnostic, Remedy};

use super::{Findings, indices, recompute};
use crate::bounds::Bounds;
use crate::bytes::pick;
use crate::ltg::{Boxes, Grid, Kind, Listed, Relisting, overlaps};
use crate::neighbours::{Neighbours, readable};
use crate::pbd::Pbd;
use crate::ssf::Behaviour;
use crate::ssh::Bank;

/// What [`alone`](super::alone) finds, and what only the course's other files show.
pub(crate) fn with_neighbours(pbd: &Pbd, neighbours: &Neighbours) -> Vec<Diagnostic> {
    let mut found = Findings(super::alone(pbd));
    if let Some(bank) = readable(neighbours.textures()) {
        textures(pbd, bank.images.len(), &mut found);
    }
    if let Some(bank) = readable(neighbours.lightmaps()) {
        for (at, patch) in pbd.patches.iter().enumerate() {
            found.optional_index(patch.lightmap, "lightmap page", bank.images.len(), || {
                format!("patches.{at}.lightmap.page")
            });
        }
    }
    if let Some(behaviour) = readable(neighbours.behaviour()) {
        tables(pbd, &behaviour, &mut found);
    }
    if let Some(grid) = readable(neighbours.grid()) {
        let boxes = Boxes::of(pbd);
        listings(pbd, &grid, &boxes, &mut found);
        cells(pbd, &grid, &boxes, &mut found);
    }
    found.0
}

fn textures(pbd: &Pbd, count: usize, found: &mut Findings) {
    let stated = pbd.texture_count as usize;
    let (field, value) = ("texture_count".into(), count.to_string());
    let help = Remedy::Set { field, value }.to("mend the count");
    if stated == 0 {
        indices::textures(pbd, count, found);
        if count > 0 && !pbd.patches.is_empty() {
            let message = format!(
                "the header counts no textures though the .ssh has {count}, so the game draws the terrain untextured"
            );
            found.warning("ssx-texture-count", "texture_count".into(), message, help);
        }
    } else if stated != count {
        found.error(
            "ssx-texture-count",
            "texture_count".into(),
            format!("the header counts {stated} textures, but the .ssh has {count}"),
            help,
        );
    }
}

fn tables(pbd: &Pbd, behaviour: &Behaviour, found: &mut Findings) {
    for (list, has, needs) in [
        ("instances", behaviour.instances.len(), pbd.instances.len()),
        ("splines", behaviour.splines.len(), pbd.splines.len()),
    ] {
        if has < needs {
            let message = format!(
                "there are {needs}, but the .ssf has entries for {has}, and the game reads past its table"
            );
            found.error(
                "ssx-ssf-count",
                list.into(),
                message,
                "any edit of the course adds the missing entries",
            );
        }
    }
    for (at, &record) in behaviour.instances.iter().enumerate() {
        found.index(
            record,
            "property record in the .ssf numbered",
            behaviour.properties.len(),
            || format!("instances.{at}.visible"),
        );
    }
}

/// The record that a user would edit to have this entry listed again, and how.
fn owner(pbd: &Pbd, kind: Kind, index: usize) -> (String, Advice) {
    let help = match kind {
        Kind::Segment => recompute("splines", pbd.segments[index].spline),
        _ => recompute(kind.list(), index),
    };
    (format!("{}.{index}", kind.list()), help)
}

fn listings(pbd: &Pbd, grid: &Grid, boxes: &Boxes, found: &mut Findings) {
    for kind in Kind::SOLID {
        let listings = grid.listings(kind, boxes.list(kind).len());
        for (index, _) in listings
            .into_iter()
            .enumerate()
            .filter(|&(_, listed)| listed == Listed::Never)
        {
            let (field, help) = owner(pbd, kind, index);
            let message = "the .ltg does not list it, so it is neither drawn nor hit";
            match kind {
                // Modders take a prop out of a course in this way.
                Kind::Instance => found.warning(
                    "ssx-not-in-grid",
                    field,
                    message,
                    "unless that is meant, set its `listed` to \"always\"",
                ),
                _ => found.error("ssx-not-in-grid", field, message, help),
            }
        }
    }
    let used: Vec<Bounds> = grid
        .sub_cells()
        .filter(|([_, sub], ..)| *sub == 0)
        .map(|(_, cell, _)| cell.bounds.bounds())
        .collect();
    let [inside, crossing] =
        [Kind::LightInside, Kind::Light].map(|kind| grid.listings(kind, pbd.lights.len()));
    for (index, light) in pbd
        .lights
        .iter()
        .enumerate()
        .filter(|&(index, _)| [inside[index], crossing[index]] == [Listed::Never; 2])
    {
        let is_on_used_cell = grid
            .place_of(light.bounds.centre().truncate())
            .is_some_and(|[cell, _]| pick(&grid.cells, cell).is_some_and(Option::is_some));
        if is_on_used_cell && used.iter().any(|&cell| overlaps(cell, light.bounds)) {
            let (field, help) = owner(pbd, Kind::Light, index);
            found.warning(
                "ssx-not-in-grid",
                field,
                "the .ltg does not list it, so it lights nothing",
                help,
            );
        }
    }
}

fn cells(pbd: &Pbd, grid: &Grid, boxes: &Boxes, found: &mut Findings) {
    for kind in Kind::ALL {
        let count = crate::bytes::word(boxes.list(kind).len());
        let listed = grid
            .cells
            .iter()
            .flatten()
            .flat_map(|cell| cell.entries(kind));
        for index in distinct(listed.filter(|&index| index >= count)) {
            let message = format!(
                "the .ltg lists entry {index}, but there are {}",
                boxes.list(kind).len()
            );
            found.error(
                "ssx-index-out-of-range",
                kind.list().into(),
                message,
                "moving any record drops such entries",
            );
        }
    }
    for kind in Kind::SOLID {
        let (mut listed, mut held) = (Vec::new(), vec![false; boxes.list(kind).len()]);
        for (_, cell, sub) in grid.sub_cells() {
            for (index, &bounds) in sub
                .entries(kind)
                .filter_map(|index| Some((index as usize, pick(boxes.list(kind), index)?)))
            {
                listed.push(index);
                held[index] |=
                    sub.bounds.bounds().holds(bounds) && cell.bounds.bounds().holds(bounds);
            }
        }
        listed.retain(|&index| !held[index]);
        for index in distinct(listed) {
            let (field, help) = owner(pbd, kind, index);
            found.error("ssx-stale-grid", field, "it has left the box of the .ltg cell that lists it, so the game looks for it in the wrong place", help);
        }
    }
    if !grid.is_aligned(boxes, &Relisting::new()) {
        let message = "the .ltg does not list the patches in the cells where the game, counting from the corner in its header, looks for them";
        found.warning(
            "ssx-grid-origin",
            "patches".into(),
            message,
            Remedy::Reset {
                field: "patches.0.derived".into(),
            }
            .to("move any record, or else rebuild the grid"),
        );
    }
}

/// What the game would get wrong with a bank of textures.
pub(crate) fn bank(bank: &Bank) -> Vec<Diagnostic> {
    let mut found = Findings::default();
    let is_for_course = bank.is_for_course();
    for (at, picture) in bank.images.iter().enumerate() {
        let field = format!("images.{at}");
        match picture.decode(crate::ssh::Scale::Full) {
            Err(error) => found.error(
                "ssx-bad-image",
                field,
                error.to_string(),
                Remedy::ImportPicture {
                    field: format!("images.{at}.png"),
                }
                .to("replace it"),
            ),
            Ok(image) if is_for_course && !crate::ssh::is_course_size(&image) => {
                let message = format!(
                    "it is {}x{}, and no course of the game has such a texture",
                    image.width(),
                    image.height()
                );
                found.warning(
                    "ssx-texture-size",
                    field,
                    message,
                    "make each side 16, 32, 64, 128 or 256",
                );
            }
            Ok(_) => {}
        }
    }
    found.0
}
