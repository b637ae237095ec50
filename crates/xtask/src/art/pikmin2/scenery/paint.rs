//! The demo's textures.

use std::sync::LazyLock;

use levelwright_scene::Image;
use levelwright_scene::glam::{Vec2, Vec3, vec2, vec3};

use super::noise::{hash, ramp, tiling};

/// What a surface is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Paint {
    Soil,
    Rock,
    Tile,
    Rug,
    /// White spots on red.
    Spotted,
    Plain,
}

impl Paint {
    pub(super) const ALL: [Self; 6] = [
        Self::Soil,
        Self::Rock,
        Self::Tile,
        Self::Rug,
        Self::Spotted,
        Self::Plain,
    ];

    pub(super) fn name(self) -> &'static str {
        ["soil", "rock", "tile", "rug", "toadstool", "plain"][self as usize]
    }

    pub(super) fn image(self) -> &'static Image {
        static IMAGES: LazyLock<[Image; 6]> = LazyLock::new(|| {
            let plain = |_| Vec3::ONE;
            [
                draw(64, soil),
                draw(32, rock),
                draw(64, tile),
                draw(32, rug),
                draw(32, toadstool),
                draw(8, plain),
            ]
        });
        &IMAGES[self as usize]
    }
}

fn draw(side: u32, color: fn(Vec2) -> Vec3) -> Image {
    Image::from_fn(side, side, |x, y| {
        let color = color((vec2(x as f32, y as f32) + 0.5) / side as f32).extend(1.0);
        color.to_array().map(|part| (part * 255.0) as u8)
    })
}

/// One blob somewhere in each square of a lattice: how far the point is from it, in squares.
fn from_blob(point: Vec2, salt: u32) -> f32 {
    let [x, y] = point.to_array().map(|part| part as i32);
    let blob = vec2(hash(x, y, salt), hash(x, y, salt + 1)) * 0.4 + 0.3;
    point.fract().distance(blob)
}

fn soil(point: Vec2) -> Vec3 {
    let grain = 0.5 * tiling(point * 8.0, 8, 1) + 0.5 * tiling(point * 32.0, 32, 2);
    let pebble = ramp(0.2, 0.1, from_blob(point * 6.0, 3)) * tiling(point * 3.0, 3, 5);
    vec3(0.62, 0.58, 0.5)
        .lerp(vec3(0.84, 0.8, 0.7), grain)
        .lerp(Vec3::splat(0.98), pebble)
}

fn rock(point: Vec2) -> Vec3 {
    let bent = point + vec2(0.0, 0.12 * tiling(point * 4.0, 4, 6));
    let strata = tiling(bent * 8.0, 8, 7) * 0.6 + tiling(point * 16.0, 16, 8) * 0.4;
    let crack = ramp(0.06, 0.0, (tiling(bent * 5.0, 5, 9) - 0.5).abs());
    Vec3::splat(0.6 + 0.35 * strata - 0.16 * crack)
}

fn toadstool(point: Vec2) -> Vec3 {
    vec3(0.9, 0.17, 0.12).lerp(
        vec3(1.0, 0.97, 0.9),
        ramp(0.3, 0.22, from_blob(point * 3.0, 10)),
    )
}

fn tile(point: Vec2) -> Vec3 {
    let [x, y] = (point * 2.0).to_array().map(|part| part as i32);
    let from_grout = (0.5 - ((point * 2.0).fract() - 0.5).abs()).min_element();
    Vec3::splat(0.62 + (0.26 + 0.1 * hash(x, y, 12)) * ramp(0.01, 0.06, from_grout))
}

/// Nested diamonds.
fn rug(point: Vec2) -> Vec3 {
    let wools = [
        vec3(0.98, 0.8, 0.3),
        vec3(0.36, 0.62, 0.78),
        vec3(0.96, 0.92, 0.82),
        vec3(0.88, 0.48, 0.42),
    ];
    let ring = ((point - 0.5).abs().element_sum() * 3.99) as usize;
    wools[ring] * (0.88 + 0.12 * tiling(point * 16.0, 16, 13))
}
