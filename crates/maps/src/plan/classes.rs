//! What the colours of a plan stand for.

use levelwright_scene::Extras;

use crate::color::Color;

/// Layers that most games have. Scenery is quiet, so that surfaces stand out.
const LAYERS: [(&str, Color); 4] = [
    ("terrain", Color(0xd9d2c0)),
    ("models", Color(0xd9d2c0)),
    ("props", Color(0x2c5246)),
    ("water", Color(0x3f93ee)),
];
/// Further classes share one colour and one row.
const MOST_CLASSES: usize = 64;

/// A surface type, or for a mesh that has none, its layer.
pub(super) struct Class<'a> {
    pub name: &'a str,
    pub is_surface: bool,
    pub color: Color,
}

#[derive(Default)]
pub(super) struct Classes<'a>(pub Vec<Class<'a>>);

impl<'a> Classes<'a> {
    /// The number of the class of a mesh in this layer. The first extras that name a surface decide.
    pub fn number(&mut self, layer: &'a str, extras: [&'a Extras; 3]) -> u16 {
        let surface = extras
            .into_iter()
            .find_map(|extras| Some((extras.get("surface")?.as_str()?, stated_color(extras))));
        let usual = || {
            LAYERS
                .iter()
                .find(|(name, _)| *name == layer)
                .map(|&(_, color)| color)
        };
        let (name, color) = surface.unwrap_or_else(|| (layer, usual()));
        let known = self
            .0
            .iter()
            .position(|class| class.name == name && class.is_surface == surface.is_some());
        let next = self.0.len();
        if known.is_none() && next <= MOST_CLASSES {
            self.0.push(Class {
                name: if next == MOST_CLASSES { "other" } else { name },
                is_surface: surface.is_some(),
                color: color.unwrap_or(Color::series(next + 2)),
            });
        }
        known.unwrap_or(next.min(MOST_CLASSES)) as u16
    }
}

fn stated_color(extras: &Extras) -> Option<Color> {
    let channel = |index: usize| Some(extras.get("surface_color")?.get(index)?.as_f64()? as f32);
    Some(Color::from_fractions([
        channel(0)?,
        channel(1)?,
        channel(2)?,
    ]))
}
