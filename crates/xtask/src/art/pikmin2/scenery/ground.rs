//! The terrain as triangles: one lattice serves for the model and for collision.

use levelwright_scene::glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use serde_json::{Value, json};

use super::noise::{hills, ramp};
use super::sculpt::Sculpture;
use super::terrain::{STEP, Terrain};
use super::theme::Theme;
use crate::art::pikmin2::plan::WATER_LEVEL;

/// How far down the cut sides of a unit go.
const BASE: f32 = -44.0;

pub(super) struct Lattice {
    positions: Vec<Vec3>,
    /// How far each vertex is into the rock.
    rock: Vec<f32>,
    triangles: Vec<[usize; 3]>,
    /// The vertices of the unit's edge, in order round it.
    rim: Vec<usize>,
}

impl Lattice {
    pub(super) fn new(terrain: &Terrain) -> Self {
        let [columns, rows] = (terrain.half * 2.0 / STEP)
            .to_array()
            .map(|n| n.round() as usize);
        let index = |column, row| row * (columns + 1) + column;
        let places = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row)));
        let points = places
            .clone()
            .map(|(c, r)| vec2(c as f32, r as f32) * STEP - terrain.half);
        let (positions, rock): (_, Vec<_>) = points.map(|point| vertex(terrain, point)).unzip();
        let squares = places.filter(|&(column, row)| column < columns && row < rows);
        let triangles = squares.flat_map(|(x, z)| {
            let [a, b, c, d] = [
                index(x, z),
                index(x, z + 1),
                index(x + 1, z + 1),
                index(x + 1, z),
            ];
            // The diagonal that runs along the wall keeps its foot smooth.
            match (rock[a] - rock[c]).abs() < (rock[b] - rock[d]).abs() {
                true => [[a, b, c], [a, c, d]],
                false => [[a, b, d], [b, c, d]],
            }
        });
        let rim = (0..columns)
            .map(|column| index(column, 0))
            .chain((0..rows).map(|row| index(columns, row)))
            .chain((1..=columns).rev().map(|column| index(column, rows)))
            .chain((0..=rows).rev().map(|row| index(0, row)));
        Self {
            positions,
            triangles: triangles.collect(),
            rock,
            rim: rim.collect(),
        }
    }

    fn is_floor(&self, triangle: [usize; 3]) -> bool {
        triangle.iter().all(|&vertex| self.rock[vertex] <= 0.0)
    }

    pub(super) fn sculpt(&self, terrain: &Terrain, sculpture: &mut Sculpture) {
        let Theme {
            floor,
            top,
            wall: (paint, stone),
            ..
        } = *terrain.theme;
        let vertices = self.positions.iter().zip(&self.rock);
        let tints: Vec<_> = vertices
            .map(|(at, &rock)| tint(terrain, at.xz(), rock))
            .collect();
        for &triangle in &self.triangles {
            let corners = triangle.map(|vertex| self.positions[vertex]);
            let level = match triangle
                .iter()
                .filter(|&&vertex| self.rock[vertex] > 0.0)
                .count()
            {
                0 => floor.0,
                3 => top.0,
                _ => {
                    let shade = |corner: Vec3| stone * (0.7 + 0.45 * ramp(-10.0, 70.0, corner.y));
                    sculpture.facet(paint, corners, corners.map(shade));
                    continue;
                }
            };
            sculpture.smooth(level, corners, triangle.map(|vertex| tints[vertex]));
        }
        for pair in self.rim.windows(2) {
            let [a, b] = [pair[0], pair[1]].map(|vertex| self.positions[vertex]);
            let (light, dark) = (stone * 0.7, stone * 0.3);
            sculpture.facet(paint, [a, b, b.with_y(BASE)], [light, light, dark]);
            sculpture.facet(
                paint,
                [a, b.with_y(BASE), a.with_y(BASE)],
                [light, dark, dark],
            );
        }
    }

    /// The floor, and the walls that touch it.
    fn solid(&self) -> impl Iterator<Item = [usize; 3]> {
        let triangles = self.triangles.iter().copied();
        triangles.filter(|corners| corners.iter().any(|&vertex| self.rock[vertex] <= 0.0))
    }

    /// The dump of `grid.bin`, for a unit of this size.
    pub(super) fn grid(&self, size: [i32; 2]) -> Value {
        let (mut vertices, mut numbers) = (Vec::new(), vec![None; self.positions.len()]);
        let mut number = |vertex: usize| {
            *numbers[vertex].get_or_insert_with(|| {
                vertices.push(self.positions[vertex].to_array());
                vertices.len() as u32 - 1
            })
        };
        let triangles: Vec<_> = self
            .solid()
            .map(|[a, b, c]| [a, c, b].map(&mut number))
            .collect();
        json!({"vertices": vertices, "triangles": triangles, "cell_counts": size.map(|side| 3 * side)})
    }

    /// `mapcode.bin`, with this code for dry floor.
    pub(super) fn map_codes(&self, floor: u8) -> Vec<u8> {
        const POOL_BED: u8 = 0x04;
        const UNCLIMBABLE_STONE: u8 = 0x61;
        let codes = self.solid().map(|corners| match self.is_floor(corners) {
            true if corners
                .iter()
                .all(|&vertex| self.positions[vertex].y < WATER_LEVEL) =>
            {
                POOL_BED
            }
            true => floor,
            false => UNCLIMBABLE_STONE,
        });
        let count = self.solid().count() as u32;
        count.to_be_bytes().into_iter().chain(codes).collect()
    }
}

/// A vertex near the foot of a wall slides onto it, so that the wall curves between lattice lines.
fn vertex(terrain: &Terrain, mut point: Vec2) -> (Vec3, f32) {
    let mut rock = terrain.rock(point);
    if rock.abs() < STEP / 2.0 {
        if terrain.inset(point) > 1.0 {
            point -= terrain.uphill(point) * rock;
        }
        rock = 0.0;
    }
    (vec3(point.x, terrain.height(point, rock), point.y), rock)
}

/// The floor is worn along the routes, overgrown elsewhere, and dim under the walls.
fn tint(terrain: &Terrain, point: Vec2, rock: f32) -> Vec3 {
    let Theme {
        floor,
        creeper,
        top,
        wildness,
        ..
    } = *terrain.theme;
    let inland = ramp(0.0, 50.0, terrain.inset(point));
    let patches = 0.5 + (hills(point / 95.0, terrain.salt + 3) - 0.5) * inland;
    if rock > 0.0 {
        return top.1 * (0.7 + 0.6 * patches);
    }
    let untrodden = (0.5 + 0.5 * ramp(0.0, 50.0, terrain.clearance(point))) * inland;
    let growth =
        (ramp(0.45, 0.7, patches) * untrodden).max(ramp(-30.0, 0.0, rock) * 0.8 * wildness);
    let dry = floor.1.lerp(creeper, growth) * (1.0 - 0.28 * ramp(-40.0, 0.0, rock));
    dry.lerp(vec3(0.3, 0.55, 0.6), terrain.depth(point))
}
