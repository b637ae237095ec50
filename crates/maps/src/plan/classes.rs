//! What the colours of a plan stand for.

use std::collections::HashMap;

use crate::color::Color;

/// Surfaces keep their colours from one course to the next, and look like themselves where they can.
const KNOWN: [(&str, u32); 22] = [
    ("reset", 0xe0524d),
    ("snow", 0xf4f7fb),
    ("off track", 0x8fa387),
    ("powder", 0xcdbcf5),
    ("slow powder", 0x9478d6),
    ("ice", 0x7fdcff),
    ("bounce", 0xff8fc7),
    ("ice or water", 0x2f7fe0),
    ("glide", 0x7ff0c8),
    ("rock", 0x8c7258),
    ("wall", 0x6a6f7d),
    ("crunchy ice", 0x3fb3bf),
    ("silent", 0xb5c45a),
    ("metal", 0xa9b4c2),
    ("fast grind", 0xff9a2e),
    ("plain", 0xd9d2c0),
    ("sand", 0xe8cd7d),
    ("no collision", 0x70405f),
    ("show off ramp", 0xffe433),
    ("water", 0x2f7fe0),
    ("props", 0x2f7d55),
    ("models", 0xd9d2c0),
];
/// Further classes share the last one's colour and row.
const MOST_CLASSES: usize = 64;

/// A surface type, or for a mesh that has none, its layer.
pub(super) struct Class<'a> {
    pub name: &'a str,
    pub is_surface: bool,
    pub color: Color,
}

#[derive(Default)]
pub(super) struct Classes<'a> {
    pub list: Vec<Class<'a>>,
    numbers: HashMap<(&'a str, bool), u16>,
    unknown: usize,
}

impl<'a> Classes<'a> {
    pub fn number(&mut self, name: &'a str, is_surface: bool) -> u16 {
        let name =
            if self.list.len() < MOST_CLASSES || self.numbers.contains_key(&(name, is_surface)) {
                name
            } else {
                "other"
            };
        *self.numbers.entry((name, is_surface)).or_insert_with(|| {
            let words = name.replace(['_', '-'], " ");
            let known = KNOWN
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(&words));
            let color = known.map(|&(_, color)| Color(color)).unwrap_or_else(|| {
                self.unknown += 1;
                Color::series(self.unknown + 3)
            });
            self.list.push(Class {
                name,
                is_surface,
                color,
            });
            (self.list.len() - 1) as u16
        })
    }
}
