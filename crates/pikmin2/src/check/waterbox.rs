//! Water that does not do what it seems to.

use levelwright_base::Diagnostic;
use levelwright_cavegen::CELL_SIZE;
use levelwright_core::File;
use levelwright_scene::glam::{Vec2, Vec3, Vec3Swizzles};
use levelwright_vfs::path;

use super::{Report, past_limit, warning};
use crate::files::doors::unit_of;
use crate::files::waterbox::{Waterbox, Waterboxes};
use crate::{Collision, Face};

/// A creature is in water when its centre is this far below the surface.
const WET_DEPTH: f32 = 3.0;

/// Retail boxes reach up to this far past their unit, under its walls.
const OVERHANG: f32 = 1.0;

/// A unit with a longer side is a whole area made into a floor, and has no neighbour to flood.
const LARGEST_ROOM: f32 = 24.0 * CELL_SIZE;

/// What the water is in.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Unit,
    /// Above ground.
    Area,
    Unknown,
}

impl Setting {
    fn of(file: File<'_>) -> Self {
        let has = |name| file.source.exists(&file.sibling(name));
        let located = file.source.locate(file.path).to_ascii_lowercase();
        let mut above = located.rsplit('/').skip(3);
        let is_among_areas = matches!(
            (above.next(), above.next()),
            (Some("map"), Some("kando")) | (Some("maps"), _)
        );
        if unit_of(file, "waterbox.txt").is_some() {
            Self::Unit
        } else if is_among_areas {
            Self::Area
        } else if has("layout.txt") || has("route.txt") {
            Self::Unit
        } else if has("grid.bin") {
            // An area keeps its route elsewhere.
            Self::Area
        } else {
            Self::Unknown
        }
    }
}

pub(crate) fn waterboxes(water: &Waterboxes, file: File<'_>, report: &mut Report) {
    if water.boxes.is_empty() {
        return;
    }
    if let Some(excess) = past_limit("boxes", water.boxes.len(), water.text.span("boxes")) {
        return report.add(excess);
    }
    let collision = Collision::load(file.source, path::parent(file.path), &mut Vec::new());
    let faces: Vec<_> = collision.iter().flat_map(Collision::faces).collect();
    let setting = Setting::of(file);
    let half_size = half_size(&faces)
        .filter(|it| setting == Setting::Unit && it.max_element() <= LARGEST_ROOM / 2.0);
    for waterbox in &water.boxes {
        report.extend(upside_down(waterbox));
        report.extend(swapped(waterbox, setting));
        if setting == Setting::Area {
            report.extend(off_the_map(waterbox, &faces));
        }
        report.extend(dry(waterbox, &faces));
        report.extend(half_size.and_then(|half_size| overhanging(waterbox, half_size)));
    }
}

fn upside_down(Waterbox { y1, y2, text, .. }: &Waterbox) -> Option<Diagnostic> {
    let message = format!(
        "y1 is above y2, and the game takes y2 ({}) for the surface",
        y2.0
    );
    let finding = warning("swapped-corners", text.span("y2"), message);
    (y1.0 > y2.0).then(|| finding.help("exchange y1 and y2"))
}

fn swapped(water: &Waterbox, setting: Setting) -> Option<Diagnostic> {
    let Waterbox {
        x1,
        z1,
        x2,
        z2,
        text,
        ..
    } = water;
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
    let effect = match setting {
        Setting::Unit => {
            "a cave puts them in order, so it works here, but not if it is copied to an area"
        }
        Setting::Area => {
            "above ground the game does not put them in order, so this water is drawn and wets nothing"
        }
        Setting::Unknown => {
            "a cave puts them in order, but above ground such water is drawn and wets nothing"
        }
    };
    let message = format!("{swapped}; {effect}");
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

fn off_the_map(water: &Waterbox, faces: &[Face]) -> Option<Diagnostic> {
    let (low, high) = footprint(water);
    let (map_low, map_high) = bounds(faces.iter().flat_map(|face| face.corners));
    let is_over_map = low.cmplt(map_high).all() && high.cmpgt(map_low).all();
    (!faces.is_empty() && !is_over_map).then(|| {
        let help = format!(
            "above ground a box is in the world's coordinates; the area runs from x {:.0}, z {:.0} to x {:.0}, z {:.0}",
            map_low.x, map_low.y, map_high.x, map_high.y
        );
        let message = "the box lies outside the area, so nothing gets wet";
        warning("water-outside-area", water.text.span("x1"), message).help(help)
    })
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
pub(crate) fn half_size(faces: &[Face]) -> Option<Vec2> {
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
