//! Writes plain textures and models.

use std::collections::HashMap;

use levelwright_scene::glam::{Vec2, Vec3};
use levelwright_scene::{Bounds, Image};

const TEXTURE_HEADER_LEN: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum PixelFormat {
    I4 = 0,
    Rgb565 = 4,
}

/// One corner of a triangle. Its colour is doubled, as in the game's own units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    pub position: Vec3,
    pub color: [u8; 3],
    pub uv: Vec2,
}

/// Triangles, anticlockwise from the front, with one unlit material and one texture.
pub(super) struct Part<'a> {
    pub name: &'a str,
    pub image: &'a Image,
    pub triangles: &'a [[Vertex; 3]],
}

/// A radar picture, of the image's red channel.
pub(super) fn write_radar(image: &Image) -> Vec<u8> {
    let pixels = tiled(image, PixelFormat::I4);
    let pairs = pixels
        .as_chunks()
        .0
        .iter()
        .map(|[a, b]| a[0] & 0xF0 | b[0] >> 4);
    let mut file = header(image, PixelFormat::I4, TEXTURE_HEADER_LEN);
    file.extend(pairs);
    file
}

/// Of a texture with one level and linear filters. All but a radar picture repeat.
fn header(image: &Image, format: PixelFormat, pixel_offset: usize) -> Vec<u8> {
    let wrap = u8::from(format != PixelFormat::I4);
    [
        &[format as u8, 0][..],
        &halves([image.width() as u16, image.height() as u16]),
        &[wrap; 2],
        &[0; 12],
        &[1, 1, 0, 0, 1, 0, 0, 0],
        &words([pixel_offset as u32]),
    ]
    .concat()
}

/// The pixels in tile order. The image's sides are multiples of 8.
fn tiled(image: &Image, format: PixelFormat) -> Vec<[u8; 4]> {
    let side = match format {
        PixelFormat::I4 => 8,
        PixelFormat::Rgb565 => 4,
    };
    let width = image.width() as usize;
    let mut pixels = Vec::new();
    for band in image.pixels().chunks(width * side) {
        for left in (0..width).step_by(side) {
            pixels.extend(band.chunks(width).flat_map(|row| &row[left..left + side]));
        }
    }
    pixels
}

/// A model with one joint, and a shape for each part. It has under 65,536 different vertices.
pub(super) fn write_model(parts: &[Part]) -> Vec<u8> {
    let mut arrays = Arrays::default();
    let lists: Vec<_> = parts.iter().map(|part| arrays.display_list(part)).collect();
    let count = parts.len() as u16;
    let draws = (0..count).flat_map(|index| [0x11, index, 1, 0, 0x12, index, 2, 0]);
    let tree = halves([0x10, 0, 1, 0].into_iter().chain(draws).chain([2, 0, 0, 0]));
    let totals = words([0xFFFF, count.into(), arrays.known.len() as u32]);
    let rest = [
        floats([1.0; 3]),
        halves([0, 0, 0, 0xFFFF]),
        floats([0.0; 3]),
    ]
    .concat();
    let joint = [&[0, 0, 0, 0xFF], rest.as_slice(), &extent(parts)].concat();
    let sections = [
        section(b"INF1", &totals, &[tree]),
        arrays.section(),
        section(b"EVP1", &counted(0), &[vec![], vec![], vec![], vec![]]),
        section(b"DRW1", &counted(1), &[vec![0], halves([0])]),
        section(
            b"JNT1",
            &counted(1),
            &[joint, halves([0]), names(["root"].into_iter())],
        ),
        shapes(parts, &lists),
        materials(parts),
        textures(parts),
    ];
    let body = sections.concat();
    let sizes = words([32 + body.len() as u32, sections.len() as u32]);
    [b"J3D2bmd3", sizes.as_slice(), b"SVR3", &[0xFF; 12], &body].concat()
}

/// The bits of a position and a texture coordinate, and a colour.
type VertexKey = ([u32; 3], [u32; 2], [u8; 3]);

#[derive(Default)]
struct Arrays {
    known: HashMap<VertexKey, u16>,
    positions: Vec<u8>,
    colors: Vec<u8>,
    uvs: Vec<u8>,
}

impl Arrays {
    fn index(
        &mut self,
        Vertex {
            position,
            color,
            uv,
        }: Vertex,
    ) -> u16 {
        let (position, uv, next) = (position.to_array(), uv.to_array(), self.known.len() as u16);
        let key = (position.map(f32::to_bits), uv.map(f32::to_bits), color);
        *self.known.entry(key).or_insert_with(|| {
            self.positions.extend(floats(position));
            self.colors.extend([color[0], color[1], color[2], 255]);
            self.uvs.extend(floats(uv));
            next
        })
    }

    fn display_list(&mut self, part: &Part) -> Vec<u8> {
        let mut list = Vec::new();
        for run in part.triangles.chunks(usize::from(u16::MAX) / 3) {
            list.push(0x90);
            list.extend((3 * run.len() as u16).to_be_bytes());
            for vertex in run.iter().flat_map(|&[a, b, c]| [a, c, b]) {
                list.extend([self.index(vertex).to_be_bytes(); 3].as_flattened());
            }
        }
        padded(list)
    }

    fn section(self) -> Vec<u8> {
        let formats = [[9, 1, 4], [11, 1, 5], [13, 1, 4], [0xFF, 1, 0]];
        let mut tables = vec![Vec::new(); 14];
        tables[0] = words(
            formats
                .into_iter()
                .flat_map(|[a, b, c]| [a, b, c, 0x00FF_FFFF]),
        );
        (tables[1], tables[4], tables[6]) = (self.positions, self.colors, self.uvs);
        section(b"VTX1", &[], &tables)
    }
}

fn shapes(parts: &[Part], lists: &[Vec<u8>]) -> Vec<u8> {
    let count = parts.len() as u16;
    let record = |(index, part)| {
        let numbers = halves([0x00FF, 1, 0, 0, index, 0xFFFF]);
        [numbers, extent(std::slice::from_ref(part))].concat()
    };
    let packets = lists.iter().scan(0, |end, list| {
        let length = list.len() as u32;
        *end += length;
        Some([length, *end - length])
    });
    let tables = [
        (0..).zip(parts).flat_map(record).collect(),
        halves(0..count),
        vec![],
        words([9, 3, 11, 3, 13, 3, 0xFF, 0]),
        halves([0]),
        lists.concat(),
        halves([0, 1, 0, 0]),
        words(packets.flatten()),
    ];
    section(b"SHP1", &counted(count), &tables)
}

/// Each is opaque, culls back faces, and has one stage: texture × vertex colour × 2.
fn materials(parts: &[Part]) -> Vec<u8> {
    let count = parts.len() as u16;
    let record = |index: u16| {
        let mut record = vec![0xFF; 0x14C];
        record[..8].copy_from_slice(&[1, 0, 0, 0, 0, 0, 0, 0]);
        // Colour, both halves of the channel, UV source, order, stage, alpha test and blend mode.
        for offset in [0x08, 0x0C, 0x0E, 0x28, 0xBC, 0xE4, 0x146, 0x148] {
            record[offset..offset + 2].fill(0);
        }
        record[0x84..0x86].copy_from_slice(&index.to_be_bytes());
        record
    };
    let mut tables = vec![Vec::new(); 30];
    for (pointer, table) in [
        (0x0C, (0..count).flat_map(record).collect()),
        (0x10, halves(0..count)),
        (0x14, names(parts.iter().map(|part| part.name))),
        (0x1C, words([2])),
        (0x20, vec![255; 4]),
        (0x24, vec![1]),
        (0x28, vec![0, 1, 0, 2, 2, 0, 0xFF, 0xFF]),
        (0x34, vec![1]),
        (0x38, vec![1, 4, 60, 0xFF]),
        (0x48, halves(0..count)),
        (0x4C, vec![0, 0, 4, 0xFF]),
        (0x58, vec![1]),
        (
            0x5C,
            vec![
                0xFF, 15, 8, 10, 15, 0, 0, 1, 1, 0, 7, 4, 5, 7, 0, 0, 0, 1, 0, 0xFF,
            ],
        ),
        (0x6C, vec![7, 0, 1, 7, 0, 0xFF, 0xFF, 0xFF]),
        (0x70, vec![0, 1, 0, 3]),
        (0x74, vec![1, 3, 1, 0xFF]),
        (0x78, vec![1]),
        (0x7C, vec![1]),
    ] {
        tables[(pointer - 0x0C) / 4] = table;
    }
    section(b"MAT3", &counted(count), &tables)
}

fn textures(parts: &[Part]) -> Vec<u8> {
    let (mut headers, mut pixels) = (Vec::new(), Vec::new());
    for part in parts {
        let offset = parts.len() * TEXTURE_HEADER_LEN - headers.len() + pixels.len();
        headers.extend(header(part.image, PixelFormat::Rgb565, offset));
        let colors = tiled(part.image, PixelFormat::Rgb565).into_iter();
        let colors = colors.map(|color| color.map(u16::from));
        pixels.extend(halves(
            colors.map(|[r, g, b, _]| r >> 3 << 11 | g >> 2 << 5 | b >> 3),
        ));
    }
    let tables = [
        [headers, pixels].concat(),
        names(parts.iter().map(|part| part.name)),
    ];
    section(b"TEX1", &counted(parts.len() as u16), &tables)
}

/// A tag, a length, `head`, an offset for each table (0 if it is empty), and the tables.
fn section(tag: &[u8; 4], head: &[u8], tables: &[Vec<u8>]) -> Vec<u8> {
    let pointers = 8 + head.len();
    let mut bytes = padded([tag, &[0; 4], head, &vec![0; 4 * tables.len()]].concat());
    for (index, table) in tables
        .iter()
        .enumerate()
        .filter(|(_, table)| !table.is_empty())
    {
        let start = bytes.len() as u32;
        bytes[pointers + 4 * index..][..4].copy_from_slice(&start.to_be_bytes());
        bytes.extend(table);
        bytes = padded(bytes);
    }
    let length = bytes.len() as u32;
    bytes[4..8].copy_from_slice(&length.to_be_bytes());
    bytes
}

fn names<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> Vec<u8> {
    let start = 4 + 4 * names.len();
    let (mut table, mut text) = (counted(names.len() as u16), Vec::new());
    for name in names {
        let hash = name
            .bytes()
            .fold(0_u16, |h, byte| h.wrapping_mul(3).wrapping_add(byte.into()));
        table.extend(halves([hash, (start + text.len()) as u16]));
        text.extend(name.bytes().chain([0]));
    }
    [table, text].concat()
}

/// A bounding radius and box.
fn extent(parts: &[Part]) -> Vec<u8> {
    let vertices = parts.iter().flat_map(|part| part.triangles.as_flattened());
    let bounds = Bounds::around(vertices.map(|vertex| vertex.position));
    let [min, max] = bounds.map_or([Vec3::ZERO; 2], |bounds| [bounds.min, bounds.max]);
    floats([
        min.abs().max(max.abs()).length(),
        min.x,
        min.y,
        min.z,
        max.x,
        max.y,
        max.z,
    ])
}

fn counted(count: u16) -> Vec<u8> {
    halves([count, 0xFFFF])
}

fn padded(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len().next_multiple_of(32), 0);
    bytes
}

fn halves(values: impl IntoIterator<Item = u16>) -> Vec<u8> {
    values.into_iter().flat_map(u16::to_be_bytes).collect()
}

fn words(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_be_bytes).collect()
}

fn floats(values: impl IntoIterator<Item = f32>) -> Vec<u8> {
    values.into_iter().flat_map(f32::to_be_bytes).collect()
}
