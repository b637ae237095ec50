//! The demo's textures and baked light.

use levelwright_scene::Image;
use levelwright_scene::glam::{DVec3, Vec2, Vec3};
use serde_json::{Value, json};

use super::{COLUMNS, ROWS, SUN, control_points, ground, larches, noise};

pub(super) const SNOW: i16 = 0;
pub(super) const TRACK: i16 = 1;
pub(super) const ICE: i16 = 2;
pub(super) const ROCK: i16 = 3;
pub(super) const NEEDLES: i16 = 4;
pub(super) const BARK: i16 = 5;
pub(super) const STRIPES: i16 = 6;
pub(super) const COUNT: i16 = 7;

const SIDE: u32 = 32;

/// The dump of a course's `.ssh`, with the exporter and filler that the game's own have.
fn bank(pictures: impl IntoIterator<Item = Value>) -> Value {
    json!({
        "exporter": "G278", "size_excess": 0, "lead": hex::encode("Buy ERTS"),
        "images": Vec::from_iter(pictures),
    })
}

fn indexed(image: &Image) -> Value {
    json!({"png": hex::encode(image.to_png())})
}

/// A lightmap page is stored as it is. The empty chunk after it is its long name.
fn page(image: &Image) -> Value {
    let chunk = |kind: u8, side: u32, data: &[u8], is_last: bool| {
        json!({
            "kind": kind, "is_last": is_last, "width": side, "height": side,
            "anchor": [0, 0], "flags": 0, "data": hex::encode(data),
        })
    };
    let chunks = [
        chunk(5, image.width(), image.rgba(), false),
        chunk(112, 0, &[], true),
    ];
    json!({"name": "0000", "chunks": chunks})
}

fn mix(dark: [u8; 3], light: [u8; 3], amount: f32) -> [u8; 4] {
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        (f32::from(dark[channel]) * (1.0 - amount) + f32::from(light[channel]) * amount) as u8
    });
    [red, green, blue, 255]
}

pub(super) fn textures() -> Value {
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
        (0..COUNT).map(|texture| indexed(&Image::from_fn(SIDE, SIDE, |x, y| texel(texture, x, y)))),
    )
}

pub(super) fn sky() -> Value {
    bank([indexed(&Image::from_fn(16, 64, |_, y| {
        mix(
            [226, 236, 248],
            [70, 124, 208],
            (y.saturating_sub(28) as f32 / 30.0).min(1.0),
        )
    }))])
}

/// Sun on the slopes and a pool of blue shade beside each larch, with u running down each tile.
pub(super) fn lightmaps() -> Value {
    let shadows: Vec<Vec2> = larches()
        .map(|at| (ground(at.x, at.y) - SUN * 500.0).truncate())
        .collect();
    let patches = Vec::from_iter((0..COLUMNS * ROWS).map(control_points));
    let light = Image::from_fn(128, 128, |x, y| {
        let Some(patch) = patches.get((y / 8 * 16 + x / 8) as usize) else {
            return [0; 4];
        };
        let (point, normal) = on_patch(patch, [y, x].map(|at| f64::from(at % 8) / 7.0));
        let nearest = shadows
            .iter()
            .map(|shadow| shadow.distance_squared(point.truncate()))
            .fold(f32::MAX, f32::min);
        let sun =
            (normal.dot(SUN).max(0.0) * 1.3).min(1.0) * (nearest.sqrt() / 450.0).clamp(0.2, 1.0);
        let shade = ((1.0 - sun) * 32.0).round();
        [shade, shade * 0.6, 0.0, 255.0 - 2.5 * shade].map(|channel| channel as u8)
    });
    bank([page(&light)])
}

/// The position and normal at `u` and `v` of a Bezier patch.
fn on_patch(points: &[[f32; 3]; 16], [u, v]: [f64; 2]) -> (Vec3, Vec3) {
    let weights = |t: f64, s: f64| [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t];
    let slopes = |t: f64, s: f64| [-s * s, s * s - 2.0 * s * t, 2.0 * s * t - t * t, t * t];
    let blend = |along_u: [f64; 4], along_v: [f64; 4]| -> DVec3 {
        let part =
            |at: usize| Vec3::from(points[at]).as_dvec3() * along_u[at / 4] * along_v[at % 4];
        (0..16).map(part).sum()
    };
    let (at_u, at_v) = (weights(u, 1.0 - u), weights(v, 1.0 - v));
    let normal = blend(slopes(u, 1.0 - u), at_v).cross(blend(at_u, slopes(v, 1.0 - v)));
    (blend(at_u, at_v).as_vec3(), normal.normalize().as_vec3())
}
