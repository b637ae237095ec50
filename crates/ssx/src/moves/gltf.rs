//! A glTF file's vertices and pictures, and the record of the export that it began as.

use std::borrow::Cow;
use std::cell::Cell;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Vec2, Vec3};
use levelwright_core::{Error, Result};
use levelwright_scene::Image;
use levelwright_scene::record::{Face, Record};
use levelwright_vfs::Source;

use super::document::{Accessor, Document, Primitive, unnumbered};
use crate::bounds::Bounds;
use crate::error::limit;

const TRIANGLES: u32 = 4;
const FLOAT: u32 = 5126;
/// Accessors can be used many times over. This is more than an export of any course needs.
const MAX_VALUES: usize = 200_000_000;

pub(super) struct Gltf<'a> {
    pub document: Document,
    buffers: Vec<Option<Cow<'a, [u8]>>>,
    /// Where the files beside a `.gltf` are.
    folder: Option<&'a Source>,
    values_read: Cell<usize>,
}

fn damaged(what: &str, index: usize) -> Error {
    Error::refused(format!(
        "{what} {index} is missing, cut off or of a kind that Blender does not write; export the file again"
    ))
}

fn component_size(accessor: &Accessor) -> Option<usize> {
    match accessor.component_type {
        5121 => Some(1),
        5123 => Some(2),
        5125 | FLOAT => Some(4),
        _ => None,
    }
}

/// `None` for another file when there is no folder to look in.
fn fetch(uri: &str, folder: Option<&Source>) -> Result<Option<Vec<u8>>> {
    if let Some((_, text)) = uri
        .strip_prefix("data:")
        .and_then(|rest| rest.split_once(','))
    {
        let damaged = |cause| Error::refused(format!("its embedded data is damaged: {cause}"));
        return BASE64_STANDARD.decode(text).map(Some).map_err(damaged);
    }
    let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    Ok(folder.map(|folder| folder.read(&path)).transpose()?)
}

impl<'a> Gltf<'a> {
    pub fn open(bytes: &'a [u8], folder: Option<&'a Source>) -> Result<Self> {
        let (document, binary) = Document::parse(bytes)?;
        let buffers = document.buffers.iter().map(|buffer| match &buffer.uri {
            Some(uri) => Ok(fetch(uri, folder)?.map(Cow::Owned)),
            None => Ok(binary.map(Cow::Borrowed)),
        });
        Ok(Self {
            buffers: buffers.collect::<Result<_>>()?,
            document,
            folder,
            values_read: Cell::new(0),
        })
    }

    /// Whether the vertices are at hand. They are not when a `.gltf` comes without its `.bin`.
    pub fn has_data(&self) -> bool {
        self.buffers.iter().all(Option::is_some)
    }

    /// From the scene's `extras` or else from a texture, whichever has come through.
    pub fn record(&self) -> Result<Option<Record>> {
        let in_extras = (self.document.extras()).and_then(|all| all[Record::KEY]["json"].as_str());
        let in_picture = || {
            let mut images = 0..self.document.images.len();
            images.find_map(|image| Image::text_in_png(&self.image(image)?, Record::KEY))
        };
        let Some(text) = in_extras.map(str::to_owned).or_else(in_picture) else {
            return Ok(None);
        };
        let is_whole = |record: &Record| {
            record.objects.iter().enumerate().all(|(at, object)| {
                object.parent.is_none_or(|parent| parent < at)
                    && object.shape.is_none_or(|shape| shape < record.shapes.len())
            })
        };
        let record = serde_json::from_str(&text).ok().filter(is_whole);
        record.map(Some).ok_or_else(|| {
            Error::refused(format!(
                "its `{}` has been altered, or is a newer Levelwright's; export the course again",
                Record::KEY
            ))
        })
    }

    /// An image's file.
    pub fn image(&self, index: usize) -> Option<Cow<'_, [u8]>> {
        let image = self.document.images.get(index)?;
        match &image.uri {
            Some(uri) => fetch(uri, self.folder).ok()?.map(Cow::Owned),
            None => self.view(image.buffer_view?).map(Cow::Borrowed),
        }
    }

    fn view(&self, index: usize) -> Option<&[u8]> {
        let view = self.document.buffer_views.get(index)?;
        let buffer = self.buffers.get(view.buffer)?.as_ref()?;
        buffer.get(view.byte_offset..)?.get(..view.byte_length)
    }

    /// The bytes of each of an accessor's values, which `size` gives the length of.
    fn values(
        &self,
        index: usize,
        size: impl FnOnce(&Accessor) -> Option<usize>,
    ) -> Result<impl Iterator<Item = &[u8]>> {
        let find = || {
            let accessor = self
                .document
                .accessors
                .get(index)
                .filter(|own| own.sparse.is_none())?;
            let (size, view) = (size(accessor)?, accessor.buffer_view?);
            let bytes = self.view(view)?.get(accessor.byte_offset..)?;
            let stride = self.document.buffer_views[view]
                .byte_stride
                .unwrap_or(size)
                .max(size);
            let length = accessor
                .count
                .checked_sub(1)?
                .checked_mul(stride)?
                .checked_add(size)?;
            Some(
                bytes
                    .get(..length)?
                    .chunks(stride)
                    .map(move |value| &value[..size]),
            )
        };
        let values = find().ok_or_else(|| damaged("accessor", index))?;
        self.values_read.update(|count| count + values.len());
        limit(
            "the number of vertices and indices",
            self.values_read.get(),
            MAX_VALUES,
        )?;
        Ok(values)
    }

    fn floats<const N: usize>(&self, index: usize) -> Result<impl Iterator<Item = [f32; N]>> {
        let values = self.values(index, |own| (own.component_type == FLOAT).then_some(4 * N))?;
        Ok(values
            .map(|value| std::array::from_fn(|at| f32::from_le_bytes(value.as_chunks().0[at]))))
    }

    /// Red, green and blue, whichever way they are stored.
    fn colors(&self, index: usize) -> Result<Vec<Vec3>> {
        let mut width = 0;
        let values = self.values(index, |own| {
            width = component_size(own)?;
            Some(width * if own.r#type == "VEC4" { 4 } else { 3 })
        })?;
        let values = Vec::from_iter(values);
        let channel = |bytes: &[u8]| match *bytes {
            [a, b, c, d] => f32::from_le_bytes([a, b, c, d]),
            [.., high] => f32::from(high) / 255.0,
            [] => 0.0,
        };
        let color = |value: &[u8]| [0, 1, 2].map(|at| channel(&value[at * width..][..width]));
        Ok(values.into_iter().map(color).map(Vec3::from).collect())
    }

    fn indices(&self, index: usize) -> Result<Vec<usize>> {
        let size = |own: &Accessor| component_size(own).filter(|_| own.component_type != FLOAT);
        let values = self.values(index, size)?;
        let number = |value: &[u8]| {
            value
                .iter()
                .rfold(0, |high, &low| high << 8 | usize::from(low))
        };
        Ok(values.map(number).collect())
    }

    pub fn primitives(&self, mesh: usize) -> Result<&[Primitive]> {
        let found = self.document.meshes.get(mesh);
        Ok(&found.ok_or_else(|| damaged("mesh", mesh))?.primitives)
    }

    fn positions(&self, part: &Primitive) -> Result<Vec<Vec3>> {
        match part.attributes.get("POSITION") {
            Some(&index) => Ok(self.floats(index)?.map(Vec3::from).collect()),
            None => Ok(Vec::new()),
        }
    }

    /// Every vertex of a mesh.
    pub fn points(&self, mesh: usize) -> Result<Vec<Vec3>> {
        let parts = self
            .primitives(mesh)?
            .iter()
            .map(|part| self.positions(part));
        Ok(parts.collect::<Result<Vec<_>>>()?.concat())
    }

    fn surfaces(&self, mesh: usize) -> Result<impl Iterator<Item = &Primitive>> {
        let parts = self.primitives(mesh)?.iter();
        Ok(parts.filter(|part| part.mode.is_none_or(|mode| mode == TRIANGLES)))
    }

    /// How many triangles a mesh says that it has.
    pub fn face_count(&self, mesh: usize) -> Result<usize> {
        let corners = self.surfaces(mesh)?.filter_map(|part| {
            let accessor = part.indices.or(part.attributes.get("POSITION").copied())?;
            Some(self.document.accessors.get(accessor)?.count)
        });
        Ok(corners.fold(0, usize::saturating_add) / 3)
    }

    pub fn faces(&self, mesh: usize) -> Result<Vec<Face<'_>>> {
        let mut faces = Vec::new();
        for part in self.surfaces(mesh)? {
            let positions = self.positions(part)?;
            let uvs: Vec<Vec2> = match part.attributes.get("TEXCOORD_0") {
                Some(&index) => self.floats(index)?.map(Vec2::from).collect(),
                None => Vec::new(),
            };
            let colors = part.attributes.get("COLOR_0");
            let colors = colors.map_or(Ok(Vec::new()), |&index| self.colors(index))?;
            let indices = match part.indices {
                Some(index) => self.indices(index)?,
                None => (0..positions.len()).collect(),
            };
            if indices.iter().any(|&index| index >= positions.len()) {
                return Err(damaged("a vertex of mesh", mesh));
            }
            let material = part.material.and_then(|at| self.document.materials.get(at));
            faces.extend(indices.as_chunks::<3>().0.iter().map(|triangle| Face {
                corners: triangle.map(|index| positions[index]),
                uvs: (uvs.len() == positions.len()).then(|| triangle.map(|index| uvs[index])),
                colors: (colors.len() == positions.len()).then(|| triangle.map(|at| colors[at])),
                material: material.map(|material| unnumbered(&material.name)),
            }));
        }
        Ok(faces)
    }

    /// The box that a mesh says it fills.
    pub fn extent(&self, mesh: usize) -> Result<Option<Bounds>> {
        let boxes = self.primitives(mesh)?.iter().filter_map(|part| {
            let accessor = self
                .document
                .accessors
                .get(*part.attributes.get("POSITION")?)?;
            Some(Bounds {
                min: *accessor.min.first_chunk()?,
                max: *accessor.max.first_chunk()?,
            })
        });
        Ok(boxes.reduce(Bounds::union))
    }
}
