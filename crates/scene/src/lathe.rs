//! Solids of revolution.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

/// Turns an outline of radii and heights, given from the bottom up, about the y axis. Each corner
/// of each triangle comes with the index of its point in the outline. One edge faces +z.
pub fn lathe(sides: u8, outline: &[[f32; 2]]) -> impl Iterator<Item = [(Vec3, usize); 3]> {
    let corner = move |ring: usize, side: u8| {
        let [radius, y] = outline[ring];
        let (sin, cos) = (f32::from(side % sides) * TAU / f32::from(sides)).sin_cos();
        (vec3(radius * sin, y, radius * cos), ring)
    };
    let patches = (1..outline.len()).flat_map(move |ring| (0..sides).map(move |side| (ring, side)));
    let triangles = patches.flat_map(move |(ring, side)| {
        let [a, b] = [side, side + 1].map(|side| corner(ring - 1, side));
        let [d, c] = [side, side + 1].map(|side| corner(ring, side));
        [[a, b, c], [a, c, d]]
    });
    triangles.filter(|[a, b, c]| a.0 != b.0 && b.0 != c.0)
}
