//! The shapes of the demo's houses, bridge, lighthouse and boats.

use std::f32::consts::{PI, TAU};

use levelwright_scene::glam::{Affine3A, Vec3, vec3};

use super::paint::Paint;
use super::shape::{Finish, Shape};
use super::water;

const STONE: Finish = Finish::new(Paint::Stone, 0xd8c8b0);
const WOOD: Finish = Finish::new(Paint::Planks, 0x9a6a40);
const IRON: Finish = Finish::new(Paint::Plain, 0x403838);
const WHITE: Finish = Finish::new(Paint::Plain, 0xfff8ec);
const RED: Finish = Finish::new(Paint::Plain, 0xd8483c);
const LEAVES: Finish = Finish::new(Paint::Plain, 0x58a050);
const LAMP: Finish = Finish::glow(0xffd878);
const WALLS: [u32; 5] = [0xffd9a0, 0xf4a898, 0xfff0d8, 0xa8d0c8, 0xe8c070];
const ROOFS: [u32; 3] = [0xd8643c, 0x587098, 0xb04840];
/// The width and length of a quay.
pub(super) const QUAY: [f32; 2] = [1100.0, 3400.0];

pub(super) fn quay(shape: &mut Shape) {
    shape.block(STONE, Vec3::Z * -200.0, vec3(QUAY[0], QUAY[1], 200.0));
}

/// Five houses and a tree. The east side is the west turned about.
pub(super) fn street(shape: &mut Shape, side: usize, crisis: bool) {
    let facing = Affine3A::from_rotation_z(side as f32 * PI);
    for lot in 0..5 {
        let n = lot * 2 + side * 3;
        shape.place =
            facing * Affine3A::from_translation(vec3(-200.0, 560.0 * lot as f32 - 1120.0, 0.0));
        house(shape, n, crisis);
    }
    for end in [-1550.0, 1550.0] {
        shape.place = facing * Affine3A::from_translation(vec3(-150.0, end, 0.0));
        shape.turned(WOOD, Vec3::ZERO, 5, &[(22.0, 0.0), (16.0, 160.0)]);
        shape.turned(
            LEAVES,
            Vec3::Z * 140.0,
            7,
            &[(0.0, 0.0), (125.0, 70.0), (110.0, 190.0), (0.0, 290.0)],
        );
    }
}

/// A house whose door faces +X.
fn house(shape: &mut Shape, n: usize, crisis: bool) {
    let (wall, tiles) = (
        Finish::new(Paint::Plain, WALLS[n % 5]),
        Finish::new(Paint::Tiles, ROOFS[n % 3]),
    );
    let storeys = [2, 3, 1, 2][n % 4];
    let height = 60.0 + 200.0 * storeys as f32;
    shape.block(wall, Vec3::ZERO, vec3(520.0, 460.0, height));
    shape.block(WOOD, vec3(260.0, 0.0, 0.0), vec3(16.0, 95.0, 175.0));
    let pane = if crisis { Finish::glow(0x201838) } else { LAMP };
    for (storey, across) in (0..storeys).flat_map(|storey| [(storey, -140.0), (storey, 140.0)]) {
        let sill = 85.0 + 200.0 * storey as f32;
        for (base, size) in [
            (vec3(0.0, across, sill), vec3(528.0, 70.0, 95.0)),
            (vec3(across, 0.0, sill), vec3(70.0, 468.0, 95.0)),
        ] {
            shape.block(pane, base, size);
        }
        shape.block(
            LEAVES,
            vec3(275.0, across, sill - 24.0),
            vec3(30.0, 90.0, 24.0),
        );
    }
    if n.is_multiple_of(2) {
        for (stripe, y) in (-200..200).step_by(50).map(|y| y as f32).enumerate() {
            let cloth = if stripe % 2 == 0 { RED } else { WHITE };
            shape.face(
                cloth,
                &[
                    vec3(390.0, y, 195.0),
                    vec3(390.0, y + 50.0, 195.0),
                    vec3(260.0, y, 250.0),
                    vec3(260.0, y + 50.0, 250.0),
                ],
            );
        }
    }
    shape.place *= Affine3A::from_translation(Vec3::Z * height);
    if crisis && n.is_multiple_of(3) {
        shape.place = shape.place
            * Affine3A::from_translation(Vec3::Z * 280.0)
            * Affine3A::from_axis_angle(vec3(0.8, 0.6, 0.0), 0.5);
    }
    shape.roof(tiles, wall, Vec3::ZERO, vec3(520.0, 460.0, 240.0));
    shape.block(STONE, vec3(-130.0, 110.0, 80.0), vec3(70.0, 70.0, 200.0));
}

pub(super) fn bridge(shape: &mut Shape, fallen: bool) {
    for step in (-5..=5i8).filter(|step| !fallen || step.abs() > 2) {
        let (x, rise) = (f32::from(step) * 95.0, 190.0 - 6.4 * f32::from(step * step));
        let depth = 45.0 + 7.0 * f32::from(step * step);
        shape.block(STONE, vec3(x, 0.0, rise - depth), vec3(95.0, 340.0, depth));
        for side in [-155.0, 155.0] {
            shape.block(RED, vec3(x, side, rise), vec3(18.0, 18.0, 70.0));
            shape.block(RED, vec3(x, side, rise + 70.0), vec3(95.0, 24.0, 16.0));
        }
    }
    if fallen {
        for (x, tilt) in [(-90.0, 0.6), (110.0, -0.9)] {
            shape.place = Affine3A::from_translation(vec3(x, 0.0, water::LEVEL - 30.0))
                * Affine3A::from_rotation_y(tilt);
            shape.block(STONE, Vec3::ZERO, vec3(190.0, 320.0, 60.0));
        }
    }
}

pub(super) fn lighthouse(shape: &mut Shape, sides: u8) {
    shape.turned(
        STONE,
        Vec3::ZERO,
        sides,
        &[(420.0, -200.0), (380.0, 0.0), (0.0, 0.0)],
    );
    shape.block(WOOD, vec3(0.0, 460.0, -25.0), vec3(160.0, 220.0, 20.0));
    for band in 0..5u8 {
        let at = |band: u8| (220.0 - 18.0 * f32::from(band), 200.0 * f32::from(band));
        shape.turned(
            if band % 2 == 0 { WHITE } else { RED },
            Vec3::ZERO,
            sides,
            &[at(band), at(band + 1)],
        );
    }
    shape.turned(
        IRON,
        Vec3::Z * 970.0,
        sides,
        &[(130.0, 0.0), (190.0, 30.0), (0.0, 30.0)],
    );
    shape.turned(LAMP, Vec3::Z * 1000.0, sides, &[(95.0, 0.0), (95.0, 150.0)]);
    shape.turned(RED, Vec3::Z * 1150.0, sides, &[(150.0, 0.0), (0.0, 150.0)]);
}

pub(super) fn post(shape: &mut Shape) {
    shape.block(IRON, Vec3::ZERO, vec3(18.0, 18.0, 350.0));
    shape.block(IRON, vec3(55.0, 0.0, 330.0), vec3(130.0, 12.0, 12.0));
}

/// It hangs from the origin.
pub(super) fn lantern(shape: &mut Shape, color: u32) {
    shape.block(IRON, Vec3::Z * -30.0, vec3(5.0, 5.0, 30.0));
    shape.turned(
        Finish::glow(color),
        Vec3::Z * -120.0,
        6,
        &[(0.0, 0.0), (38.0, 18.0), (44.0, 55.0), (0.0, 92.0)],
    );
}

pub(super) fn boat(shape: &mut Shape) {
    let level = shape.place;
    shape.place = Affine3A::from_scale(vec3(1.0, 2.6, 1.0));
    shape.turned(
        WOOD,
        Vec3::ZERO,
        8,
        &[
            (55.0, -40.0),
            (100.0, 60.0),
            (85.0, 60.0),
            (80.0, 35.0),
            (0.0, 35.0),
        ],
    );
    shape.place = level;
    shape.block(IRON, vec3(0.0, 50.0, 35.0), vec3(12.0, 12.0, 390.0));
    shape.face(
        WHITE,
        &[
            vec3(0.0, 40.0, 110.0),
            vec3(45.0, -210.0, 110.0),
            vec3(0.0, 40.0, 410.0),
        ],
    );
    shape.face(
        RED,
        &[
            vec3(0.0, 60.0, 110.0),
            vec3(0.0, 240.0, 80.0),
            vec3(0.0, 60.0, 360.0),
        ],
    );
}

pub(super) fn beacon(shape: &mut Shape, color: u32) {
    for side in [-0.25, 0.25] {
        shape.place = Affine3A::from_rotation_y(side * TAU);
        shape.turned(
            Finish::glow(color),
            Vec3::ZERO,
            6,
            &[(25.0, 90.0), (95.0, 750.0)],
        );
    }
}

/// A moon and a few clouds, and no dome, which would hide the town from outside.
pub(super) fn sky(shape: &mut Shape, moon: u32) {
    let ball = |radius: f32| {
        [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|step: f32| {
            (
                (step * PI / 6.0).sin().max(0.0) * radius,
                -(step * PI / 6.0).cos() * radius,
            )
        })
    };
    shape.turned(
        Finish::glow(moon),
        vec3(700.0, 2600.0, 1900.0),
        12,
        &ball(210.0),
    );
    for cloud in [
        vec3(1000.0, 2350.0, 1720.0),
        vec3(-1500.0, 2000.0, 1650.0),
        vec3(1900.0, 500.0, 1550.0),
    ] {
        for (along, radius) in [(-190.0, 120.0), (0.0, 180.0), (200.0, 130.0)] {
            shape.place = Affine3A::from_translation(cloud + Vec3::X * along)
                * Affine3A::from_scale(vec3(1.3, 1.0, 0.55));
            shape.turned(WHITE, Vec3::ZERO, 7, &ball(radius));
        }
    }
}

/// Bars of static in a spiral over the town.
pub(super) fn interference(shape: &mut Shape) {
    for bar in 0..48u8 {
        let (sin, cos) = (f32::from(bar) * 2.4).sin_cos();
        let at = vec3(cos, 1.3 * sin, 0.0) * (300.0 + 32.0 * f32::from(bar))
            + Vec3::Z * (700.0 + 170.0 * f32::from(bar % 7));
        let color = if bar % 3 == 0 { 0xff40c0 } else { 0x30f0c0 };
        shape.block(
            Finish::glow(color),
            at,
            vec3(60.0 + 50.0 * f32::from(bar % 5), 24.0, 24.0),
        );
    }
}
