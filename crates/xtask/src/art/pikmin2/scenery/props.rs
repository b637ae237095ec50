//! What grows in the demo cave, and what has been dropped there. None of it has collision.

use std::f32::consts::{FRAC_PI_2, TAU};

use levelwright_cavegen::UnitKind;
use levelwright_scene::glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::noise::{Dice, ramp};
use super::paint::Paint;
use super::sculpt::Sculpture;
use super::terrain::{STEP, Terrain};
use crate::art::pikmin2::plan::WATER_LEVEL;

const CREAM: Vec3 = vec3(1.0, 0.94, 0.8);
const LEAF: Vec3 = vec3(0.3, 0.62, 0.22);
const GLOWS: [Vec3; 3] = [
    vec3(0.25, 0.9, 1.0),
    vec3(1.0, 0.45, 0.9),
    vec3(1.0, 0.72, 0.2),
];

const PAINTS: [Vec3; 4] = [
    vec3(0.95, 0.28, 0.25),
    vec3(0.25, 0.5, 0.95),
    vec3(1.0, 0.82, 0.2),
    vec3(0.3, 0.78, 0.4),
];

#[derive(Clone, Copy)]
pub(super) enum Prop {
    Blocks,
    Crystals,
    Daisy,
    Duck,
    Grass,
    GreatToadstools,
    Lily,
    Marble,
    Pebble,
    Pencil,
    Spool,
    Suds,
    Toadstools,
}

/// Strews a unit with its theme's props, clear of the routes and spots.
pub(super) fn strew(terrain: &Terrain, sculpture: &mut Sculpture) {
    let (theme, dice) = (
        terrain.theme,
        Dice {
            salt: terrain.salt,
            rolls: 0,
        },
    );
    let mut props = Props { sculpture, dice };
    let mut landmarks = theme.landmarks.iter().copied();
    let mut taken: Vec<Vec2> = Vec::new();
    for _ in 0..9 * terrain.plan.size().iter().product::<i32>() {
        let point =
            vec2(props.dice.between(-1.0, 1.0), props.dice.between(-1.0, 1.0)) * terrain.half;
        let (rock, inset) = (terrain.rock(point), terrain.inset(point));
        if inset < 14.0 || taken.iter().any(|other| other.distance(point) < 90.0) {
            continue;
        }
        let mut at = vec3(point.x, terrain.height(point, rock), point.y);
        let is_clear = terrain.clearance(point) > 30.0;
        let prop = match rock / STEP {
            ..-1.0 if terrain.depth(point) > 0.8 => {
                at.y = WATER_LEVEL + 0.6;
                props.dice.pick(theme.afloat)
            }
            -1.2..-0.2 if is_clear => props.dice.pick(theme.by_walls),
            1.5.. if inset > 40.0 && terrain.plan.kind == UnitKind::Room => landmarks
                .next()
                .unwrap_or_else(|| props.dice.pick(theme.on_top)),
            1.2.. if props.dice.between(0.0, 1.0) < 0.5 => props.dice.pick(theme.on_top),
            _ => continue,
        };
        props.add(prop, at, inset);
        taken.push(point);
    }
}

struct Props<'a> {
    sculpture: &'a mut Sculpture,
    dice: Dice,
}

impl Props<'_> {
    fn add(&mut self, prop: Prop, at: Vec3, inset: f32) {
        match prop {
            Prop::Blocks => self.blocks(at),
            Prop::Crystals => self.crystals(at, inset),
            Prop::Daisy => self.daisy(at),
            Prop::Duck => self.duck(at),
            Prop::Grass => self.grass(at),
            Prop::GreatToadstools => self.toadstools(at, 2.4),
            Prop::Lily => self.lily(at),
            Prop::Marble => {
                let color = self.dice.pick(&PAINTS);
                self.ball(Affine3A::from_translation(at + 10.0 * Vec3::Y), 11.0, color);
            }
            Prop::Pebble => self.pebble(at),
            Prop::Pencil => self.pencil(at),
            Prop::Spool => self.spool(at),
            Prop::Suds => self.suds(at),
            Prop::Toadstools => self.toadstools(at, 1.0),
        }
    }

    /// Faces any way, leans by up to `lean` radians, and is up to a quarter off `size`.
    fn place(&mut self, at: Vec3, size: f32, lean: f32) -> Affine3A {
        let turn = Quat::from_rotation_y(self.dice.between(0.0, TAU))
            * Quat::from_rotation_x(self.dice.between(0.3, 1.0) * lean);
        let size = size * self.dice.between(0.75, 1.25);
        Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, at)
    }

    fn near(&mut self, at: Vec3, distance: f32) -> Vec3 {
        at + Quat::from_rotation_y(self.dice.between(0.0, TAU)) * Vec3::X * distance
    }

    fn toadstools(&mut self, at: Vec3, size: f32) {
        for (at, size) in [(at, size), (self.near(at, 17.0 * size), 0.5 * size)] {
            let place = self.place(at, size, 0.22);
            let stalk = [
                (6.0, -6.0, CREAM * 0.7),
                (3.5, 24.0, CREAM),
                (19.0, 22.0, CREAM),
            ];
            let cap = [(19.0, 22.0), (16.0, 31.0), (9.0, 36.0), (0.0, 38.0)];
            self.sculpture.lathe(Paint::Plain, place, 9, &stalk);
            self.sculpture.lathe(
                Paint::Spotted,
                place,
                9,
                &cap.map(|(r, y)| (r, y, Vec3::ONE)),
            );
        }
    }

    /// Their glow stays inside the unit, so that it makes no step at a door.
    fn crystals(&mut self, at: Vec3, inset: f32) {
        let color = self.dice.pick(&GLOWS);
        let bright = color.lerp(Vec3::ONE, 0.6);
        let shard = [
            (4.0, -4.0, color * 0.5),
            (7.5, 34.0, color),
            (0.0, 48.0, bright),
        ];
        for (size, lean) in [(1.2, 0.15), (0.8, 0.8), (0.6, 1.0), (0.5, 1.2)] {
            let place = self.place(at, size, lean);
            self.sculpture.lathe(Paint::Plain, place, 5, &shard);
        }
        self.sculpture
            .glows
            .push((at + 12.0 * Vec3::Y, color * ramp(10.0, 60.0, inset)));
    }

    fn pebble(&mut self, at: Vec3) {
        let place = self.place(at, 1.0, 0.3) * Affine3A::from_scale(vec3(1.3, 1.0, 0.9));
        let grey = vec3(0.85, 0.85, 0.9);
        let stone = [(9.0, -3.0), (13.0, 5.0), (8.0, 12.0), (0.0, 14.0)];
        self.sculpture
            .lathe(Paint::Rock, place, 6, &stone.map(|(r, y)| (r, y, grey)));
    }

    fn grass(&mut self, at: Vec3) {
        let blade = [(2.6, -4.0, LEAF * 0.6), (0.0, 30.0, vec3(0.7, 0.95, 0.35))];
        for _ in 0..5 {
            let place = self.place(at, 1.0, 0.7);
            self.sculpture.lathe(Paint::Plain, place, 3, &blade);
        }
    }

    fn daisy(&mut self, at: Vec3) {
        let place = self.place(at, 1.0, 0.35);
        self.sculpture.lathe(
            Paint::Plain,
            place,
            3,
            &[(1.6, -4.0, LEAF), (1.2, 40.0, LEAF)],
        );
        self.flower(
            place * Affine3A::from_translation(40.0 * Vec3::Y),
            Vec3::ONE,
            3.0,
        );
    }

    fn lily(&mut self, at: Vec3) {
        let place = self.place(at, 1.0, 0.0);
        self.sculpture.lathe(
            Paint::Plain,
            place,
            9,
            &[(17.0, 0.0, LEAF), (0.0, 0.6, LEAF * 1.4)],
        );
        if self.dice.between(0.0, 1.0) < 0.5 {
            self.flower(
                place * Affine3A::from_scale(Vec3::splat(0.7)),
                vec3(1.0, 0.6, 0.8),
                11.0,
            );
        }
    }

    /// Seven petals whose tips rise by `cup`, round a yellow heart.
    fn flower(&mut self, place: Affine3A, color: Vec3, cup: f32) {
        for petal in 0..7 {
            let place = place * Affine3A::from_rotation_y(petal as f32 * TAU / 7.0);
            let outline = [
                Vec3::Y,
                vec3(12.0, cup, 4.5),
                vec3(17.0, cup, 0.0),
                vec3(12.0, cup, -4.5),
            ];
            let [a, b, c, d] = outline.map(|point| place.transform_point3(point));
            for corners in [[a, b, c], [a, c, d], [a, d, b]] {
                self.sculpture.facet(Paint::Plain, corners, [color; 3]);
            }
        }
        let yolk = vec3(1.0, 0.78, 0.1);
        self.sculpture.lathe(
            Paint::Plain,
            place,
            6,
            &[(5.0, 2.0, yolk), (0.0, 7.0, yolk)],
        );
    }

    fn ball(&mut self, place: Affine3A, radius: f32, color: Vec3) {
        let rings = [(0.0, -1.0), (0.7, -0.7), (1.0, 0.0), (0.7, 0.7), (0.0, 1.0)];
        let rings = rings.map(|(r, y)| {
            (
                r * radius,
                y * radius,
                color.lerp(Vec3::ONE, 0.15 * y + 0.15),
            )
        });
        self.sculpture.lathe(
            Paint::Plain,
            place,
            if radius > 12.0 { 9 } else { 6 },
            &rings,
        );
    }

    fn suds(&mut self, at: Vec3) {
        for radius in [11.0, 8.0, 6.0] {
            let place =
                Affine3A::from_translation(self.near(at + 4.0 * Vec3::Y, 30.0 - 2.5 * radius));
            self.ball(place, radius, vec3(1.0, 0.92, 1.0));
        }
    }

    fn duck(&mut self, at: Vec3) {
        let (yellow, orange) = (vec3(1.0, 0.85, 0.1), vec3(1.0, 0.45, 0.1));
        let place = self.place(at, 1.2, 0.08);
        for (offset, stretch, radius, color) in [
            (vec3(0.0, 12.0, 0.0), vec3(1.0, 0.8, 1.3), 24.0, yellow),
            (vec3(0.0, 26.0, -28.0), vec3(0.9, 1.2, 0.9), 9.0, yellow),
            (vec3(0.0, 40.0, 15.0), Vec3::ONE, 15.0, yellow),
            (vec3(0.0, 37.0, 30.0), vec3(1.0, 0.4, 1.1), 9.0, orange),
            (vec3(8.5, 45.0, 25.0), Vec3::ONE, 2.8, Vec3::ZERO),
            (vec3(-8.5, 45.0, 25.0), Vec3::ONE, 2.8, Vec3::ZERO),
        ] {
            let part = Affine3A::from_scale_rotation_translation(stretch, Quat::IDENTITY, offset);
            self.ball(place * part, radius, color);
        }
    }

    /// A wobbly stack of cubes, and sometimes a roof.
    fn blocks(&mut self, at: Vec3) {
        let (base, count) = (self.place(at, 1.0, 0.0), self.dice.pick(&[1_u8, 2, 3]));
        for level in 0..count {
            let place = base * self.place(Vec3::Y * 24.0 * f32::from(level), 1.0, 0.0);
            let (color, top) = (self.dice.pick(&PAINTS), if level == 2 { 0.0 } else { 17.0 });
            let cube = [
                (17.0, -3.0, color * 0.8),
                (top, 25.0, color),
                (0.0, 25.0, color),
            ];
            self.sculpture.lathe(Paint::Plain, place, 4, &cube);
        }
    }

    /// A stub, stuck in the ground by its rubber.
    fn pencil(&mut self, at: Vec3) {
        let (paint, wood, lead) = (
            vec3(1.0, 0.75, 0.1),
            vec3(0.95, 0.78, 0.58),
            Vec3::splat(0.2),
        );
        let (rubber, tin) = (vec3(1.0, 0.55, 0.6), Vec3::splat(0.8));
        let bands = [
            (-12.0, 20.0, rubber),
            (20.0, 36.0, tin),
            (36.0, 120.0, paint),
        ];
        let place = self.place(at, 1.0, FRAC_PI_2 / 3.0);
        for (from, to, color) in bands {
            self.sculpture.lathe(
                Paint::Plain,
                place,
                6,
                &[(13.0, from, color), (13.0, to, color)],
            );
        }
        self.sculpture.lathe(
            Paint::Plain,
            place,
            6,
            &[(13.0, 120.0, wood), (4.5, 146.0, wood)],
        );
        self.sculpture.lathe(
            Paint::Plain,
            place,
            6,
            &[(4.5, 146.0, lead), (0.0, 160.0, lead)],
        );
    }

    /// A reel of blue thread.
    fn spool(&mut self, at: Vec3) {
        let (wood, thread) = (vec3(0.92, 0.72, 0.48), vec3(0.25, 0.45, 0.95));
        let foot = [(32.0, -12.0), (32.0, 8.0), (22.0, 12.0)].map(|(r, y)| (r, y, wood));
        let turns: [_; 9] = std::array::from_fn(|turn| {
            let out = (turn % 2) as f32;
            (
                22.0 + 3.0 * out,
                12.0 + 5.5 * turn as f32,
                thread * (0.7 + 0.3 * out),
            )
        });
        let head =
            [(22.0, 56.0), (32.0, 60.0), (32.0, 67.0), (7.0, 67.0)].map(|(r, y)| (r, y, wood));
        let bore = [(7.0, 67.0, wood * 0.4), (0.0, 50.0, Vec3::ZERO)];
        let place = self.place(at, 1.0, 0.2);
        for profile in [&foot[..], &turns, &head, &bore] {
            self.sculpture.lathe(Paint::Plain, place, 12, profile);
        }
    }
}
