//! How far a trip through Blender's floats may move what nobody touched.

use glam::{DMat3, DMat4, DVec3, Vec3};
use serde_json::Value;

use crate::near::{ranked, sort_key};

/// Relative changes of turn or scale under this are no change.
pub(super) const NOISE: f64 = 1e-4;

/// In centimetres, this far from the origin.
pub(super) fn slack(reach: f64) -> f64 {
    0.02 + reach * 1e-6
}

pub(super) fn same_point(a: DVec3, b: DVec3) -> bool {
    a.abs_diff_eq(b, slack(a.length()))
}

pub(super) fn same_axes(a: DMat4, b: DMat4) -> bool {
    let [a, b] = [a, b].map(DMat3::from_mat4);
    (0..3).all(|axis| {
        a.col(axis)
            .abs_diff_eq(b.col(axis), NOISE * a.col(axis).length() + 1e-9)
    })
}

/// Blender may round a property, or turn `true` into 1.
pub(super) fn same_fact(a: &Value, b: &Value) -> bool {
    let number = |value: &Value| value.as_f64().or(value.as_bool().map(f64::from));
    match (a, b, number(a).zip(number(b))) {
        (_, _, Some((a, b))) => (a - b).abs() <= NOISE * a.abs().max(1.0),
        (Value::Array(a), Value::Array(b), _) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_fact(a, b))
        }
        _ => a == b || a.is_null(),
    }
}

/// `new` to a tenth of a millimetre, with the very bits of `old` along the axes that stayed.
pub(super) fn tidy(old: DVec3, new: DVec3) -> [f32; 3] {
    let stayed = (new - old).abs().cmple(DVec3::splat(slack(old.length())));
    DVec3::select(stayed, old, (new * 100.0).round() / 100.0)
        .as_vec3()
        .into()
}

/// Whether each item of either list has its like in the other, in any order and any number of times.
///
/// Items that are alike must have centres within `slack` of each other along each axis.
pub(super) fn same_sets<T>(
    lists: [&[T]; 2],
    slack: f64,
    centre: impl Fn(&T) -> DVec3,
    alike: impl Fn(&T, &T) -> bool,
) -> bool {
    let [a, b] = lists.map(|list| (list, ranked(list.iter().map(|item| sort_key(centre(item))))));
    let covers = |(all, keys): &(&[T], Vec<(f64, usize)>),
                  (wanted, own): &(&[T], Vec<(f64, usize)>)| {
        own.iter().all(|&(key, at)| {
            let near = &keys[keys.partition_point(|other| other.0 < key - slack)..];
            let mut near = near.iter().take_while(|other| other.0 <= key + slack);
            near.any(|other| alike(&wanted[at], &all[other.1]))
        })
    };
    covers(&a, &b) && covers(&b, &a)
}

/// The largest coordinate of any point.
pub(super) fn reach(points: &[Vec3]) -> f64 {
    let reaches = points.iter().map(|point| point.abs().max_element());
    reaches.fold(0.0, f32::max).into()
}
