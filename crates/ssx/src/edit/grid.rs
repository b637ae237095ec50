//! Which records an edit has moved, and their listing in the grid.

use levelwright_core::{Effects, Result};

use super::missing;
use crate::bounds::Bounds;
use crate::bytes::{pick, word};
use crate::course::Course;
use crate::ltg::{Boxes, Kind, Listed, Relisting};
use crate::neighbours::{Found, Neighbours};
use crate::pbd::Pbd;

pub(super) fn update(
    before: Option<&Course>,
    after: &Course,
    pbd: &Pbd,
    neighbours: &Neighbours,
    effects: &mut Effects,
) -> Result<()> {
    let boxes = Boxes::of(pbd);
    let mut records = moved(before.unwrap_or(after), after, pbd, &boxes);
    let Some(Found {
        path,
        content: mut grid,
    }) = neighbours.grid()?
    else {
        let is_unlisted = before.is_some()
            && after.instances.iter().any(|instance| {
                instance
                    .listed
                    .is_some_and(|listed| listed != Listed::Always)
            });
        if !records.is_empty() || is_unlisted {
            effects.warnings.push(missing(
                ".ltg",
                "the grid was not updated, and the game will not find what moved",
            ));
        }
        return Ok(());
    };
    let listings = grid.listings(Kind::Instance, after.instances.len());
    for ((index, instance), old) in after.instances.iter().enumerate().zip(listings) {
        let is_new = index >= after.as_read.instances;
        let listed = instance
            .listed
            .unwrap_or(if is_new { Listed::Always } else { old });
        let key = (Kind::Instance, word(index));
        if listed != old || records.contains_key(&key) {
            records.insert(key, listed);
        }
    }
    if !records.is_empty() || pbd.segments.len() < before.unwrap_or(after).segments.len() {
        grid.relist(&boxes, records)?;
        effects.files.push((path, grid.to_bytes()?));
    }
    Ok(())
}

/// The records whose boxes are not as `old` read them, or that `new` wants worked out again.
fn moved(old: &Course, new: &Course, pbd: &Pbd, boxes: &Boxes) -> Relisting {
    let mut records = Relisting::new();
    for kind in Kind::SOLID.into_iter().chain([Kind::Light]) {
        let (was, is) = (boxes_as_read(old, kind), boxes_as_read(new, kind));
        for (index, &bounds) in boxes.list(kind).iter().enumerate() {
            let is_reset = match kind {
                Kind::Segment => pick(&new.splines, pbd.segments[index].spline)
                    .is_some_and(|spline| spline.derived.is_none()),
                _ => is.get(index).is_none_or(Option::is_none),
            };
            if is_reset
                || !was
                    .get(index)
                    .copied()
                    .flatten()
                    .is_some_and(|was| was.same(bounds))
            {
                records.insert((kind, word(index)), Listed::Always);
            }
        }
    }
    records
}

fn boxes_as_read(course: &Course, kind: Kind) -> Vec<Option<Bounds>> {
    macro_rules! boxes {
        ($list:ident) => {
            course
                .$list
                .iter()
                .take(course.as_read.$list)
                .map(|form| Some(form.derived.as_ref()?.bounds))
                .collect()
        };
    }
    match kind {
        Kind::Patch => boxes!(patches),
        Kind::Instance => boxes!(instances),
        Kind::Particle => boxes!(particle_instances),
        Kind::Light | Kind::LightInside => boxes!(lights),
        Kind::Segment => course
            .segments
            .iter()
            .map(|segment| Some(segment.bounds))
            .collect(),
    }
}
