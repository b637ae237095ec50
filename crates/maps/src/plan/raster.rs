//! The highest surface at each pixel, and its shading.

use levelwright_scene::Image;
use levelwright_scene::glam::{Vec3, vec3};

use crate::color::{Color, INK};

/// Heights are in pixels, like x and y, so that slopes are true.
pub(super) struct Raster {
    width: usize,
    height: usize,
    /// Each pixel's height and class.
    tops: Vec<Option<(f32, u16)>>,
}

impl Raster {
    pub fn new(width: usize, height: usize) -> Self {
        let tops = vec![None; width * height];
        Self {
            width,
            height,
            tops,
        }
    }

    /// Raises the pixels whose centres a triangle covers.
    pub fn add(&mut self, [a, b, c]: [Vec3; 3], class: u16) {
        let normal = (b - a).cross(c - a);
        if normal.z == 0.0 || !normal.is_finite() {
            return;
        }
        let span = |from: f32, to: f32, limit: usize| {
            (from - 0.5).ceil() as usize..((to - 0.5).ceil() as usize).min(limit)
        };
        let (least, most) = (a.min(b).min(c), a.max(b).max(c));
        for row in span(least.y, most.y, self.height) {
            let y = row as f32 + 0.5;
            let (mut left, mut right) = (f32::MAX, f32::MIN);
            for (p, q) in [(a, b), (b, c), (c, a)] {
                // Taken from the top down, so that neighbours agree on a shared edge.
                let (p, q) = if p.y < q.y { (p, q) } else { (q, p) };
                if (p.y..q.y).contains(&y) {
                    let x = p.x + (q.x - p.x) * (y - p.y) / (q.y - p.y);
                    (left, right) = (left.min(x), right.max(x));
                }
            }
            for column in span(left, right, self.width) {
                let rise = normal.x * (column as f32 + 0.5 - a.x) + normal.y * (y - a.y);
                let z = (a.z - rise / normal.z).clamp(least.z, most.z);
                let top = &mut self.tops[row * self.width + column];
                if top.is_none_or(|(highest, _)| z > highest) {
                    *top = Some((z, class));
                }
            }
        }
    }

    /// How many pixels each of `classes` classes has.
    pub fn areas(&self, classes: usize) -> Vec<u64> {
        let mut areas = vec![0; classes];
        for &(_, class) in self.tops.iter().flatten() {
            areas[usize::from(class)] += 1;
        }
        areas
    }

    /// Each class in its colour, lit from the north-west, with a contour at each `interval` of height.
    pub fn shade(&self, colors: &[Color], interval: f32) -> Image {
        let light = vec3(-0.5, -0.5, 0.9).normalize();
        Image::from_fn(self.width as u32, self.height as u32, |x, y| {
            let (x, y) = (x as usize, y as usize);
            let Some((here, class)) = self.top(x, y) else {
                return [0; 4];
            };
            let beside = |x, y| self.top(x, y).map_or(here, |(height, _)| height);
            let (east, south) = (beside(x + 1, y), beside(x, y + 1));
            let (west, north) = (beside(x.wrapping_sub(1), y), beside(x, y.wrapping_sub(1)));
            let normal = vec3(west - east, north - south, 2.0).normalize_or(Vec3::Z);
            let band = |height: f32| (height / interval).floor();
            let on_contour = band(here) != band(east) || band(here) != band(south);
            let shadow = (0.95 - normal.dot(light)).clamp(0.0, 1.0) * 0.5;
            let shadow = shadow + if on_contour { 0.13 } else { 0.0 };
            colors[usize::from(class)].mix(INK, shadow).with_alpha(255)
        })
    }

    fn top(&self, x: usize, y: usize) -> Option<(f32, u16)> {
        (x < self.width && y < self.height).then(|| self.tops[y * self.width + x])?
    }
}
