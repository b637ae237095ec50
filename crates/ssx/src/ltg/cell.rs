//! One cell of the grid, with its sixteen sub-cells.

use binrw::binrw;
use levelwright_base::order::Order;
use serde::{Deserialize, Serialize};

use super::{CentredBounds, SUB_CELLS};
use crate::bytes::{Packed, Tables, Writer, exact_field, word};
use crate::error::{Error, Result, limit};

/// What a list holds indices of, in the order in which the lists are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Patch,
    Instance,
    Segment,
    LightInside,
    Light,
    Particle,
}

impl Kind {
    pub const ALL: [Self; 6] = [
        Self::Patch,
        Self::Instance,
        Self::Segment,
        Self::LightInside,
        Self::Light,
        Self::Particle,
    ];
    /// The kinds that sit in one sub-cell, whose box must hold them.
    pub const SOLID: [Self; 4] = [Self::Patch, Self::Instance, Self::Segment, Self::Particle];

    /// The list of a course's dump that the indices refer to.
    pub fn list(self) -> &'static str {
        match self {
            Self::Patch => "patches",
            Self::Instance => "instances",
            Self::Segment => "segments",
            Self::LightInside | Self::Light => "lights",
            Self::Particle => "particle_instances",
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cell {
    pub bounds: CentredBounds,
    pub unknown_30: u32,
    /// SSX-Library leaves it 0.
    pub element_total: u32,
    /// Row by row.
    pub sub_cells: [SubCell; SUB_CELLS],
    /// For each kind, what the cell lists and none of its sub-cells does.
    #[serde(default, skip_serializing_if = "all_empty")]
    pub shared: [Vec<u32>; 6],
    #[serde(
        with = "levelwright_core::raw",
        default,
        skip_serializing_if = "Vec::is_empty"
    )]
    pub exact: Vec<u8>,
}

fn all_empty(lists: &[Vec<u32>; 6]) -> bool {
    lists.iter().all(Vec::is_empty)
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SubCell {
    pub bounds: CentredBounds,
    pub patches: Vec<u32>,
    /// Present in every mode.
    pub instances: Vec<u32>,
    pub race_instances: Vec<u32>,
    pub show_off_instances: Vec<u32>,
    pub segments: Vec<u32>,
    pub lights_inside: Vec<u32>,
    pub lights_crossing: Vec<u32>,
    pub particle_instances: Vec<u32>,
    pub spare: u16,
}

#[binrw]
struct CellHeader {
    bounds: CentredBounds,
    counts: [u16; 6],
    unknown_30: u32,
    element_total: u32,
    sub_cells: u32,
    lists: [u32; 6],
}

#[binrw]
struct StoredSubCell {
    bounds: CentredBounds,
    /// One for each kind, but two for instances: in a race, and in show-off mode.
    counts: [u16; 7],
    spare: u16,
    runs: [u32; 6],
}

impl SubCell {
    pub fn entries(&self, kind: Kind) -> impl Iterator<Item = u32> {
        let lists: [&[u32]; 3] = match kind {
            Kind::Patch => [&self.patches, &[], &[]],
            Kind::Instance => [
                &self.instances,
                &self.race_instances,
                &self.show_off_instances,
            ],
            Kind::Segment => [&self.segments, &[], &[]],
            Kind::LightInside => [&self.lights_inside, &[], &[]],
            Kind::Light => [&self.lights_crossing, &[], &[]],
            Kind::Particle => [&self.particle_instances, &[], &[]],
        };
        lists.into_iter().flatten().copied()
    }

    /// The first list of a kind is the one for every mode.
    pub fn lists_mut(&mut self, kind: Kind) -> Vec<&mut Vec<u32>> {
        match kind {
            Kind::Patch => vec![&mut self.patches],
            Kind::Instance => vec![
                &mut self.instances,
                &mut self.race_instances,
                &mut self.show_off_instances,
            ],
            Kind::Segment => vec![&mut self.segments],
            Kind::LightInside => vec![&mut self.lights_inside],
            Kind::Light => vec![&mut self.lights_crossing],
            Kind::Particle => vec![&mut self.particle_instances],
        }
    }

    fn read(tables: &Tables, stored: &StoredSubCell) -> Result<Self> {
        let [
            patches,
            race,
            show_off,
            segments,
            inside,
            crossing,
            particles,
        ] = stored.counts;
        let run = |kind: Kind, count: u16| {
            tables.list(
                "a sub-cell's list",
                stored.runs[kind as usize] as usize,
                count.into(),
            )
        };
        // Both modes read one list from its start, so the mode that reads further has the rest.
        let mut instances = run(Kind::Instance, race.max(show_off))?;
        let rest = instances.split_off(race.min(show_off).into());
        let (race_instances, show_off_instances) = if race > show_off {
            (rest, Vec::new())
        } else {
            (Vec::new(), rest)
        };
        Ok(Self {
            bounds: stored.bounds,
            patches: run(Kind::Patch, patches)?,
            instances,
            race_instances,
            show_off_instances,
            segments: run(Kind::Segment, segments)?,
            lights_inside: run(Kind::LightInside, inside)?,
            lights_crossing: run(Kind::Light, crossing)?,
            particle_instances: run(Kind::Particle, particles)?,
            spare: stored.spare,
        })
    }

    fn counts(&self) -> [u16; 7] {
        let common = self.instances.len();
        [
            self.patches.len(),
            common + self.race_instances.len(),
            common + self.show_off_instances.len(),
            self.segments.len(),
            self.lights_inside.len(),
            self.lights_crossing.len(),
            self.particle_instances.len(),
        ]
        .map(short)
    }
}

fn short(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

impl Cell {
    pub fn entries(&self, kind: Kind) -> impl Iterator<Item = u32> {
        let own = self.sub_cells.iter().flat_map(move |sub| sub.entries(kind));
        own.chain(self.shared[kind as usize].iter().copied())
    }

    pub(super) fn validate(&self) -> Result<()> {
        for kind in Kind::ALL {
            limit(
                "the number of records of one kind in a cell of the grid",
                self.entries(kind).count(),
                i16::MAX as usize,
            )?;
        }
        let both = |sub: &SubCell| {
            sub.race_instances
                .first()
                .copied()
                .zip(sub.show_off_instances.first().copied())
        };
        self.sub_cells.iter().find_map(both).map_or(Ok(()), |(race, show_off)| {
            Err(Error::refused(format!(
                "instance {race} is for races only and instance {show_off} for show-off mode only, and one sub-cell of the grid \
                 cannot hold both sorts; move them 25 m apart, or set `listed` of one to \"always\""
            )))
        })
    }
}

impl Packed for Cell {
    exact_field!();

    fn decode(bytes: &[u8]) -> Result<Self> {
        let tables = Tables::new(bytes);
        let CellHeader {
            bounds,
            counts,
            unknown_30,
            element_total,
            sub_cells,
            lists,
        } = tables.one("the cell", 0)?;
        let mut cell = Self {
            bounds,
            unknown_30,
            element_total,
            ..Self::default()
        };
        let stored: [StoredSubCell; SUB_CELLS] = tables.one("the sub-cells", sub_cells as usize)?;
        for (sub, stored) in cell.sub_cells.iter_mut().zip(&stored) {
            *sub = SubCell::read(&tables, stored)?;
        }
        for kind in Kind::ALL {
            let mut all: Vec<u32> = tables.list(
                "a cell's list",
                lists[kind as usize] as usize,
                counts[kind as usize].into(),
            )?;
            let mut in_sub_cells: Vec<u32> = cell.entries(kind).collect();
            in_sub_cells.order_by(Ord::cmp);
            all.retain(|index| in_sub_cells.binary_search(index).is_err());
            cell.shared[kind as usize] = all;
        }
        Ok(cell)
    }

    fn encode(&self) -> Vec<u8> {
        let Self {
            bounds,
            unknown_30,
            element_total,
            ..
        } = *self;
        let first_list = size_of::<CellHeader>() + SUB_CELLS * size_of::<StoredSubCell>();
        let counts = Kind::ALL.map(|kind| short(self.entries(kind).count()));
        let mut header = CellHeader {
            bounds,
            counts,
            unknown_30,
            element_total,
            sub_cells: word(size_of::<CellHeader>()),
            lists: [0; 6],
        };
        let mut stored = self.sub_cells.each_ref().map(|sub| StoredSubCell {
            bounds: sub.bounds,
            counts: sub.counts(),
            spare: sub.spare,
            runs: [0; 6],
        });
        let mut indices: Vec<u32> = Vec::new();
        for kind in Kind::ALL
            .into_iter()
            .filter(|&kind| counts[kind as usize] > 0)
        {
            header.lists[kind as usize] = word(first_list + 4 * indices.len());
            for (sub, stored) in self
                .sub_cells
                .iter()
                .zip(&mut stored)
                .filter(|(sub, _)| sub.entries(kind).next().is_some())
            {
                stored.runs[kind as usize] = word(first_list + 4 * indices.len());
                indices.extend(sub.entries(kind));
            }
            indices.extend(&self.shared[kind as usize]);
        }
        let mut out = Vec::new();
        out.put(&(header, stored, indices));
        out
    }
}
