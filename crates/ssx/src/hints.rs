//! What each format's fields mean, and what can be done with them.

use levelwright_core::{Choice, Hint};

use crate::course::LightKind;
use crate::ltg::Listed;
use crate::ssf::Rail;
use crate::surface::Surface;

const fn point(pattern: &'static str) -> Hint {
    Hint::of(pattern).xyz().unit("cm")
}

fn listings() -> Vec<Choice> {
    let choice = |(listed, label)| Choice::new(serde_json::json!(listed), label);
    let all = [
        (Listed::Always, "Always"),
        (Listed::Race, "In races"),
        (Listed::ShowOff, "In show-off"),
        (Listed::Never, "Never"),
    ];
    all.map(choice).into()
}

/// Only one is known by name.
fn rail_styles() -> Vec<Choice> {
    vec![Choice::new(Rail::METAL.style.into(), "metal")]
}

const RAIL_STYLE: &str = "What the rail is like; 13 is metal";

/// Other files and scripts name records by their place, so none of these lists can lose one.
#[rustfmt::skip]
pub(crate) const COURSE: &[Hint] = &[
    Hint::of("as_read|layout|hashes").hidden(),
    Hint::of("platform|player_starts|lightmap_size").read_only(),
    Hint::of("texture_count").means("Follows the course's bank of textures").read_only(),
    Hint::of("segments").means("Worked out from the splines' points").read_only(),
    Hint::of("patches|instances|splines|lights.*.index").hidden(),
    Hint::of("particle_instances.*.index").hidden(),
    Hint::of("*.*.name").means("The game finds it by this name").read_only(),
    Hint::of("*.*.derived").means("Worked out from the rest").read_only(),

    Hint::of("patches").means("The ground"),
    Hint::of("patches.*").copies().blank(r#"{"control_points": [
        [0, 0, 0], [0, 300, 0], [0, 600, 0], [0, 900, 0],
        [300, 0, 0], [300, 300, 0], [300, 600, 0], [300, 900, 0],
        [600, 0, 0], [600, 300, 0], [600, 600, 0], [600, 900, 0],
        [900, 0, 0], [900, 300, 0], [900, 600, 0], [900, 900, 0]]}"#),
    Hint::of("patches.*.surface").means("What it is like to ride on").choices(|| Choice::named(&Surface::names())),
    Hint::of("patches.*.control_points").means("Four rows of four; z is up"),
    point("patches.*.control_points.*"),
    Hint::of("patches.*.texture").means("Its place in the course's bank"),
    Hint::of("patches.*.uvs.*").axes(&["u", "v"]).by(0.1),
    Hint::of("patches.*.lightmap.tile").means("As fractions of the page").axes(&["x", "y", "width", "height"]).within(0.0, 1.0).by(0.0625),
    Hint::of("patches.*.unused").hidden(),

    Hint::of("instances").means("The props"),
    Hint::of("instances.*").copies().blank(r#"{"model": 0, "position": [0, 0, 0]}"#).borrows(&["model"]).needs("models.0"),
    Hint::of("particle_instances.*").copies().blank(r#"{"model": 0, "position": [0, 0, 0]}"#).borrows(&["model"]).needs("particle_models.0"),
    Hint::of("instances.*.model").means("Its place among the course's models").place_in("models"),
    Hint::of("particle_instances.*.model").means("Its place among the particle models").place_in("particle_models"),
    point("instances|particle_instances|lights|cameras.*.position").means("z is up"),
    Hint::of("instances|particle_instances.*.rotation").means("About x, then y, then z").xyz().unit("degrees"),
    Hint::of("instances|particle_instances.*.scale").means("Any but 0").xyz().by(0.1),
    Hint::of("instances.*.listed").means("When the game loads it. To take it out of the course, choose Never").choices(listings),
    Hint::of("instances.*.material_block").means("The set of materials that it is drawn with"),
    Hint::of("instances.*.lighting.directions").means("Towards three lights, and a filler"),
    Hint::of("instances.*.lighting.directions.*").axes(&["x", "y", "z", "w"]).by(0.1),
    Hint::of("instances.*.lighting.colours").means("Three lights, then the ambient colour; 128 is full strength"),
    Hint::of("instances.*.lighting.colours.*").axes(&["r", "g", "b", "a"]),
    Hint::of("instances.*.previous|next").hidden(),

    Hint::of("splines").means("The rails"),
    Hint::of("splines.*").copies().blank(r#"{"points": [[0, 0, 0], [0, 300, 0], [0, 600, 0], [0, 900, 0]]}"#),
    Hint::of("splines.*.points").means("The start, then two handles and an end for each segment"),
    point("splines.*.points.*"),
    Hint::of("splines.*.style").means(RAIL_STYLE).at_least(0.0).suggests(rail_styles),

    Hint::of("lights.*").copies().blank("{}"),
    Hint::of("lights.*.kind").choices(|| Choice::named(&LightKind::NAMES)),
    Hint::of("lights.*.colour").axes(&["r", "g", "b"]),
    Hint::of("lights.*.direction").xyz().by(0.1),
    Hint::of("lights.*.reach").means("Half the longest side of its box").at_least(0.0).unit("cm"),
    Hint::of("lights.*.glow_size").means("The size of its glow's sprite").at_least(0.0),
    Hint::of("lights.*.glow_brightness").by(0.1),

    Hint::of("materials.*").copies().blank("{}"),
    Hint::of("materials.*.texture").means("Its place in the course's bank, or -1 for none").at_least(-1.0),
    Hint::of("materials.*.flipbook").means("Its place among the flipbooks, or -1 for none").at_least(-1.0),
    Hint::of("materials.*.flags").means("Adding 262144 draws it with alpha").at_least(0.0),
    Hint::of("materials.*.unused_texture|unused_colour_08|unused_colour_20").hidden(),
    Hint::of("material_blocks").means("Sets of materials, by their places"),
    Hint::of("flipbooks").means("Runs of textures, by their places"),
    Hint::of("material_blocks|flipbooks.*").copies().blank("[0]"),
    Hint::of("material_blocks|flipbooks.*.*").entry("0"),

    Hint::of("cameras.*.rotation").xyz().unit("radians").by(0.1),
    point("cameras.*.target"),
    Hint::of("cameras.*.up").xyz().by(0.1),
    Hint::of("models.*.totals|meshes|nodes").means("How its meshes are stored").read_only(),
    Hint::of("mesh_data.chains.*.offset").hidden(),
    Hint::of("mesh_data.chains.*.batches.*.strips").read_only(),
    Hint::of("mesh_data.chains.*.batches.*.positions|normals.*").xyz(),
    Hint::of("mesh_data.chains.*.batches.*.uvs.*").axes(&["u", "v"]),
];

#[rustfmt::skip]
pub(crate) const BANK: &[Hint] = &[
    Hint::of("size_excess|lead").hidden(),
    Hint::of("images").means("A course names its textures by their places here"),
    Hint::of("images.*").copies(),
    Hint::of("images.*.name").means("Up to four characters"),
    Hint::of("images.*.chunks").means("Its pixels, then any palette").read_only(),
    Hint::of("images.*.chunks.*.width|height").unit("pixels"),
    Hint::of("images.*.chunks.*.is_last|data").hidden(),
];

#[rustfmt::skip]
pub(crate) const GRID: &[Hint] = &[
    Hint::of("columns|rows").read_only(),
    Hint::of("cell_size|sub_cell_size").unit("cm").read_only(),
    Hint::of("cells").means("What lies in each square. An edit to the course keeps this in step").read_only(),
    point("**.min|max|centre"),
];

#[rustfmt::skip]
pub(crate) const BEHAVIOUR: &[Hint] = &[
    Hint::of("rest").hidden(),
    Hint::of("properties.*").copies().blank(r#"{"unknown_00": 0, "bounce": 0, "unknown_08": 0, "flags": 1,
        "surface": -1, "collision_mode": 0, "collision": -1, "effect_slot": -1, "unknown_16": 0}"#),
    Hint::of("properties.*.flags").means("The sum of 1 visible, 32 solid and 8192 scrolling, among others").within(0.0, u16::MAX as f64),
    Hint::of("properties.*.collision").means("A collision model, or a physics body in mode 3"),
    Hint::of("instances").means("For each of the course's props, its place in the properties"),
    Hint::of("instances.*").at_least(0.0),
    Hint::of("splines").means("One for each of the course's rails"),
    Hint::of("splines.*.style").means(RAIL_STYLE).at_least(0.0).suggests(rail_styles),
];

pub(crate) const NAMES: &[Hint] = &[Hint::of("lines.*").entry(r#""""#)];
