//! Patches as triangles, merged by surface type and texture.

use std::collections::HashMap;
use std::str::FromStr;

use glam::{Vec2, Vec3, Vec4};
use levelwright_base::order::by_key;
use levelwright_core::{GameOption, OptionKind, Result};
use levelwright_scene::{
    Content, Extras, Image, Material, MaterialId, Mesh, Node, Primitive, Scene, Texture, Wrap,
};
use serde_json::json;

use super::{Subject, Textures};
use crate::error::limit;
use crate::pbd::Patch;
use crate::ssh::{Bank, Picture, Scale};
use crate::surface::Surface;

/// The game's finest: 8 by 8 vertices, one on each texel of a lightmap tile.
const DEFAULT_DETAIL: u32 = 7;
pub(crate) const MAX_DETAIL: u32 = 32;
const MAX_VERTICES: usize = 16_000_000;
const PAGE_SIDE: u32 = 128;

pub(crate) const DETAIL: GameOption = GameOption::new(
    "detail",
    "SSX Tricky courses",
    "How many steps to divide each side of a terrain patch into",
    OptionKind::parsed::<Detail>("N"),
);

/// The number of cells along a patch's side.
pub(super) struct Detail(u32);

impl Default for Detail {
    fn default() -> Self {
        Self(DEFAULT_DETAIL)
    }
}

impl FromStr for Detail {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let cells = text.parse().ok().filter(|it| (1..=MAX_DETAIL).contains(it));
        cells.map(Self).ok_or_else(|| {
            format!(
                "the detail is the number of cells along a patch's side, from 1 to {MAX_DETAIL}"
            )
        })
    }
}

pub(super) fn add(
    scene: &mut Scene,
    subject: &Subject,
    textures: &mut Textures,
    lightmaps: Option<&Bank>,
    detail: Detail,
) -> Result<()> {
    let (patches, Detail(detail)) = (&subject.pbd.patches, detail);
    limit(
        "the number of terrain vertices at this level of detail",
        patches.len() * (detail as usize + 1).pow(2),
        MAX_VERTICES,
    )?;
    scene.extras.insert("detail".into(), detail.into());
    let layer = scene.layer("terrain");
    let atlas = lightmaps.and_then(|bank| Atlas::of(&pages(scene, subject, bank), patches));
    let lightmap = atlas.as_ref().map(|atlas| {
        let mut texture = Texture::new("lightmaps", atlas.image.clone());
        texture.wrap = [Wrap::Clamp; 2];
        scene.add_texture(texture)
    });

    let groups = by_key(patches.iter().enumerate().map(|(index, patch)| {
        let show_off_only = patch.flags & Patch::SHOW_OFF_ONLY != 0;
        (
            (Surface(patch.surface), show_off_only),
            (patch.texture, index),
        )
    }));
    let mut materials: HashMap<i16, MaterialId> = HashMap::new();
    for ((surface, show_off_only), textured) in groups {
        let facts = facts(surface, show_off_only);
        let mut primitives = Vec::new();
        for (texture, members) in by_key(textured) {
            let material = *materials.entry(texture).or_insert_with(|| {
                let mut material = Material::flat(format!("terrain_{texture}"), Vec4::ONE);
                (material.texture, material.lightmap, material.unlit) = (
                    textures.get(scene, texture.into()),
                    lightmap,
                    lightmap.is_some(),
                );
                scene.add_material(material)
            });
            let mut primitive = Primitive::new(material, Vec::new(), Vec::new());
            members.iter().for_each(|&index| {
                tessellate(&patches[index], detail, atlas.as_ref(), &mut primitive)
            });
            primitive.extras = facts.clone();
            primitive
                .extras
                .insert("triangles_per_patch".into(), json!(2 * detail * detail));
            primitive.extras.insert("patches".into(), json!(members));
            primitives.push(primitive);
        }
        let kind = surface
            .name()
            .map_or_else(|| surface.0.to_string(), str::to_owned);
        let name = format!(
            "terrain_{kind}{}",
            if show_off_only { "_show_off" } else { "" }
        );
        let mut node = Node::new(
            &name,
            layer,
            Content::Mesh(scene.add_mesh(Mesh::new(&name, primitives))),
        );
        node.extras = facts;
        scene.add_node(node);
    }
    Ok(())
}

fn facts(surface: Surface, show_off_only: bool) -> Extras {
    let facts = [
        ("surface", json!(surface.name().unwrap_or("unknown"))),
        ("surface_type", json!(surface.0)),
        (
            "surface_color",
            json!(
                surface
                    .colour()
                    .map(|channel| (f64::from(channel) * 1000.0).round() / 1000.0)
            ),
        ),
        ("show_off_only", json!(show_off_only)),
    ];
    facts
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

fn tessellate(patch: &Patch, detail: u32, atlas: Option<&Atlas>, out: &mut Primitive) {
    let (first, side) = (out.positions.len() as u32, detail + 1);
    let [start, end_u, end_v, end] = patch.uvs.map(|uv| Vec2::from_slice(&uv));
    for (at, (position, normal)) in (0..).zip(patch.shape.samples(detail)) {
        let place = Vec2::new((at / side) as f32, (at % side) as f32) / detail as f32;
        out.positions.push(position);
        out.normals.push(normal);
        out.uvs.push(
            start
                .lerp(end_u, place.x)
                .lerp(end_v.lerp(end, place.x), place.y),
        );
        out.lightmap_uvs
            .extend(atlas.map(|atlas| atlas.uv(patch, place)));
    }
    for corner in (0..detail * detail).map(|cell| first + cell / detail * side + cell % detail) {
        out.triangles.extend([
            [corner, corner + side, corner + side + 1],
            [corner, corner + side + 1, corner + 1],
        ]);
    }
}

/// As many lightmap pages as an atlas has room for, with `None` for a damaged one.
fn pages(scene: &mut Scene, subject: &Subject, bank: &Bank) -> Vec<Option<Image>> {
    let most = (Image::MAX_SIDE / PAGE_SIDE).pow(2) as usize - 1;
    let decode = |(index, page): (usize, &Picture)| {
        let image = page.decode(Scale::Full);
        if let Err(cause) = &image {
            scene.warn(
                subject.file.path,
                format_args!("left out lightmap page {index}: {cause}"),
            );
        }
        image.ok()
    };
    bank.images
        .iter()
        .take(most)
        .enumerate()
        .map(decode)
        .collect()
}

/// All the lightmap pages as one picture that multiplies, so that pages do not split draw calls.
struct Atlas {
    image: Image,
    pages: u32,
    across: u32,
    /// Whether a patch's u runs down its tile.
    is_transposed: bool,
}

impl Atlas {
    fn of(pages: &[Option<Image>], patches: &[Patch]) -> Option<Self> {
        let count = Some(pages.len() as u32).filter(|&count| count > 0)?;
        // A patch whose page is missing is drawn from one more page, which is white.
        let has_strays = patches
            .iter()
            .any(|patch| !(0..count as i32).contains(&patch.lightmap.into()));
        let slots = count + u32::from(has_strays);
        let across = (slots - 1).isqrt() + 1;
        let image = Image::from_fn(
            across * PAGE_SIDE,
            slots.div_ceil(across) * PAGE_SIDE,
            |x, y| {
                let page = pages
                    .get((y / PAGE_SIDE * across + x / PAGE_SIDE) as usize)
                    .and_then(Option::as_ref);
                page.map_or([255; 4], |page| {
                    multiplier(texel(
                        page,
                        Vec2::new((x % PAGE_SIDE) as f32 + 0.5, (y % PAGE_SIDE) as f32 + 0.5)
                            / PAGE_SIDE as f32,
                    ))
                })
            },
        );
        let mut atlas = Self {
            image,
            pages: count,
            across,
            is_transposed: false,
        };
        let plain = atlas.steps_at_corners(patches);
        atlas.is_transposed = true;
        atlas.is_transposed = atlas.steps_at_corners(patches) <= plain;
        Some(atlas)
    }

    /// From the centre of a tile's first texel to the centre of its last.
    fn uv(&self, patch: &Patch, place: Vec2) -> Vec2 {
        let place = if self.is_transposed {
            Vec2::new(place.y, place.x)
        } else {
            place
        };
        let [x, y, width, height] = patch.lightmap_tile;
        let texel = 1.0 / PAGE_SIDE as f32;
        let in_page = (Vec2::new(x, y) + texel / 2.0 + place * (Vec2::new(width, height) - texel))
            .clamp(Vec2::ZERO, Vec2::ONE);
        let page = u32::try_from(patch.lightmap)
            .unwrap_or(u32::MAX)
            .min(self.pages);
        let corner = Vec2::new((page % self.across) as f32, (page / self.across) as f32);
        (corner + in_page) * PAGE_SIDE as f32
            / Vec2::new(self.image.width() as f32, self.image.height() as f32)
    }

    /// How much the light jumps where patches meet. The sources disagree on which way a tile lies,
    /// and the right way is the one that jumps less.
    fn steps_at_corners(&self, patches: &[Patch]) -> u64 {
        let (mut met, mut steps) = (HashMap::new(), 0);
        for patch in patches {
            for (corner, place) in
                patch
                    .shape
                    .corners
                    .iter()
                    .zip([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE])
            {
                let light = texel(&self.image, self.uv(patch, place))[1];
                let first = *met
                    .entry((Vec3::from_slice(corner) / 10.0).round().as_ivec3())
                    .or_insert(light);
                steps += u64::from(first.abs_diff(light));
            }
        }
        steps
    }
}

fn texel(image: &Image, uv: Vec2) -> [u8; 4] {
    let x = ((uv.x * image.width() as f32) as u32).min(image.width() - 1);
    let y = ((uv.y * image.height() as f32) as u32).min(image.height() - 1);
    image.pixels()[(y * image.width() + x) as usize]
}

/// The game subtracts a lightmap's colour from the texel and scales by its alpha. glTF can only
/// multiply, so this is the factor that gives the same result on white snow.
fn multiplier([red, green, blue, level]: [u8; 4]) -> [u8; 4] {
    let [red, green, blue] = [red, green, blue]
        .map(|taken| (u32::from(128 - taken.min(128)) * u32::from(level) / 128) as u8);
    [red, green, blue, 255]
}
