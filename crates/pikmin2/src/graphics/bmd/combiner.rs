//! The GPU's colour combiner (TEV): up to 16 stages, each `(d ± mix(a, b, c) + bias) × scale`.
//!
//! A scene's material has one texture and a vertex colour. Running the combiner once a vertex, with
//! each texture at its mean, gives the colour that makes that product right on average.

use binrw::BinRead;
use levelwright_scene::glam::{Vec3, Vec4};

/// One stage's sum, for colour or for alpha.
#[derive(BinRead, Clone, Copy)]
pub(super) struct Formula {
    inputs: [u8; 4],
    operation: u8,
    bias: u8,
    scale: u8,
    clamp: u8,
    register: u8,
}

pub(super) struct Stage {
    pub color: Formula,
    pub alpha: Formula,
    /// The number of the model's texture that it samples.
    pub texture: Option<u16>,
    /// That texture's mean colour.
    pub sample: Vec4,
    /// Which of the two colour channels it reads, if either.
    pub channel: Option<usize>,
    pub constant: Vec4,
}

pub(super) struct Combiner {
    /// The result so far, and then the three colour registers.
    pub registers: [Vec4; 4],
    pub stages: Vec<Stage>,
}

impl Combiner {
    /// The colour that multiplies texture `main` at a vertex with these channel colours.
    pub(super) fn tint(&self, channels: [Vec4; 2], main: Option<u16>) -> Vec4 {
        let mut registers = self.registers;
        let (mut result, mut main_mean) = (Vec4::ONE, Vec3::ONE);
        for stage in &self.stages {
            let mut texel = stage.sample;
            if main.is_some() && stage.texture == main {
                // Its alpha will multiply in pixel by pixel, so here it counts as solid.
                main_mean = texel.truncate().max(Vec3::splat(1.0 / 255.0));
                texel = main_mean.extend(1.0);
            }
            let vertex = stage
                .channel
                .map_or(Vec4::ZERO, |channel| channels[channel]);
            let [previous, first, second, third] = registers;
            let sources = [previous, first, second, third, texel, vertex];
            let color = stage.color.apply(|input| match usize::from(input) {
                pair @ ..12 if pair % 2 == 0 => sources[pair / 2].truncate(),
                pair @ ..12 => Vec3::splat(sources[pair / 2].w),
                12 => Vec3::ONE,
                13 => Vec3::splat(0.5),
                14 => stage.constant.truncate(),
                _ => Vec3::ZERO,
            });
            let alpha = stage.alpha.apply(|input| match usize::from(input) {
                source @ ..6 => Vec3::splat(sources[source].w),
                6 => Vec3::splat(stage.constant.w),
                _ => Vec3::ZERO,
            });
            result = color.extend(alpha.x);
            let target = &mut registers[usize::from(stage.color.register & 3)];
            *target = color.extend(target.w);
            registers[usize::from(stage.alpha.register & 3)].w = alpha.x;
        }
        result.clamp(Vec4::ZERO, Vec4::ONE) / main_mean.extend(1.0)
    }
}

impl Formula {
    fn apply(&self, input: impl Fn(u8) -> Vec3) -> Vec3 {
        let [a, b, c, d] = self.inputs.map(input);
        let mix = a + (b - a) * c;
        let bias = [0.0, 0.5, -0.5, 0.0][usize::from(self.bias & 3)];
        let scale = [1.0, 2.0, 4.0, 0.5][usize::from(self.scale & 3)];
        let sum = match self.operation {
            0 => (d + mix + bias) * scale,
            1 => (d - mix + bias) * scale,
            // The comparisons, taken channel by channel.
            even if even % 2 == 0 => d + Vec3::select(a.cmpgt(b), c, Vec3::ZERO),
            _ => d + Vec3::select(a.cmpeq(b), c, Vec3::ZERO),
        };
        let (least, most) = if self.clamp == 0 {
            (-4.0, 4.0)
        } else {
            (0.0, 1.0)
        };
        sum.clamp(Vec3::splat(least), Vec3::splat(most))
    }
}

/// The constant that a selector picks: eighths, a whole constant colour, or one part of one.
pub(super) fn constant(selector: u8, colors: &[Vec4; 4]) -> Vec4 {
    let color = colors[usize::from(selector & 3)];
    match selector {
        ..8 => Vec4::splat(f32::from(8 - selector) / 8.0),
        12..16 => color,
        16..32 => Vec4::splat(color[usize::from(selector / 4 - 4)]),
        _ => Vec4::ONE,
    }
}
