//! Geometry as seen from above.

/// A point's x and z.
#[inline]
pub(crate) fn flat([x, _, z]: [f32; 3]) -> [f32; 2] {
    [x, z]
}

#[inline]
pub(crate) fn between(from: [f32; 2], to: [f32; 2]) -> [f32; 2] {
    [to[0] - from[0], to[1] - from[1]]
}

#[inline]
pub(crate) fn dot(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline]
pub(crate) fn span(a: [f32; 2], b: [f32; 2]) -> f32 {
    let step = between(a, b);
    dot(step, step).sqrt()
}

/// How far a point is from the line between two others.
#[inline]
pub(crate) fn distance_to_line(point: [f32; 2], from: [f32; 2], to: [f32; 2]) -> f32 {
    let (run, offset) = (between(from, to), between(from, point));
    let share = share_along(run, offset).clamp(0.0, 1.0);
    span(run.map(|axis| axis * share), offset)
}

/// Whether that is under some reach. Most points are outside the box round the line, which is quicker told.
#[inline]
pub(crate) fn is_near_line(point: [f32; 2], from: [f32; 2], to: [f32; 2], reach: f32) -> bool {
    let is_inside = |axis: usize| {
        let twice_off_centre = (2.0 * point[axis] - from[axis] - to[axis]).abs();
        twice_off_centre <= (to[axis] - from[axis]).abs() + 2.0 * reach + 1.0
    };
    (is_inside(0) & is_inside(1)) && distance_to_line(point, from, to) < reach
}

/// How far an offset goes along a run, as a share of it.
#[inline]
pub(crate) fn share_along(run: [f32; 2], offset: [f32; 2]) -> f32 {
    dot(run, offset) / dot(run, run).max(f32::MIN_POSITIVE)
}

/// Of the angle between two directions.
#[inline]
pub(crate) fn squared_sine(a: [f32; 2], b: [f32; 2]) -> f32 {
    let across = a[0] * b[1] - a[1] * b[0];
    across * across / (dot(a, a) * dot(b, b)).max(f32::MIN_POSITIVE)
}
