//! Outlines of the parts of a mesh that lie within bounds, as seen from above.
//!
//! Each triangle is cut to the bounds, and edges that two pieces share cancel. What is left fills,
//! by the non-zero rule, exactly what the pieces did, in a small fraction of the bytes.

use std::collections::BTreeMap;

use levelwright_scene::glam::Vec3;

use crate::svg::put;

/// x and z in whole game units: a fraction of a pixel at any useful scale.
pub(super) type Point = [i32; 2];

pub(super) fn snap(point: Vec3) -> Point {
    [point.x, point.z].map(|value| value.clamp(-30_000.0, 30_000.0).round() as i32)
}

/// The data of a path around whatever lies between `least` and `most`. The triangles must all face
/// the same way.
pub(super) fn region(triangles: &[[Vec3; 3]], least: Vec3, most: Vec3) -> String {
    let mut edges = Edges::default();
    for triangle in triangles {
        let mut piece = triangle.to_vec();
        for axis in 0..3 {
            cut(&mut piece, |point| point[axis] - least[axis]);
            cut(&mut piece, |point| most[axis] - point[axis]);
        }
        for (&from, &to) in piece.iter().zip(piece.iter().cycle().skip(1)) {
            edges.add(snap(from), snap(to));
        }
    }
    let mut data = String::new();
    while let Some(ring) = edges.take_ring() {
        write_ring(&mut data, &straighten(&ring));
    }
    data
}

/// The region at or above a height.
pub(super) fn above(triangles: &[[Vec3; 3]], height: f32) -> String {
    region(triangles, Vec3::MIN.with_y(height), Vec3::MAX)
}

/// Keeps the part of a convex polygon where `inside` is not negative.
fn cut(polygon: &mut Vec<Vec3>, inside: impl Fn(Vec3) -> f32) {
    if polygon.iter().all(|&point| inside(point) >= 0.0) {
        return;
    }
    let whole = std::mem::take(polygon);
    for (&from, &to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
        let keeps_start = inside(from) >= 0.0;
        if keeps_start {
            polygon.push(from);
        }
        if keeps_start != (inside(to) >= 0.0) {
            // Always measured from the kept end, so that both sides of an edge agree to the bit.
            let (kept, lost) = if keeps_start { (from, to) } else { (to, from) };
            polygon.push(kept.lerp(lost, inside(kept) / (inside(kept) - inside(lost))));
        }
    }
}

/// Directed edges, with how many times each occurs. As many enter each point as leave it.
#[derive(Default)]
struct Edges(BTreeMap<(Point, Point), u32>);

impl Edges {
    fn add(&mut self, from: Point, to: Point) {
        if from != to && !self.remove((to, from)) {
            *self.0.entry((from, to)).or_default() += 1;
        }
    }

    fn remove(&mut self, edge: (Point, Point)) -> bool {
        let count = self.0.remove(&edge);
        if let Some(count @ 2..) = count {
            self.0.insert(edge, count - 1);
        }
        count.is_some()
    }

    fn take_ring(&mut self) -> Option<Vec<Point>> {
        let start = self.0.first_key_value()?.0.0;
        let (mut ring, mut here) = (Vec::new(), start);
        while ring.is_empty() || here != start {
            let (&edge, _) = self.0.range((here, [i32::MIN; 2])..).next()?;
            self.remove(edge);
            ring.push(here);
            here = edge.1;
        }
        Some(ring)
    }
}

/// A ring without the points that lie on a straight line between their neighbours.
fn straighten(ring: &[Point]) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for &next in ring {
        while let [.., a, b] = kept[..] {
            let [ab, bc] = [(a, b), (b, next)].map(|(p, q)| [0, 1].map(|i| i64::from(q[i] - p[i])));
            if ab[0] * bc[1] != ab[1] * bc[0] {
                break;
            }
            kept.pop();
        }
        kept.push(next);
    }
    kept
}

fn write_ring(data: &mut String, ring: &[Point]) {
    let [[x, z], _, _, ..] = ring else { return };
    put!(data, "M{x} {z}l");
    for (from, to) in ring.iter().zip(&ring[1..]) {
        for step in [to[0] - from[0], to[1] - from[1]] {
            let gap = if step < 0 || data.ends_with('l') {
                ""
            } else {
                " "
            };
            put!(data, "{gap}{step}");
        }
    }
    data.push('z');
}

#[cfg(test)]
mod tests {
    use levelwright_scene::glam::vec3;

    use super::*;

    /// A square of side 100 that rises from 0 to 40 along x.
    fn ramp() -> [[Vec3; 3]; 2] {
        let corner = |x: f32, z: f32| vec3(x, x * 0.4, z);
        let [a, b, c, d] =
            [(0., 0.), (0., 100.), (100., 100.), (100., 0.)].map(|(x, z)| corner(x, z));
        [[a, b, c], [a, c, d]]
    }

    #[test]
    fn shared_edges_leave_no_trace() {
        assert_eq!(above(&ramp(), -1.0), "M0 0l0 100 100 0 0-100z");
    }

    #[test]
    fn a_ramp_is_cut_where_it_reaches_the_height() {
        assert_eq!(above(&ramp(), 30.0), "M75 0l0 100 25 0 0-100z");
        assert_eq!(above(&ramp(), 41.0), "");
    }
}
