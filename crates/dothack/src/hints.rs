//! What each format's fields mean, and what can be done with them.

use levelwright_core::Hint;

const RGBA: &[&str] = &["r", "g", "b", "a"];

#[rustfmt::skip]
pub(crate) const SCENE: &[Hint] = &[
    Hint::of("header|trailing").hidden(),
    Hint::of("**.tag|size_excess|rest|padding|video_memory|pixels|data").hidden(),
    Hint::of("name|version").read_only(),
    Hint::of("files").means("The artists' source files. After a #, their objects are in another scene file"),
    Hint::of("files.*").blank(r#""""#),
    Hint::of("objects").means("Every name that a chunk may have or refer to"),
    Hint::of("objects.*").blank(r#"{"name": "", "file": 0}"#).borrows(&["file"]),
    Hint::of("objects.name=.name").means("Once it has a name, chunks can use it"),
    Hint::of("objects.*.name").read_only(),
    Hint::of("objects.*.file").means("Its place in the files").at_least(0.0),

    // These mark out the file, or are not decoded.
    Hint::of("chunks.kind=top|other").read_only(),
    Hint::of("chunks.*").copies().removes(),
    Hint::of("**.kind").read_only(),
    Hint::of("chunks.*.name").means("One of the names under objects"),
    Hint::of("**.parent|model|shadow|texture|group|morpher|layer|shadow_layer").optional(),

    Hint::of("chunks.kind=dummy.position").means("z is up").xyz(),
    Hint::of("chunks.kind=dummy.rotation").means("The game ignores it for a building").xyz().unit("degrees").blank("[0, 0, 0]"),
    Hint::of("chunks.kind=material.alpha").means("1 is opaque").fraction(),
    Hint::of("chunks.kind=material.crop").means("The zero point of its scrolling").axes(&["u", "v"]).within(0.0, u16::MAX as f64).unit("4096ths of a repeat"),
    Hint::of("chunks.kind=texture|palette.pixel_format|log2_size|levels").read_only(),
    Hint::of("chunks.kind=palette.colors").means("An alpha of 128 is opaque"),
    Hint::of("**.colors.*").axes(RGBA).within(0.0, 255.0),

    Hint::of("chunks.kind=model.scale").means("A coordinate is its stored value times this, over 4096"),
    Hint::of("chunks.kind=model.model_type").means("Which arrays its parts store").read_only(),
    Hint::of("chunks.kind=model.flags").means("The low two bits are the blend mode").within(0.0, u16::MAX as f64),
    Hint::of("chunks.*.parts.*.name").optional(),
    Hint::of("chunks.*.parts.*.colors").means("128 is full strength"),
    Hint::of("chunks.*.parts.*.normals.*").axes(&["x", "y", "z", "strip"]).within(-128.0, 127.0),
    Hint::of("chunks.*.parts.*.uvs.*").axes(&["u", "v"]).within(0.0, u16::MAX as f64).unit("256ths of a repeat"),
    Hint::of("**.positions.*").xyz(),
    Hint::of("chunks.kind=collision.groups.*").copies().removes(),
    Hint::of("chunks.kind=collision.groups.*.positions").means("Three to a triangle"),
    Hint::of("chunks.kind=collision.groups.*.normals.*").xyz().by(0.1),

    Hint::of("chunks.kind=animation.frames").means("Its length, at 30 to the second").at_least(0.0).unit("frames"),
    Hint::of("chunks.*.records.*").copies().removes(),
    Hint::of("chunks.*.records.*.frame").means("The frame of the records that follow; below 0 it ends, and -2 loops"),
    Hint::of("chunks.*.records.*.rotation.constant").xyz().unit("degrees"),
    Hint::of("chunks.*.records.*.position|scale.constant").xyz(),
    Hint::of("chunks.*.records.*.*.keys").means("Each is a frame and its value"),
];

#[rustfmt::skip]
pub(crate) const TABLES: &[Hint] = &[
    Hint::of("scene_sets").means("The files and tables that each town or event area asks for"),
    Hint::of("model_tables").means("The pieces that never move"),
    Hint::of("object_tables").means("The pieces that may be animated"),
    Hint::of("*.*.address").means("Where it is in the console's memory"),
    Hint::of("*.*.rows.*.pass").means("When in a frame it is drawn"),
    Hint::of("model_tables.*.rows.*.clip").means("A distance that the ordinary draw ignores"),
    Hint::of("object_tables.*.rows.*.clip").means("How far away it is still drawn"),
];
