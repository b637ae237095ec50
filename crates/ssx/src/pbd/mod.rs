//! The `.pbd` file, which holds a course's terrain, props, rails and lights.

mod animation;
mod camera;
mod geometry;
mod hashes;
mod layout;
mod model;
mod particles;
mod records;
mod strips;

use binrw::binrw;
use levelwright_base::binary::{Reader, Record};

pub(crate) use self::animation::Animation;
pub(crate) use self::camera::Camera;
pub(crate) use self::geometry::spline_chains;
pub use self::hashes::name_hash;
pub(crate) use self::hashes::{HashEntry, Hashes};
pub(crate) use self::layout::Layout;
use self::layout::{HEADER_SIZE, SECTION_COUNT, Section};
pub(crate) use self::model::{Mesh, Model, Node, Part, seconds};
pub(crate) use self::particles::ParticleModel;
pub(crate) use self::records::*;
pub(crate) use self::strips::{Batch, MeshData};
use crate::bytes::{Packed, Tables, Writer, from, word};
use crate::error::{Error, Result, each};

/// How a PBD and its grid begin.
pub(crate) const VERSION: [u8; 3] = [0x00, 0x15, 0x1B];

/// A PlayStation 2 `.pbd` file with its meshes decoded. Writing it gives the bytes that were read.
///
/// ```
/// use levelwright_core::Game;
///
/// let demo = levelwright_vfs::Source::from_memory(levelwright_testkit::demo("ssx"));
/// let demo = demo.with_formats(levelwright_ssx::SsxTricky.containers());
/// let bytes = demo.read("data/models/larch.big/data/models/larch.pbd")?;
///
/// let course = levelwright_ssx::Pbd::parse(&bytes)?;
/// assert!(course.triangle_count() > 0);
/// assert_eq!(course.to_bytes()?, bytes);
/// # Ok::<(), levelwright_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pbd {
    pub(crate) platform: u8,
    pub(crate) player_starts: u32,
    /// How many images the `.ssh` holds.
    pub(crate) texture_count: u32,
    pub(crate) lightmap_size: u32,
    pub(crate) patches: Vec<Patch>,
    pub(crate) instances: Vec<Instance>,
    pub(crate) particle_instances: Vec<ParticleInstance>,
    pub(crate) materials: Vec<Material>,
    /// Lists of materials, in which a mesh's parts name a slot.
    pub(crate) material_blocks: Vec<Vec<i32>>,
    pub(crate) lights: Vec<Light>,
    pub(crate) splines: Vec<Spline>,
    pub(crate) segments: Vec<Segment>,
    /// Lists of textures, shown in turn.
    pub(crate) flipbooks: Vec<Vec<i32>>,
    pub(crate) models: Vec<Model>,
    pub(crate) particle_models: Vec<ParticleModel>,
    pub(crate) cameras: Vec<Camera>,
    pub(crate) hashes: Option<Hashes>,
    pub(crate) mesh_data: MeshData,
    pub(crate) layout: Layout,
}

#[binrw]
struct Header {
    version: [u8; 3],
    platform: u8,
    player_starts: u32,
    patches: u32,
    instances: u32,
    particle_instances: u32,
    materials: u32,
    material_blocks: u32,
    lights: u32,
    splines: u32,
    segments: u32,
    flipbooks: u32,
    models: u32,
    particle_models: u32,
    texture_count: u32,
    cameras: u32,
    lightmap_size: u32,
    offsets: [u32; SECTION_COUNT],
}

const _: () = assert!(size_of::<Header>() == HEADER_SIZE);

/// Whether the bytes begin as a course for any console does.
pub(crate) fn is_course(bytes: &[u8]) -> bool {
    // A grid begins alike, but goes on with a coordinate where a course counts no player starts.
    matches!(bytes, [0x00, 0x15 | 0x16, 0x1B..=0x1D, 0..=3, ..]) && !crate::ltg::is_grid(bytes)
}

impl Pbd {
    /// Reads a whole file.
    ///
    /// # Errors
    ///
    /// If the file is damaged, or is from the GameCube or Xbox release.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        check_platform(bytes)?;
        let tables = Tables::new(bytes);
        let header: Header = tables.one("the header", 0)?;
        let mut file = Sections {
            tables,
            offsets: header.offsets,
            sizes: [0; SECTION_COUNT],
        };
        let mut pbd = Self {
            platform: header.platform,
            player_starts: header.player_starts,
            texture_count: header.texture_count,
            lightmap_size: header.lightmap_size,
            patches: file.records(Section::Patches, "the patches", header.patches)?,
            instances: file.records(Section::Instances, "the instances", header.instances)?,
            particle_instances: file.records(
                Section::ParticleInstances,
                "the particle instances",
                header.particle_instances,
            )?,
            materials: file.records(Section::Materials, "the materials", header.materials)?,
            material_blocks: file.lists(
                Section::MaterialBlocks,
                "a material block",
                header.material_blocks,
            )?,
            lights: file.records(Section::Lights, "the lights", header.lights)?,
            splines: file.records(Section::Splines, "the splines", header.splines)?,
            segments: file.records(Section::Segments, "the spline segments", header.segments)?,
            flipbooks: file.lists(Section::Flipbooks, "a flipbook", header.flipbooks)?,
            models: file.pointed_at(
                [Section::ModelPointers, Section::Models],
                "models",
                header.models,
            )?,
            particle_models: file.pointed_at(
                [Section::ParticleModelPointers, Section::ParticleModels],
                "particle_models",
                header.particle_models,
            )?,
            cameras: file.pointed_at(
                [Section::CameraPointers, Section::Cameras],
                "cameras",
                header.cameras,
            )?,
            hashes: file.hashes()?,
            ..Self::default()
        };
        pbd.mesh_data = MeshData::read(
            file.mesh_data(bytes.len())?,
            pbd.models.iter().flat_map(Model::parts),
        )?;
        pbd.layout = Layout::read(bytes, file.offsets, file.sizes)?;
        pbd.limit_repetition(pbd.instances.iter().map(|instance| instance.model))?;
        Ok(pbd)
    }

    /// Writes the file, with every count, pointer and offset worked out afresh.
    ///
    /// # Errors
    ///
    /// Never, for a file as it was read.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let [model_pointers, models] = with_pointers(&self.models);
        let [particle_pointers, particle_models] = with_pointers(&self.particle_models);
        let [camera_pointers, cameras] = with_pointers(&self.cameras);
        let contents = [
            Vec::new(),
            plain(&self.patches),
            plain(&self.instances),
            plain(&self.particle_instances),
            plain(&self.materials),
            counted(&self.material_blocks),
            plain(&self.lights),
            plain(&self.splines),
            plain(&self.segments),
            counted(&self.flipbooks),
            model_pointers,
            models,
            particle_pointers,
            particle_models,
            camera_pointers,
            cameras,
            self.hashes.as_ref().map(Packed::write).unwrap_or_default(),
            self.mesh_data.write()?,
        ];
        let mut out = vec![0; HEADER_SIZE];
        let mut offsets = self.layout.write(&mut out, &contents)?.map(word);
        if self.hashes.is_none() {
            offsets[Section::Hashes as usize] = 0;
        }
        out[..HEADER_SIZE].copy_from_slice(&plain(&self.header(offsets)));
        Ok(out)
    }

    /// How many triangles the models hold, counting each mesh once.
    pub fn triangle_count(&self) -> usize {
        self.mesh_data
            .chains
            .iter()
            .flat_map(|chain| &chain.batches)
            .flat_map(Batch::triangles)
            .count()
    }

    fn header(&self, offsets: [u32; SECTION_COUNT]) -> Header {
        Header {
            version: VERSION,
            platform: self.platform,
            player_starts: self.player_starts,
            patches: word(self.patches.len()),
            instances: word(self.instances.len()),
            particle_instances: word(self.particle_instances.len()),
            materials: word(self.materials.len()),
            material_blocks: word(self.material_blocks.len()),
            lights: word(self.lights.len()),
            splines: word(self.splines.len()),
            segments: word(self.segments.len()),
            flipbooks: word(self.flipbooks.len()),
            models: word(self.models.len()),
            particle_models: word(self.particle_models.len()),
            texture_count: self.texture_count,
            cameras: word(self.cameras.len()),
            lightmap_size: self.lightmap_size,
            offsets,
        }
    }
}

fn check_platform(bytes: &[u8]) -> Result<()> {
    match bytes {
        [0x00, 0x15 | 0x16, _, 2, ..] => Err(Error::OtherPlatform("Xbox")),
        [0x00, 0x15 | 0x16, _, 3, ..] => Err(Error::OtherPlatform("GameCube")),
        [0x00, 0x15, 0x1B, 0 | 1, ..] => Ok(()),
        _ => Err(Error::NotThisFormat(
            "an SSX Tricky course, which begins with the bytes 00 15 1B 01",
        )),
    }
}

/// Reads sections and notes how long each turned out to be.
struct Sections<'a> {
    tables: Tables<'a>,
    offsets: [u32; SECTION_COUNT],
    sizes: [usize; SECTION_COUNT],
}

impl<'a> Sections<'a> {
    fn start(&self, section: Section) -> usize {
        self.offsets[section as usize] as usize
    }

    /// The next bytes of a section.
    fn take(&mut self, section: Section, what: &'static str, size: usize) -> Result<&'a [u8]> {
        let bytes = self.tables.slice(what, self.end(section), size)?;
        self.sizes[section as usize] += size;
        Ok(bytes)
    }

    fn end(&self, section: Section) -> usize {
        self.start(section)
            .saturating_add(self.sizes[section as usize])
    }

    fn records<T: Record>(
        &mut self,
        section: Section,
        what: &'static str,
        count: u32,
    ) -> Result<Vec<T>> {
        let records = self.tables.list(what, self.end(section), count)?;
        self.sizes[section as usize] += size_of_val(&records[..]);
        Ok(records)
    }

    fn lists(&mut self, section: Section, what: &'static str, count: u32) -> Result<Vec<Vec<i32>>> {
        let read = |_| {
            let length = Reader::little(self.take(section, what, 4)?).read()?;
            self.records(section, what, length)
        };
        (0..count).map(read).collect()
    }

    /// Each record takes the bytes up to the next pointer; the last says how long it is.
    fn pointed_at<T: Packed>(
        &mut self,
        [table, section]: [Section; 2],
        list: &'static str,
        count: u32,
    ) -> Result<Vec<T>> {
        let pointers: Vec<u32> = self.records(table, "a pointer table", count)?;
        each(list, pointers.iter().enumerate(), |(index, &pointer)| {
            let start = from(self.start(section), pointer);
            let size = match pointers.get(index + 1) {
                Some(next) => next.checked_sub(pointer),
                None => Some(self.tables.one("the record", start)?),
            };
            let size = size.filter(|_| start == self.end(section));
            let size =
                size.ok_or_else(|| Error::damaged("the pointers do not run in order from 0"))?;
            T::read(self.take(section, "the record", size as usize)?)
        })
    }

    fn hashes(&mut self) -> Result<Option<Hashes>> {
        let start = self.start(Section::Hashes);
        if start == 0 {
            return Ok(None);
        }
        let size: u32 = self.tables.one("the hash table", start)?;
        Hashes::read(self.take(Section::Hashes, "the hash table", size as usize)?).map(Some)
    }

    /// The mesh data has no length: it runs to the next section, or to the end of the file.
    fn mesh_data(&mut self, file_size: usize) -> Result<&'a [u8]> {
        let start = self.start(Section::MeshData);
        if start == 0 {
            return Ok(&[]);
        }
        let filled = self
            .offsets
            .iter()
            .zip(self.sizes)
            .filter(|(_, size)| *size > 0);
        let end = filled
            .map(|(&offset, _)| offset as usize)
            .filter(|&offset| offset >= start)
            .min();
        self.take(
            Section::MeshData,
            "the mesh data",
            end.unwrap_or(file_size).saturating_sub(start),
        )
    }
}

fn plain<T: for<'a> binrw::BinWrite<Args<'a> = ()>>(records: &T) -> Vec<u8> {
    let mut out = Vec::new();
    out.put(records);
    out
}

fn counted(lists: &[Vec<i32>]) -> Vec<u8> {
    let mut out = Vec::new();
    for list in lists {
        out.put(&word(list.len()));
        out.put(list);
    }
    out
}

fn with_pointers<T: Packed>(records: &[T]) -> [Vec<u8>; 2] {
    let (mut pointers, mut out) = (Vec::new(), Vec::new());
    for record in records {
        pointers.put(&word(out.len()));
        out.extend(record.write());
    }
    [pointers, out]
}
