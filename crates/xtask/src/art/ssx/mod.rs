//! Larch Hollow, the original course of the built-in demo.

mod blank;
mod paint;
mod shapes;

use std::f32::consts::TAU;

use anyhow::{Context, Result};
use levelwright_core::Game;
use levelwright_scene::glam::{Vec2, Vec3};
use levelwright_ssx::SsxTricky;
use serde_json::{Value, json};

use self::paint::{ICE, ROCK, SNOW, TRACK};
use self::shapes::{ARCH, BOULDER, FLAG, LARCH, TRIGGER, TURBINE};
use super::Folder;

const ARCHIVE: &str = "data/models/larch.big";

const COLUMNS: i16 = 7;
const ROWS: i16 = 14;
const PATCH_SIDE: f32 = 1500.0;
const LENGTH: f32 = ROWS as f32 * PATCH_SIDE;
const SUN: Vec3 = Vec3::new(0.36, -0.48, 0.8);

/// How far the track has wandered to the side, `y` down the hill.
fn track(y: f32) -> f32 {
    900.0 * (y / LENGTH * 1.5 * TAU).sin()
}

/// The point of the hill that is `x` from the middle of the track.
fn ground(x: f32, y: f32) -> Vec3 {
    let banks = x * x / 16_000.0;
    let bumps = (x / 700.0).sin() * (y / 900.0).cos() * x.abs() / 22.0;
    let jump = 260.0 * (-((y - 0.54 * LENGTH) / 800.0).powi(2) - (x / 1200.0).powi(2)).exp();
    Vec3::new(x + track(y), y, 0.27 * (LENGTH - y) + banks + bumps + jump)
}

/// A place in a patch, each coordinate from 0 to 1, as `x` and `y` for [`ground`].
fn in_patch(index: i16, u: f32, v: f32) -> Vec2 {
    Vec2::new(
        f32::from(index % COLUMNS) - f32::from(COLUMNS) / 2.0 + u,
        f32::from(index / COLUMNS) + v,
    ) * PATCH_SIDE
}

/// The same small number from 0 to 1 for the same two.
fn noise(a: u32, b: u32) -> f32 {
    let mixed = (a.wrapping_mul(0x9E37_79B1) ^ b.wrapping_mul(0x85EB_CA6B)).wrapping_add(1);
    f32::from(((mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 16) as u16) / 65535.0
}

/// Whole centimetres read well, and hide how systems differ in their trigonometry.
fn whole(point: Vec3) -> [f32; 3] {
    point.round().into()
}

/// Point `4i + j` is the i-th along u and the j-th along v. Handles lie along the hill's slope at
/// the nearest corner, so neighbours meet smoothly.
fn control_points(patch: i16) -> [[f32; 3]; 16] {
    std::array::from_fn(|at| {
        let (i, j) = (at / 4, at % 4);
        let corner = in_patch(patch, (i / 2) as f32, (j / 2) as f32);
        let handle = |step: usize, way: Vec2| {
            let (ahead, behind) = (corner + way * 10.0, corner - way * 10.0);
            (ground(ahead.x, ahead.y) - ground(behind.x, behind.y)) / 20.0 * PATCH_SIDE / 3.0
                * [0.0, 1.0, -1.0, 0.0][step]
        };
        whole(ground(corner.x, corner.y) + handle(i, Vec2::X) + handle(j, Vec2::Y))
    })
}

fn patch(index: i16) -> Value {
    let (surface, texture) = match ((index % COLUMNS - COLUMNS / 2).abs(), index / COLUMNS) {
        (3, _) => ("rock", ROCK),
        (2, _) => ("powder", SNOW),
        (0, 7) => ("show_off_ramp", TRACK),
        (_, 10 | 11) => ("ice", ICE),
        (0, _) => ("snow", TRACK),
        _ => ("snow", SNOW),
    };
    let tile = [index % 16, index / 16, 1, 1].map(|tiles| f32::from(tiles) / 16.0);
    json!({
        "name": format!("Patch_{}_{}", index % COLUMNS, index / COLUMNS),
        "surface": surface,
        "texture": texture,
        "control_points": control_points(index),
        "lightmap": {"page": 0, "tile": tile},
    })
}

/// Where the larches stand, as `x` and `y` for [`ground`].
fn larches() -> impl Iterator<Item = Vec2> {
    (0..44).map(|tree| {
        let side = if tree % 2 == 0 { 1.0 } else { -1.0 };
        Vec2::new(
            side * (2100.0 + 2200.0 * noise(tree, 1)),
            (tree as f32 + 1.0 + noise(tree, 2)) / 46.0 * LENGTH,
        )
    })
}

fn instances() -> Vec<Value> {
    let place = |name: String, model: i32, at: Vec2, turn: f32, size: f32| {
        json!({
            "name": name, "model": model, "visible": model != TRIGGER,
            "position": whole(ground(at.x, at.y)),
            "rotation": [0.0, 0.0, turn.round()],
            "scale": ([(size * 20.0).round() / 20.0; 3]),
        })
    };
    let mut all = vec![
        place(
            "Mdl_StageArea_Start_0".into(),
            ARCH,
            Vec2::new(0.0, 700.0),
            0.0,
            1.0,
        ),
        place(
            "Mdl_StageArea_Finish_0".into(),
            ARCH,
            Vec2::new(0.0, LENGTH - 900.0),
            0.0,
            1.0,
        ),
        place(
            "Mdl_Turbine_0".into(),
            TURBINE,
            Vec2::new(-1900.0, 0.3 * LENGTH),
            20.0,
            1.0,
        ),
        place(
            "Mdl_Trigger_Jump_0".into(),
            TRIGGER,
            Vec2::new(0.0, 0.54 * LENGTH),
            0.0,
            1.0,
        ),
    ];
    all.extend((0..).zip(larches()).map(|(tree, at)| {
        place(
            format!("Mdl_Larch_{tree}"),
            LARCH,
            at,
            360.0 * noise(tree, 3),
            0.8 + 0.6 * noise(tree, 4),
        )
    }));
    all.extend((0..8).map(|rock| {
        let at = Vec2::new(
            (rock as f32 % 2.0 - 0.5) * (3400.0 + 900.0 * noise(rock, 5)),
            (rock as f32 + 0.7) / 8.6 * LENGTH,
        );
        place(
            format!("Mdl_Boulder_{rock}"),
            BOULDER,
            at,
            360.0 * noise(rock, 6),
            0.6 + noise(rock, 7),
        )
    }));
    all.extend((0..10).map(|flag| {
        let at = Vec2::new(
            (flag as f32 % 2.0 - 0.5) * 1700.0,
            (flag as f32 + 1.2) / 11.5 * LENGTH,
        );
        place(format!("Mdl_Flag_{flag}"), FLAG, at, 0.0, 1.0)
    }));
    all
}

fn rail(name: &str, x: f32, start: f32, segments: u16) -> Value {
    let points = (0..=3 * segments)
        .map(|point| whole(ground(x, start + f32::from(point) * 350.0) + Vec3::Z * 90.0));
    json!({"name": name, "points": points.collect::<Vec<_>>()})
}

fn course() -> Value {
    let lamp = |name: &str, y: f32| {
        let position = whole(ground(0.0, y) + Vec3::Z * 700.0);
        json!({"name": name, "colour": [255, 214, 150], "position": position, "reach": 1500})
    };
    let mut course = shapes::models();
    course["patches"] = (0..COLUMNS * ROWS).map(patch).collect();
    course["instances"] = instances().into();
    course["splines"] = json!([
        rail("Spline_Upper_Rail", 520.0, 3000.0, 3),
        rail("Spline_Lower_Rail", -480.0, 13_000.0, 4),
    ]);
    course["lights"] = json!([
        lamp("Light_Start", 700.0),
        lamp("Light_Finish", LENGTH - 900.0)
    ]);
    course["particle_instances"] =
        json!([{"name": "Mist_0", "model": 0, "position": whole(ground(0.0, 0.78 * LENGTH))}]);
    course["hashes"] = json!({});
    course
}

pub(super) fn disc() -> Result<Folder> {
    let mut loose = Folder::new(&SsxTricky);
    loose.build("larch.ssh", "ssx.ssh", paint::textures())?;
    loose.build("larch_L.ssh", "ssx.ssh", paint::lightmaps())?;
    loose.build("larch_sky.ssh", "ssx.ssh", paint::sky())?;
    loose.build("larch_sky.pbd", "ssx.pbd", shapes::sky())?;
    // Building the course enters each of its records in these three.
    loose.build("larch.ltg", "ssx.ltg", blank::grid())?;
    loose.build("larch.ssf", "ssx.ssf", blank::behaviour())?;
    loose.put("larch.map", blank::names(&shapes::NAMES));
    loose.build("larch.pbd", "ssx.pbd", course())?;

    let members = [
        ".pbd", ".ltg", ".ssf", ".map", ".ssh", "_L.ssh", "_sky.pbd", "_sky.ssh",
    ]
    .map(|suffix| {
        let name = format!("larch{suffix}");
        (format!("data/models/{name}"), loose.files[&name].clone())
    });
    let mut kinds = SsxTricky.containers().into_iter();
    let archive = kinds.find_map(|kind| kind.create(ARCHIVE, &members).transpose());
    let mut disc = Folder::new(&SsxTricky);
    disc.put(
        ARCHIVE,
        archive.context("the game makes no .big")??.to_vec()?,
    );
    Ok(disc)
}
