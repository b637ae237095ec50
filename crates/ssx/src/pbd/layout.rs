//! Where the sections of a PBD sit, and the bytes between them.

use levelwright_base::order::Order;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

pub(super) const HEADER_SIZE: usize = 136;
pub(super) const SECTION_COUNT: usize = 18;

/// In the order of the header's offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Section {
    PlayerStarts,
    Patches,
    Instances,
    ParticleInstances,
    Materials,
    MaterialBlocks,
    Lights,
    Splines,
    Segments,
    Flipbooks,
    ModelPointers,
    Models,
    ParticleModelPointers,
    ParticleModels,
    CameraPointers,
    Cameras,
    Hashes,
    MeshData,
}

impl Section {
    const ALL: [Self; SECTION_COUNT] = [
        Self::PlayerStarts,
        Self::Patches,
        Self::Instances,
        Self::ParticleInstances,
        Self::Materials,
        Self::MaterialBlocks,
        Self::Lights,
        Self::Splines,
        Self::Segments,
        Self::Flipbooks,
        Self::ModelPointers,
        Self::Models,
        Self::ParticleModelPointers,
        Self::ParticleModels,
        Self::CameraPointers,
        Self::Cameras,
        Self::Hashes,
        Self::MeshData,
    ];

    /// The vector unit loads whole rows, so whatever holds vectors sits on a multiple of 16.
    fn alignment(self) -> usize {
        use Section::*;
        match self {
            Patches | Instances | ParticleInstances | Segments | Models | ParticleModels
            | MeshData => 16,
            _ => 4,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Placement {
    section: Section,
    /// What precedes the section, less any zeros that only align it.
    #[serde(
        with = "levelwright_core::raw",
        default,
        skip_serializing_if = "Vec::is_empty"
    )]
    padding: Vec<u8>,
    /// How far past its alignment the section starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    misalignment: Option<u8>,
    /// The offset of an empty section that is not where an empty section would be: usually 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    offset_if_empty: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Layout {
    /// In file order.
    sections: Vec<Placement>,
    #[serde(
        with = "levelwright_core::raw",
        default,
        skip_serializing_if = "Vec::is_empty"
    )]
    trailer: Vec<u8>,
}

impl Default for Layout {
    fn default() -> Self {
        use Section::*;
        let place = |section| Placement {
            section,
            padding: Vec::new(),
            misalignment: None,
            offset_if_empty: matches!(section, PlayerStarts | CameraPointers | Cameras | Hashes)
                .then_some(0),
        };
        Self {
            sections: Section::ALL.map(place).into(),
            trailer: Vec::new(),
        }
    }
}

impl Layout {
    /// Every section that has a size must lie within `file`.
    pub(super) fn read(
        file: &[u8],
        offsets: [u32; SECTION_COUNT],
        sizes: [usize; SECTION_COUNT],
    ) -> Result<Self> {
        let mut filled: Vec<usize> = (0..SECTION_COUNT)
            .filter(|&index| sizes[index] > 0)
            .collect();
        filled.order_by_key(|&index| offsets[index]);
        // Empty sections keep their turn in the header, so one that gains a record appears there.
        let mut next_filled = filled.iter().copied().peekable();
        let (mut end, mut sections) = (HEADER_SIZE, Vec::new());
        for turn in 0..SECTION_COUNT {
            let index = if sizes[turn] > 0 {
                next_filled.next().unwrap_or(turn)
            } else {
                turn
            };
            let (section, start) = (Section::ALL[index], offsets[index] as usize);
            let room = end..=next_filled
                .peek()
                .map_or(file.len(), |&next| offsets[next] as usize);
            let mut placement = Placement {
                section,
                padding: Vec::new(),
                misalignment: None,
                offset_if_empty: None,
            };
            if sizes[index] == 0 && !room.contains(&start) {
                placement.offset_if_empty = Some(offsets[index]);
            } else {
                let overlap = || {
                    Error::damaged(format!(
                        "the {section:?} section at {start:#x} starts inside the one before it"
                    ))
                };
                let gap = file.get(end..start).ok_or_else(overlap)?;
                let zeros = gap
                    .iter()
                    .rev()
                    .take(section.alignment() - 1)
                    .take_while(|&&byte| byte == 0)
                    .count();
                placement.padding = gap[..gap.len() - zeros].to_vec();
                placement.misalignment =
                    Some((start % section.alignment()) as u8).filter(|&by| by != 0);
                end = start + sizes[index];
            }
            sections.push(placement);
        }
        Ok(Self {
            sections,
            trailer: file.get(end..).unwrap_or_default().to_vec(),
        })
    }

    /// Appends the sections to a header and returns their offsets.
    pub(super) fn write(
        &self,
        out: &mut Vec<u8>,
        contents: &[Vec<u8>; SECTION_COUNT],
    ) -> Result<[usize; SECTION_COUNT]> {
        let listed = |section: &Section| {
            self.sections
                .iter()
                .any(|placement| placement.section == *section)
        };
        if self.sections.len() != SECTION_COUNT || !Section::ALL.iter().all(listed) {
            return Err(Error::refused(
                "`layout.sections` must name every section once; delete `layout` to get the usual one",
            ));
        }
        let mut offsets = [0; SECTION_COUNT];
        for Placement {
            section,
            padding,
            misalignment,
            offset_if_empty,
        } in &self.sections
        {
            let content = &contents[*section as usize];
            if let Some(offset) = offset_if_empty.filter(|_| content.is_empty()) {
                offsets[*section as usize] = offset as usize;
                continue;
            }
            out.extend(padding);
            let alignment = section.alignment();
            while out.len() % alignment != usize::from(misalignment.unwrap_or(0)) % alignment {
                out.push(0);
            }
            offsets[*section as usize] = out.len();
            out.extend(content);
        }
        out.extend(&self.trailer);
        Ok(offsets)
    }
}
