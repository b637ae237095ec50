//! Short labels, each set where it hides the least.

use levelwright_scene::glam::{Vec2, vec2};

use crate::color::Color;
use crate::svg::{Font, rect};

const WIDEST: f32 = 170.0;
/// Past this many things on a map, labels stop looking for room, which takes quadratic time.
const MOST_OBSTACLES: usize = 5000;

pub(super) struct Tags {
    /// The corner opposite the origin, which labels stay within.
    limit: Vec2,
    /// Centres and half sizes of what is already drawn, and how much it matters to keep it clear.
    taken: Vec<(Vec2, Vec2, f32)>,
    pub markup: String,
}

/// The text and the background of a label.
#[derive(Clone, Copy)]
pub(super) struct Style(pub Font, pub Color);

impl Style {
    fn reach(self, text: &str) -> Vec2 {
        vec2(self.0.width(text) / 2.0 + 4.0, self.0.size() / 2.0 + 2.0)
    }

    pub fn draw(self, centre: Vec2, text: &str) -> String {
        let (Self(font, fill), reach) = (self, self.reach(text));
        let attributes = format_args!(r#"rx="5" fill="{fill}" fill-opacity=".88""#);
        rect(centre - reach, reach * 2.0, attributes) + &font.centred(centre, text)
    }
}

impl Tags {
    pub fn new(limit: Vec2) -> Self {
        Self {
            limit,
            taken: Vec::new(),
            markup: String::new(),
        }
    }

    pub fn avoid(&mut self, centre: Vec2, reach: Vec2, importance: f32) {
        if self.taken.len() < MOST_OBSTACLES {
            self.taken.push((centre, reach, importance));
        }
    }

    /// Labels a thing that reaches `clearance` from `anchor`; with none, the label may sit on it.
    pub fn add(&mut self, anchor: Vec2, clearance: Vec2, style: Style, text: &str) {
        let text = style.0.fit(text, WIDEST);
        let reach = style.reach(&text);
        let sides = [
            (0., 1.),
            (0., -1.),
            (1., 0.),
            (-1., 0.),
            (0.8, 0.8),
            (-0.8, 0.8),
            (0.8, -0.8),
            (-0.8, -0.8),
        ];
        let gap = if clearance == Vec2::ZERO {
            Vec2::splat(14.0)
        } else {
            clearance
        };
        let around = sides.map(|side| anchor + Vec2::from(side) * (gap + reach));
        let on_top = (clearance == Vec2::ZERO).then_some(anchor);
        let places = on_top.into_iter().chain(around);
        let costed = places
            .map(|place| place.min(self.limit - reach).max(reach))
            .map(|place| (self.hidden(place, reach), place));
        let best = costed.min_by(|a, b| a.0.total_cmp(&b.0));
        let centre = best.map_or(anchor, |(_, place)| place);
        self.avoid(centre, reach, 4.0);
        self.markup += &style.draw(centre, &text);
    }

    fn hidden(&self, centre: Vec2, reach: Vec2) -> f32 {
        let overlap = |&(other, other_reach, importance): &(Vec2, Vec2, f32)| {
            let shared = (centre + reach).min(other + other_reach)
                - (centre - reach).max(other - other_reach);
            (shared - 0.5).max(Vec2::ZERO).element_product() * importance
        };
        self.taken
            .iter()
            .map(overlap)
            .fold(0.0, |sum, area| sum + area)
    }
}
