//! The town itself: two quays of gabled houses, a bridge, a lighthouse, lanterns and boats.
//!
//! In the crisis the light turns violet, the bridge falls in, roofs drift off and static fills the air.

use std::f32::consts::{PI, TAU};

use levelwright_scene::glam::{Affine3A, Vec3, vec3};

use super::code::Row;
use super::paint::Paint;
use super::shape::{Finish, Shape, id, looping, piece};
use super::water;
use crate::ccs::{
    Body, Collision, CollisionGroup, Dummy, Id, Instance, Model, ObjectTracks, Track,
};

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
const QUAY: [f32; 2] = [1100.0, 3400.0];
const LOOP_FRAMES: u32 = 120;

/// Each static model, with its draw pass, its dummy and where that is.
const MODELS: [(u32, &str, &str, [f32; 3]); 7] = [
    (1, "MDL_floor_01", "DMY_floor_01pos", [-1000.0, 300.0, 0.0]),
    (1, "MDL_floor_02", "DMY_floor_02pos", [1000.0, 300.0, 0.0]),
    (2, "MDL_obj_01", "DMY_floor_01pos", [-1000.0, 300.0, 0.0]),
    (2, "MDL_obj_02", "DMY_floor_02pos", [1000.0, 300.0, 0.0]),
    (3, "MDL_bridge", "DMY_bridge", [0.0, 0.0, 0.0]),
    (0, "MDL_tower", "DMY_tower", [-1150.0, -1950.0, 0.0]),
    (0, "MDL_towerlod", "DMY_tower", [-1150.0, -1950.0, 0.0]),
];

/// Each animated object, with its dummy's name, position and heading.
fn objects() -> impl Iterator<Item = (&'static str, String, [f32; 3], f32)> {
    let lanterns = (0..8u8).map(|n| {
        let (side, along) = (if n % 2 == 0 { -1.0 } else { 1.0 }, f32::from(n / 2));
        (
            "ANM_lantern",
            format!("DMY_lantern{}", n + 1),
            [side * 510.0, 830.0 * along - 1250.0, 0.0],
            90.0 + side * 90.0,
        )
    });
    let moorings = [
        (-230.0, -800.0, 4.0),
        (240.0, 1000.0, 176.0),
        (750.0, -2050.0, 60.0),
    ];
    let boats = (1..).zip(moorings).map(|(n, (x, y, heading))| {
        (
            "ANM_boat",
            format!("DMY_boat{n}"),
            [x, y, water::LEVEL],
            heading,
        )
    });
    lanterns.chain(boats).chain([(
        "ANM_beacon",
        "DMY_beacon".into(),
        [-1150.0, -1950.0, 1075.0],
        0.0,
    )])
}

pub(super) fn rows() -> Vec<Row> {
    let models = MODELS.map(|(pass, piece, dummy, _)| Row {
        pass,
        piece,
        dummy: dummy.into(),
    });
    models
        .into_iter()
        .chain(objects().map(|(piece, dummy, ..)| Row {
            pass: 3,
            piece,
            dummy,
        }))
        .collect()
}

pub(super) fn scene(crisis: bool) -> Vec<Body> {
    let light = if crisis {
        vec3(0.66, 0.5, 0.86)
    } else {
        vec3(1.04, 0.98, 0.92)
    };
    let built = |name: &str, build: &dyn Fn(&mut Shape)| {
        let mut shape = Shape::new(light);
        build(&mut shape);
        shape.model(name)
    };
    let additive = |model| Model { flags: 1, ..model };
    let mut models = vec![
        built("floor_01", &quay),
        built("floor_02", &quay),
        built("obj_01", &|shape| street(shape, 0, crisis)),
        built("obj_02", &|shape| street(shape, 1, crisis)),
        built("bridge", &|shape| bridge(shape, crisis)),
        built("tower", &|shape| lighthouse(shape, 12)),
        built("towerlod", &|shape| lighthouse(shape, 5)),
        built("post", &post),
        built("lantern", &|shape| {
            lantern(shape, if crisis { 0x50ffc8 } else { 0xff9848 })
        }),
        built("boat", &boat),
        additive(built("beacon", &|shape| {
            beacon(shape, if crisis { 0x902050 } else { 0x887040 })
        })),
        built("sr99bac1", &|shape| {
            sky(shape, if crisis { 0xf04060 } else { 0xfff4c8 })
        }),
    ];
    models.extend(crisis.then(|| additive(built("sr99dat1_1", &interference))));
    let paints = [Paint::Plain, Paint::Stone, Paint::Tiles, Paint::Planks]
        .into_iter()
        .flat_map(|paint| paint.chunks(1.0));
    paints
        .chain(models.into_iter().flat_map(piece))
        .chain(animations())
        .chain(dummies())
        .chain([ground()])
        .collect()
}

fn quay(shape: &mut Shape) {
    shape.block(STONE, Vec3::Z * -200.0, vec3(QUAY[0], QUAY[1], 200.0));
}

/// Five houses and a tree. The east side is the west turned about.
fn street(shape: &mut Shape, side: usize, crisis: bool) {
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
    shape.place = shape.place * Affine3A::from_translation(Vec3::Z * height);
    if crisis && n.is_multiple_of(3) {
        shape.place = shape.place
            * Affine3A::from_translation(Vec3::Z * 280.0)
            * Affine3A::from_axis_angle(vec3(0.8, 0.6, 0.0), 0.5);
    }
    shape.roof(tiles, wall, Vec3::ZERO, vec3(520.0, 460.0, 240.0));
    shape.block(STONE, vec3(-130.0, 110.0, 80.0), vec3(70.0, 70.0, 200.0));
}

fn bridge(shape: &mut Shape, fallen: bool) {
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

fn lighthouse(shape: &mut Shape, sides: u8) {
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

fn post(shape: &mut Shape) {
    shape.block(IRON, Vec3::ZERO, vec3(18.0, 18.0, 350.0));
    shape.block(IRON, vec3(55.0, 0.0, 330.0), vec3(130.0, 12.0, 12.0));
}

/// It hangs from the origin.
fn lantern(shape: &mut Shape, color: u32) {
    shape.block(IRON, Vec3::Z * -30.0, vec3(5.0, 5.0, 30.0));
    shape.turned(
        Finish::glow(color),
        Vec3::Z * -120.0,
        6,
        &[(0.0, 0.0), (38.0, 18.0), (44.0, 55.0), (0.0, 92.0)],
    );
}

fn boat(shape: &mut Shape) {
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

fn beacon(shape: &mut Shape, color: u32) {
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
fn sky(shape: &mut Shape, moon: u32) {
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
fn interference(shape: &mut Shape) {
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

fn animations() -> Vec<Body> {
    let cycle = |value: fn(f32) -> [f32; 3]| {
        let keys = (0..=LOOP_FRAMES)
            .step_by(10)
            .map(|frame| (frame, value(frame as f32 / LOOP_FRAMES as f32)));
        Some(Track::Keys(keys.collect()))
    };
    let still = Some(Track::Constant([0.0; 3]));
    let limbs = [
        ("lantern", "post", None, still.clone(), None),
        (
            "lantern",
            "lantern",
            Some("post"),
            Some(Track::Constant([105.0, 0.0, 330.0])),
            cycle(|t| [12.0 * (t * 2.0 * TAU).sin(), 0.0, 0.0]),
        ),
        (
            "boat",
            "boat",
            None,
            cycle(|t| [0.0, 0.0, 14.0 * (t * TAU).sin()]),
            cycle(|t| [3.0 * (t * TAU).cos(), 5.0 * (t * TAU).sin(), 0.0]),
        ),
        (
            "beacon",
            "beacon",
            None,
            still,
            cycle(|t| [0.0, 0.0, 360.0 * t]),
        ),
    ];
    let instance = |object: &str| id("OBJ", &format!("{object}#2"));
    let mut bodies = Vec::new();
    for limbs in limbs.chunk_by(|a, b| a.0 == b.0) {
        let mut tracks = Vec::new();
        for (_, object, parent, position, rotation) in limbs.iter().cloned() {
            bodies.push(Body::Instance(Instance {
                name: instance(object),
                parent: parent.map_or(Id::NONE, instance),
                target: id("OBJ", object),
            }));
            tracks.push(Body::ObjectTracks(ObjectTracks {
                object: instance(object),
                position,
                rotation,
                ..ObjectTracks::default()
            }));
        }
        bodies.push(looping(limbs[0].0, LOOP_FRAMES, |_| {
            std::mem::take(&mut tracks)
        }));
    }
    bodies
}

fn dummies() -> Vec<Body> {
    let fixed = MODELS.into_iter().map(|(_, _, name, position)| Dummy {
        name: Id::named(name),
        position,
        rotation: None,
    });
    let turned = objects().map(|(_, name, position, heading)| Dummy {
        name: Id::named(&name),
        position,
        rotation: Some([0.0, 0.0, heading]),
    });
    let mut seen = std::collections::HashSet::new();
    fixed
        .chain(turned)
        .filter(|dummy| seen.insert(dummy.name.clone()))
        .map(Body::Dummy)
        .collect()
}

/// The tops of the two quays.
fn ground() -> Body {
    let corners = [
        (-0.5, -0.5),
        (0.5, -0.5),
        (0.5, 0.5),
        (-0.5, -0.5),
        (0.5, 0.5),
        (-0.5, 0.5),
    ];
    let top = |&(.., [x, y, z]): &(u32, &str, &str, [f32; 3])| CollisionGroup {
        attribute: 0,
        positions: corners
            .map(|(u, v)| [x + u * QUAY[0], y + v * QUAY[1], z])
            .into(),
        normals: vec![[0.0, 0.0, 1.0]; corners.len()],
    };
    let groups = MODELS[..2].iter().map(top).collect();
    Body::Collision(Collision {
        name: id("HIT", "quays"),
        model: id("MDL", "floor_01"),
        padding: 0,
        total_excess: 0,
        groups,
    })
}
