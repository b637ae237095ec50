//! Whether collision has a floor to stand on.

use levelwright_base::{Diagnostic, Severity};
use levelwright_core::File;
use levelwright_scene::glam::{Vec3, Vec3Swizzles};

use super::grid::Grid;
use crate::files::doors::unit_of;
use crate::files::{self, route::Route};
use crate::{Caves, text};

/// How far past a floor's edge a waypoint may be. Those in doors are right on it.
const MARGIN: f32 = 10.0;
/// How far above or below a floor a waypoint may be, and still stand on it.
const STEP: f32 = 30.0;
/// A sample of this many tells as much as a whole route.
const MOST_WAYPOINTS: usize = 64;

type Face = [Vec3; 3];

/// Why nothing can stand on `grid`, if that is so. The route beside it says where things should.
pub(super) fn no_floor(file: File<'_>, grid: &Grid) -> Option<Diagnostic> {
    let faces = grid.triangles.iter().map(|it| grid.points(it.corners));
    let faces: Vec<Face> = faces.collect::<Option<_>>()?;
    let waypoints = waypoints(file);
    let floor = floor_of(&faces, |point| point);
    let finding = |severity, cause: &str, help: &str| {
        let message = format!("{cause}, so there is no floor and everything falls through");
        Some(Diagnostic::new(severity, "no-floor", message).help(help))
    };
    if is_on_its_side(&faces, &floor, &waypoints) {
        let help = "export it again with Y as the up axis, not Z";
        return finding(Severity::Error, "the collision lies on its side", help);
    }
    if let Some(percent) = percent_facing_down(grid, &faces) {
        let cause = format!("{percent:.0}% of the collision faces down");
        let help =
            "flip the faces in the modelling program, or exchange two corners of each triangle";
        return finding(Severity::Error, &cause, help);
    }
    let cause = if faces.is_empty() {
        "the collision has no triangles"
    } else if floor.is_empty() {
        "none of the collision faces up"
    } else if 4 * count_on(&floor, &waypoints, f32::INFINITY) < waypoints.len() {
        "the collision misses nearly all of the waypoints in route.txt"
    } else {
        return None;
    };
    let severity = match needs_own_floor(file, &waypoints) {
        Some(false) => return None,
        // It may be scenery for an invisible floor.
        None if !floor.is_empty() => Severity::Warning,
        _ => Severity::Error,
    };
    let help = "export the ground along with the walls, with Y as the up axis; \
                or give each cave floor that uses it an invisible floor (`f013`)";
    finding(severity, cause, help)
}

/// Whether anything would stand on a unit's own collision, if the game around it tells.
fn needs_own_floor(file: File<'_>, waypoints: &[Vec3]) -> Option<bool> {
    let (folders, name) = unit_of(file, "grid.bin")?;
    let listings = folders.listings_for(name, file);
    let listings = listings.of(name);
    let unit = &listings.first()?.unit;
    // Romhacks close the door of a whole area with a blank unit that nobody enters.
    let is_outside = |point: &Vec3| !unit.holds(point.xz());
    if unit.doors.len() == 1 && !waypoints.is_empty() && waypoints.iter().all(is_outside) {
        return Some(false);
    }
    let mut floors = folders.uses_of_lists(listings);
    let caves = Caves::new(folders);
    floors.retain(|it| caves.is_loaded(&it.cave) == Some(true));
    (!floors.is_empty()).then(|| floors.iter().any(|it| !it.has_invisible_floor))
}

fn waypoints(file: File<'_>) -> Vec<Vec3> {
    // The route's own check says why it cannot be read.
    let bytes = files::read(file.source, &file.sibling("route.txt")).unwrap_or_default();
    let route = text::parse::<Route>(&bytes).document;
    let stride = route.waypoints.len().div_ceil(MOST_WAYPOINTS).max(1);
    let sample = route.waypoints.iter().step_by(stride);
    sample
        .map(|it| Vec3::from(it.position.map(|axis| axis.0)))
        .collect()
}

fn normal([a, b, c]: Face) -> Vec3 {
    (c - a).cross(b - a)
}

/// The faces that are level enough to stand on, after a `turn` of the whole.
fn floor_of(faces: &[Face], turn: fn(Vec3) -> Vec3) -> Vec<Face> {
    let turned = faces.iter().map(|face| face.map(turn));
    turned
        .filter(|&face| normal(face).normalize_or_zero().y > 0.5)
        .collect()
}

/// How many waypoints have floor within `reach` above or below them.
fn count_on(floor: &[Face], waypoints: &[Vec3], reach: f32) -> usize {
    let bears = |face @ [a, b, c]: Face, point: Vec3| {
        let is_inside = |(from, to): (Vec3, Vec3)| {
            let along = (to - from).xz().normalize_or_zero();
            along.perp_dot((point - from).xz()) >= -MARGIN
        };
        // The margins of a sliver's edges meet far beyond its tip.
        let nearest = point.max(a.min(b).min(c)).min(a.max(b).max(c));
        nearest.xz().distance(point.xz()) <= MARGIN
            && [(a, b), (b, c), (c, a)].into_iter().all(is_inside)
            && (normal(face).dot(point - a) / normal(face).y).abs() <= reach
    };
    let is_borne = |point: &&Vec3| floor.iter().any(|&face| bears(face, **point));
    waypoints.iter().filter(is_borne).count()
}

/// Walls make a floor of sorts then, so it shows only in how much better the route fits after a
/// quarter turn.
fn is_on_its_side(faces: &[Face], floor: &[Face], waypoints: &[Vec3]) -> bool {
    let turns: [fn(Vec3) -> Vec3; 2] = [
        |it| Vec3::new(it.x, -it.z, it.y),
        |it| Vec3::new(it.x, it.z, -it.y),
    ];
    let to_beat = (2 * count_on(floor, waypoints, STEP)).max(waypoints.len() / 2);
    let fits = |turn| count_on(&floor_of(faces, turn), waypoints, STEP) > to_beat;
    to_beat < waypoints.len() && turns.into_iter().any(fits)
}

/// Seen from above, a real unit has at most as much ceiling as floor.
fn percent_facing_down(grid: &Grid, faces: &[Face]) -> Option<f32> {
    let (mut floor, mut ceiling) = (0.0, 0.0);
    for (triangle, &face) in grid.triangles.iter().zip(faces) {
        let faces_up = triangle.planes[0][1] > 0.0;
        *(if faces_up { &mut floor } else { &mut ceiling }) += normal(face).y.abs();
    }
    (ceiling > 1.5 * floor + 1.0).then(|| 100.0 * ceiling / (floor + ceiling))
}
