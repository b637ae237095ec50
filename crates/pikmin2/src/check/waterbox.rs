//! Water that does not do what it seems to.

use levelwright_cavegen::CELL_SIZE;
use levelwright_core::{Diagnostic, File};
use levelwright_scene::glam::{Vec2, Vec3, Vec3Swizzles};
use levelwright_vfs::path;

use super::{Report, warning};
use crate::files::waterbox::{Waterbox, Waterboxes};
use crate::{Collision, Face};

/// A creature is in water when its centre is this far below the surface.
const WET_DEPTH: f32 = 3.0;

/// Retail boxes reach up to this far past their unit, under its walls.
const OVERHANG: f32 = 1.0;

pub(crate) fn waterboxes(water: &Waterboxes, file: File<'_>, report: &mut Report) {
    if water.boxes.is_empty() {
        return;
    }
    let collision = Collision::load(file.source, path::parent(file.path), &mut Vec::new());
    let faces: Vec<_> = collision.iter().flat_map(Collision::faces).collect();
    // An area above ground keeps its route elsewhere.
    let is_unit = file.source.exists(&file.sibling("route.txt"));
    let half_size = half_size(&faces).filter(|_| is_unit);
    for waterbox in water.boxes.iter().take(super::MAX_FINDINGS) {
        report.extend(swapped(waterbox, is_unit));
        report.extend(dry(waterbox, &faces));
        report.extend(half_size.and_then(|half_size| overhanging(waterbox, half_size)));
    }
}

fn swapped(water: &Waterbox, is_unit: bool) -> Option<Diagnostic> {
    let Waterbox {
        x1,
        y1,
        z1,
        x2,
        y2,
        z2,
        text,
    } = water;
    if y1.0 > y2.0 {
        let message = format!(
            "y1 is above y2, and the game takes y2 ({}) for the surface",
            y2.0
        );
        return Some(
            warning("swapped-corners", text.span("y2"), message).help("exchange y1 and y2"),
        );
    }
    let (field, swapped, help) = match (x1.0 > x2.0, z1.0 > z2.0) {
        (true, true) => (
            "x1",
            "x1 is above x2 and z1 above z2",
            "exchange x1 with x2, and z1 with z2",
        ),
        (true, false) => ("x1", "x1 is above x2", "exchange x1 and x2"),
        (false, true) => ("z1", "z1 is above z2", "exchange z1 and z2"),
        (false, false) => return None,
    };
    let in_caves = if is_unit {
        "a cave puts them in order, but "
    } else {
        ""
    };
    let message = format!("{swapped}; {in_caves}above ground such water is drawn and wets nothing");
    Some(warning("swapped-corners", text.span(field), message).help(help))
}

/// The least and the greatest x and z of some points.
fn bounds(points: impl IntoIterator<Item = Vec3>) -> (Vec2, Vec2) {
    let widen =
        |(low, high): (Vec2, Vec2), point: Vec3| (low.min(point.xz()), high.max(point.xz()));
    points
        .into_iter()
        .fold((Vec2::INFINITY, Vec2::NEG_INFINITY), widen)
}

fn footprint(water: &Waterbox) -> (Vec2, Vec2) {
    let corners = water.spec();
    bounds([corners.first.into(), corners.second.into()])
}

fn dry(water: &Waterbox, faces: &[Face]) -> Option<Diagnostic> {
    let (low, high) = footprint(water);
    let beneath = faces.iter().filter(|face| {
        let (face_low, face_high) = bounds(face.corners);
        face.normal.y > 0.0 && face_low.cmplt(high).all() && face_high.cmpgt(low).all()
    });
    let lowest = beneath
        .flat_map(|face| face.corners)
        .map(|corner| corner.y)
        .reduce(f32::min)?;
    (water.y2.0 - WET_DEPTH < lowest).then(|| {
        let message = format!("the surface is at {}, and the floor there is never below {lowest:.1}, so nothing gets wet", water.y2.0);
        warning("water-below-floor", water.text.span("y2"), message).help(format!("raise y2 to well above {:.0}; y1 makes no difference", lowest + WET_DEPTH))
    })
}

/// Half a unit's width and depth, taking it to have the fewest cells that hold its collision.
fn half_size(faces: &[Face]) -> Option<Vec2> {
    let (low, high) = bounds(faces.iter().flat_map(|face| face.corners));
    let step = CELL_SIZE / 2.0;
    // Modelled edges miss the grid by a little.
    let half_size = ((low.abs().max(high.abs()) - 5.0) / step).ceil() * step;
    half_size.is_finite().then_some(half_size)
}

fn overhanging(water: &Waterbox, half_size: Vec2) -> Option<Diagnostic> {
    let Waterbox {
        x1,
        z1,
        x2,
        z2,
        text,
        ..
    } = water;
    let sides = [
        ("x1", x1, half_size.x),
        ("z1", z1, half_size.y),
        ("x2", x2, half_size.x),
        ("z2", z2, half_size.y),
    ];
    let (field, value, edge) = sides
        .into_iter()
        .find(|(_, value, edge)| value.0.abs() > edge + OVERHANG)?;
    let message = format!(
        "the box reaches {:.0} past the unit's edge, and floods any low ground in the unit next to it",
        value.0.abs() - edge
    );
    Some(
        warning("water-leaves-unit", text.span(field), message)
            .help(format!("keep {field} between -{edge} and {edge}")),
    )
}
