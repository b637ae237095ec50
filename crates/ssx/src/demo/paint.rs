//! The demo's textures and baked light.

use glam::{Vec2, Vec3};
use levelwright_scene::Image;

use super::{SUN, ground, larches, noise};
use crate::pbd::Pbd;
use crate::ssh::{Bank, Picture, Scale};

pub(super) const SNOW: i16 = 0;
pub(super) const TRACK: i16 = 1;
pub(super) const ICE: i16 = 2;
pub(super) const ROCK: i16 = 3;
pub(super) const NEEDLES: i16 = 4;
pub(super) const BARK: i16 = 5;
pub(super) const STRIPES: i16 = 6;
pub(super) const COUNT: i16 = 7;

const SIDE: u32 = 32;

fn bank(images: impl IntoIterator<Item = Image>, scale: Scale) -> Bank {
    let mut bank = Bank::for_course();
    for (index, image) in images.into_iter().enumerate() {
        let mut picture = Picture::numbered(index);
        picture.encode(&image, scale, scale == Scale::Full);
        bank.images.push(picture);
    }
    bank.align_images();
    bank
}

fn mix(dark: [u8; 3], light: [u8; 3], amount: f32) -> [u8; 4] {
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        (f32::from(dark[channel]) * (1.0 - amount) + f32::from(light[channel]) * amount) as u8
    });
    [red, green, blue, 255]
}

pub(super) fn textures() -> Bank {
    let texel = |texture: i16, x: u32, y: u32| {
        let grain = (noise(x, y) * 7.0).round() / 7.0;
        match texture {
            SNOW => mix([236, 241, 250], [254, 254, 254], grain),
            TRACK => mix(
                [214, 224, 242],
                [250, 252, 254],
                (grain + 2.0 * (x % 2) as f32) / 3.0,
            ),
            ICE => mix(
                [140, 200, 232],
                [200, 234, 250],
                (grain + 2.0 * noise((x + y) % SIDE / 2, 0).round()) / 3.0,
            ),
            ROCK => mix(
                [112, 108, 112],
                [186, 184, 192],
                (grain + 2.0 * noise(x / 4, y / 2).round()) / 3.0,
            ),
            NEEDLES => mix([168, 110, 24], [232, 180, 58], grain),
            BARK => mix([66, 46, 34], [112, 82, 58], noise(x, 0)),
            _ => mix([214, 44, 52], [250, 250, 250], (y / 8 % 2) as f32),
        }
    };
    bank(
        (0..COUNT).map(|texture| Image::from_fn(SIDE, SIDE, |x, y| texel(texture, x, y))),
        Scale::Half,
    )
}

pub(super) fn sky() -> Bank {
    bank(
        [Image::from_fn(16, 64, |_, y| {
            mix(
                [226, 236, 248],
                [70, 124, 208],
                (y.saturating_sub(28) as f32 / 30.0).min(1.0),
            )
        })],
        Scale::Half,
    )
}

/// Sun on the slopes and a pool of blue shade beside each larch, with u running down each tile.
pub(super) fn lightmaps(pbd: &Pbd) -> Bank {
    let shadows: Vec<Vec2> = larches()
        .map(|at| (ground(at.x, at.y) - SUN * 500.0).truncate())
        .collect();
    let tiles: Vec<Vec<(Vec3, Vec3)>> = pbd
        .patches
        .iter()
        .map(|patch| patch.shape.samples(7).collect())
        .collect();
    let page = Image::from_fn(128, 128, |x, y| {
        let Some(&(point, normal)) = tiles
            .get((y / 8 * 16 + x / 8) as usize)
            .and_then(|tile| tile.get((y % 8 * 8 + x % 8) as usize))
        else {
            return [0; 4];
        };
        let nearest = shadows
            .iter()
            .map(|shadow| shadow.distance_squared(point.truncate()))
            .fold(f32::MAX, f32::min);
        let sun =
            (normal.dot(SUN).max(0.0) * 1.3).min(1.0) * (nearest.sqrt() / 450.0).clamp(0.2, 1.0);
        let shade = ((1.0 - sun) * 32.0).round();
        [shade, shade * 0.6, 0.0, 255.0 - 2.5 * shade].map(|channel| channel as u8)
    });
    bank([page], Scale::Full)
}
