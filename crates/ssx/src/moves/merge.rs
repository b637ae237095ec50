//! Joining what moved in the file with what was edited in the course, both since the export.

use glam::{DMat4, DVec3, Vec3};

use super::tolerance::{NOISE, same_axes, same_point, slack, tidy};
use crate::course::{Factors, Pose};
use crate::export::STEPS_PER_SEGMENT;
use crate::pbd::Matrix;

/// One thing in three places.
#[derive(Clone, Copy)]
pub(super) struct Versions<T> {
    pub exported: T,
    pub in_file: T,
    pub in_course: T,
}

impl<T: Copy> Versions<T> {
    fn map<U>(self, convert: impl Fn(T) -> U) -> Versions<U> {
        Versions {
            exported: convert(self.exported),
            in_file: convert(self.in_file),
            in_course: convert(self.in_course),
        }
    }

    /// `Some` if the file has a change that the course lacks; `Some(true)` if the course has another.
    fn news(self, same: impl Fn(T, T) -> bool) -> Option<bool> {
        let is_new = !same(self.exported, self.in_file) && !same(self.in_course, self.in_file);
        is_new.then(|| !same(self.exported, self.in_course))
    }
}

/// A field of a record, with the value that the file gives it.
pub(super) struct Move {
    pub field: &'static str,
    pub value: Value,
    /// Whether the field was also changed in the course.
    pub conflicts: bool,
}

#[derive(serde::Serialize)]
#[serde(untagged)]
pub(super) enum Value {
    Vector([f32; 3]),
    Points(Vec<[f32; 3]>),
}

/// The moves to make, or what was done that no field can hold.
pub(super) type Merged = Result<Vec<Move>, &'static str>;

fn vector(field: &'static str, value: [f32; 3], news: Option<bool>) -> Option<Move> {
    news.map(|conflicts| Move {
        field,
        value: Value::Vector(value),
        conflicts,
    })
}

/// Axis by axis, so that a height that was set stands when the prop is slid sideways.
fn position(places: Versions<DMat4>) -> Option<Move> {
    let points = places.map(|place| place.w_axis.truncate());
    let slack = slack(points.exported.length());
    let news = [0, 1, 2].map(|axis| {
        points
            .map(|at| at[axis])
            .news(|a, b| (a - b).abs() <= slack)
    });
    let new = DVec3::select(
        news.map(|news| news.is_some()).into(),
        points.in_file,
        points.in_course,
    );
    vector(
        "position",
        tidy(points.in_course, new),
        news.into_iter().max()?,
    )
}

fn matrix(place: DMat4) -> Matrix {
    place.as_mat4().to_cols_array_2d()
}

/// An instance of a model or of a particle model.
pub(super) fn instance(places: Versions<DMat4>) -> Merged {
    let mut moves = Vec::from_iter(position(places));
    if same_axes(places.exported, places.in_file) {
        return Ok(moves);
    }
    let factors = places.map(|place| Factors::of(&matrix(place)));
    if !(factors.exported.shear).abs_diff_eq(factors.in_file.shear, 10.0 * NOISE) {
        return Err("was sheared, by being scaled along axes that are not its own");
    }
    let pose = Pose::of(&matrix(places.in_file));
    let turned = factors
        .map(|own| own.turn)
        .news(|a, b| a.abs_diff_eq(b, NOISE));
    let scaled = factors
        .map(|own| own.scale)
        .news(|a, b| (a - b).abs().cmple(a.abs() * NOISE).all());
    moves.extend(vector("rotation", pose.rotation, turned));
    moves.extend(vector("scale", pose.scale, scaled));
    Ok(moves)
}

pub(super) fn light(places: Versions<DMat4>) -> Merged {
    if !Factors::of(&matrix(places.in_file))
        .scale
        .abs_diff_eq(DVec3::ONE, NOISE)
    {
        return Err("was scaled, but a light's size is its `reach`");
    }
    let aims = places.map(|place| -place.z_axis.truncate().normalize());
    let aim = ((aims.in_file * 1e6).round() / 1e6 + 0.0).as_vec3().into();
    let aimed = vector("direction", aim, aims.news(|a, b| a.abs_diff_eq(b, NOISE)));
    Ok(position(places).into_iter().chain(aimed).collect())
}

/// A rail that was exported as `line` and has `points` in the course, and that the file puts at `place`.
pub(super) fn rail(line: &[Vec3], points: &[[f32; 3]], place: DMat4) -> Merged {
    let in_course = Vec::from_iter(points.iter().map(|&point| Vec3::from(point).as_dvec3()));
    let exported = control_points(line);
    // Working the points out of the line magnifies its rounding.
    let same = |a: &[DVec3], b: &[DVec3]| {
        a.len() == b.len()
            && a.iter()
                .zip(b)
                .all(|(a, b)| a.abs_diff_eq(*b, 2.0 * slack(a.length())))
    };
    let exported = if same(&exported, &in_course) {
        &in_course
    } else {
        &exported
    };
    let in_file = Vec::from_iter(exported.iter().map(|&point| place.transform_point3(point)));
    let versions = Versions::<&[DVec3]> {
        exported,
        in_file: &in_file,
        in_course: &in_course,
    };
    let points = exported
        .iter()
        .zip(&in_file)
        .map(|(&old, &new)| tidy(old, new));
    let moved = versions.news(same).map(|conflicts| Move {
        field: "points",
        value: Value::Points(points.collect()),
        conflicts,
    });
    Ok(Vec::from_iter(moved))
}

/// The Bezier points of an exported line, from where each segment is at thirds of its way.
fn control_points(line: &[Vec3]) -> Vec<DVec3> {
    let thirds = line.iter().step_by(STEPS_PER_SEGMENT as usize / 3);
    let thirds = Vec::from_iter(thirds.map(|point| point.as_dvec3()));
    let segments = thirds.array_windows().step_by(3).flat_map(|&[a, b, c, d]| {
        let handle = |a: DVec3, b: DVec3, c: DVec3, d: DVec3| {
            (-5.0 * a + 18.0 * b - 9.0 * c + 2.0 * d) / 6.0
        };
        [handle(a, b, c, d), handle(d, c, b, a), d]
    });
    thirds
        .first()
        .copied()
        .into_iter()
        .chain(segments)
        .collect()
}

/// A rail is exported with its origin at the course's. One whose origin is now at about its own
/// place has more likely had Set Origin than been moved that far, and only its line could tell.
pub(super) fn has_own_origin(line: &[Vec3], place: DMat4) -> bool {
    let centre = line.iter().map(|point| point.as_dvec3()).sum::<DVec3>() / line.len() as f64;
    let origin = place.w_axis.truncate();
    let has_moved = !same_point(place.transform_point3(centre), centre);
    has_moved && origin.distance(centre) < origin.length() / 2.0
}
