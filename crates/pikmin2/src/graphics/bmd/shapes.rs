//! SHP1 and DRW1: display lists, and the joints that place their vertices.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use binrw::BinRead;
use levelwright_base::binary::Reader;
use levelwright_scene::glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use super::vertices::{self, Array, attribute::*};
use super::{Follow, GraphicsError, Model, Result};

/// The GPU holds this many matrices for one packet.
const MATRIX_SLOTS: usize = 10;

/// A shape's triangles, with each distinct combination of indices as one vertex.
#[derive(Default)]
pub(super) struct Geometry {
    pub triangles: Vec<[u32; 3]>,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub colors: [Vec<Vec4>; 2],
    pub uvs: [Vec<Vec2>; 8],
}

#[derive(BinRead)]
struct Shape {
    #[br(pad_before = 2)]
    packets: u16,
    attributes_offset: u16,
    first_matrix_group: u16,
    first_packet: u16,
}

/// The matrices to load before a packet is drawn.
#[derive(BinRead)]
struct MatrixGroup {
    /// For vertices that name no slot.
    single: u16,
    count: u16,
    first: u32,
}

/// One attribute's place in each vertex of a display list.
struct Column<'a> {
    attribute: u32,
    offset: usize,
    wide: bool,
    array: Option<Array<'a>>,
}

/// Reads the shapes of one model.
pub(super) struct Shapes<'a> {
    section: Reader<'a>,
    arrays: Vec<Array<'a>>,
    /// What a display list's matrix numbers stand for.
    matrices: Vec<Mat4>,
    /// Bytes of display list that may still be read; real shapes share none.
    budget: usize,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(model: &Model<'a>, joints: &[Mat4]) -> Result<Self> {
        let section = model.section("SHP1")?;
        Ok(Self {
            section,
            arrays: vertices::read(model.section("VTX1")?)?,
            matrices: draw_matrices(model.section("DRW1")?, joints)?,
            budget: section.rest().len().saturating_mul(2),
        })
    }

    pub(super) fn read(&mut self, index: u16) -> Result<Geometry> {
        let section = self.section;
        if index >= section.get(0x08)? {
            let (what, index) = ("shape", index.into());
            return Err(GraphicsError::Missing { what, index });
        }
        let record: u16 = section.follow(0x10, "the shapes' numbers")?.entry(index)?;
        let shape: Shape = section
            .follow(0x0C, "the shapes")?
            .get(usize::from(record) * 0x28)?;
        let mut builder = self.builder(&shape)?;
        let packets = section.follow(0x28, "the packets")?;
        let lists = section.follow(0x20, "a display list")?;
        for packet in 0..usize::from(shape.packets) {
            let [length, start] =
                packets.entry::<[u32; 2]>(usize::from(shape.first_packet) + packet)?;
            let list = lists.at(start as usize).section(length as usize)?;
            let budget = self.budget.checked_sub(list.rest().len() + 8);
            self.budget = budget.ok_or(GraphicsError::Overlapping("shapes"))?;
            self.load_matrices(usize::from(shape.first_matrix_group) + packet, &mut builder)?;
            builder.run(list, &self.matrices)?;
        }
        Ok(builder.geometry)
    }

    fn builder(&self, shape: &Shape) -> Result<Builder<'a>> {
        let all = self.section.follow(0x18, "the shapes' attributes")?;
        let declared = all.at(shape.attributes_offset.into());
        let mut builder = Builder::default();
        loop {
            let [attribute, storage] = declared.entry::<[u32; 2]>(builder.columns.len())?;
            let repeated = builder.columns.iter().any(|c| c.attribute == attribute);
            let array = self.arrays.iter().find(|a| a.attribute() == attribute);
            let wide = match (attribute, storage, array) {
                (END, ..) if builder.has(POSITION) => return Ok(builder),
                (..POSITION, 1, _) | (_, 2, Some(_)) if !repeated => false,
                (_, 3, Some(_)) if !repeated => true,
                _ => return Err(GraphicsError::Attribute(attribute)),
            };
            builder.columns.push(Column {
                attribute,
                offset: builder.stride,
                wide,
                array: array.copied(),
            });
            builder.stride += 1 + usize::from(wide);
        }
    }

    fn load_matrices(&self, group: usize, builder: &mut Builder) -> Result<()> {
        const KEEP: u16 = 0xFFFF;
        let group: MatrixGroup = self
            .section
            .follow(0x24, "the matrix groups")?
            .get(group * 8)?;
        if !builder.has(POSITION_MATRIX) {
            builder.slots[0] = group.single;
            return Ok(());
        }
        let numbers = self.section.follow(0x1C, "the matrix numbers")?;
        for (index, slot) in builder
            .slots
            .iter_mut()
            .take(group.count.into())
            .enumerate()
        {
            match numbers.entry((group.first as usize).saturating_add(index))? {
                KEEP => {}
                number => *slot = number,
            }
        }
        Ok(())
    }
}

/// A vertex that is weighted between joints is stored in the model's space, so it stays put.
fn draw_matrices(section: Reader, joints: &[Mat4]) -> Result<Vec<Mat4>> {
    let weighted = section.follow(0x0C, "the matrix kinds")?;
    let numbers = section.follow(0x10, "the matrices' joints")?;
    let matrix = |entry: u16| {
        let (what, index) = ("joint", numbers.entry::<u16>(entry)?.into());
        match weighted.entry::<u8>(entry)? {
            0 => joints
                .get::<usize>(index)
                .copied()
                .ok_or(GraphicsError::Missing { what, index }),
            _ => Ok(Mat4::IDENTITY),
        }
    };
    (0..section.get(0x08)?).map(matrix).collect()
}

/// Runs a shape's display lists.
#[derive(Default)]
struct Builder<'a> {
    columns: Vec<Column<'a>>,
    stride: usize,
    slots: [u16; MATRIX_SLOTS],
    welded: HashMap<(u16, &'a [u8]), u32>,
    geometry: Geometry,
}

impl<'a> Builder<'a> {
    fn has(&self, attribute: u32) -> bool {
        self.columns
            .iter()
            .any(|column| column.attribute == attribute)
    }

    fn run(&mut self, mut list: Reader<'a>, matrices: &[Mat4]) -> Result<()> {
        let mut corners = Vec::new();
        while let Ok(opcode) = list.read::<u8>() {
            if opcode == 0 {
                continue;
            }
            let length = usize::from(list.read::<u16>()?) * self.stride;
            corners.clear();
            for stored in list.bytes(length)?.chunks_exact(self.stride) {
                corners.push(self.vertex(stored, matrices)?);
            }
            triangulate(opcode, &corners, &mut self.geometry.triangles)?;
        }
        Ok(())
    }

    fn vertex(&mut self, stored: &'a [u8], matrices: &[Mat4]) -> Result<u32> {
        let selector = self.columns.iter().find(|c| c.attribute == POSITION_MATRIX);
        // A vertex names its matrix by the first of its three rows.
        let slot = selector.map_or(0, |column| usize::from(stored[column.offset] / 3));
        let number = self.slots[slot.min(MATRIX_SLOTS - 1)];
        let geometry = &mut self.geometry;
        match self.welded.entry((number, stored)) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(new) => new.insert(geometry.positions.len() as u32),
        };
        let (what, index) = ("matrix", usize::from(number));
        let matrix = matrices
            .get(index)
            .ok_or(GraphicsError::Missing { what, index })?;
        for column in &self.columns {
            let Some(array) = &column.array else { continue };
            let value = array.get(match column.wide {
                true => u16::from_be_bytes([stored[column.offset], stored[column.offset + 1]]),
                false => stored[column.offset].into(),
            })?;
            geometry.push(column.attribute, value, matrix);
        }
        Ok(geometry.positions.len() as u32 - 1)
    }
}

impl Geometry {
    fn push(&mut self, attribute: u32, value: Vec4, matrix: &Mat4) {
        let vector = value.truncate();
        match attribute {
            POSITION => self.positions.push(matrix.transform_point3(vector)),
            COLOR_0 | COLOR_1 => self.colors[(attribute - COLOR_0) as usize].push(value),
            UV_0..=UV_7 => self.uvs[(attribute - UV_0) as usize].push(vector.truncate()),
            _ if *matrix == Mat4::IDENTITY => self.normals.push(vector),
            _ => self
                .normals
                .push(Mat3::from_mat4(*matrix).inverse().transpose() * vector),
        }
    }
}

/// The GPU's front faces are clockwise, so every triangle is reversed.
fn triangulate(opcode: u8, corners: &[u32], triangles: &mut Vec<[u32; 3]>) -> Result<()> {
    let strip = |(k, c): (usize, &[u32])| [c[k % 2], c[2], c[1 - k % 2]];
    let quad = |&[a, b, c, d]: &[u32; 4]| [[a, c, b], [a, d, c]];
    match opcode & 0xF8 {
        0x80 | 0x88 => triangles.extend(corners.as_chunks().0.iter().flat_map(quad)),
        0x90 => triangles.extend(corners.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b])),
        0x98 => triangles.extend(corners.windows(3).enumerate().map(strip)),
        0xA0 => triangles.extend(corners.windows(3).map(|c| [corners[0], c[2], c[1]])),
        // Lines and points.
        0xA8 | 0xB0 | 0xB8 => {}
        _ => return Err(GraphicsError::unknown("drawing command", opcode)),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_primitive_turns_clockwise_faces_anticlockwise() {
        let triangles = |opcode| {
            let mut triangles = Vec::new();
            triangulate(opcode, &[0, 1, 2, 3], &mut triangles).map(|()| triangles)
        };
        assert_eq!(triangles(0x80).unwrap(), [[0, 2, 1], [0, 3, 2]]);
        assert_eq!(triangles(0x90).unwrap(), [[0, 2, 1]]);
        assert_eq!(triangles(0x98).unwrap(), [[0, 2, 1], [2, 3, 1]]);
        assert_eq!(triangles(0xA0).unwrap(), [[0, 2, 1], [0, 3, 2]]);
        assert!(triangles(0x61).is_err());
    }
}
