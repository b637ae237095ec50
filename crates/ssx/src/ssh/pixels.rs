//! Pictures to and from the chunks of a bank.

use std::borrow::Cow;

use levelwright_base::order::distinct;
use levelwright_scene::Image;

use super::{Bank, COURSE_EXPORTER, Chunk, Picture};
use crate::bytes::Writer;
use crate::error::{Error, Result, limit};
use crate::refpack;

const INDEXED_4: u8 = 1;
const INDEXED_8: u8 = 2;
const RGBA: u8 = 5;
const PALETTE: u8 = 33;
const LONG_NAME: u8 = 112;
const INDEXED_8_PACKED: u8 = 130;

/// In a palette's flags: bits 3 and 4 of an entry's number are exchanged, as the PS2 wants them.
const SHUFFLED: u32 = 0x2000;
/// The top four bits of a picture's flags count its extra mip levels.
const MIP_SHIFT: u32 = 28;
/// The most that the PS2 can draw from.
const MAX_SIDE: usize = 1024;
const PALETTE_SIZE: usize = 256;
/// A colour at half strength goes up to 128, or a little over after a tool's rounding.
const BRIGHTEST_HALF: u8 = 136;

/// Which stored value means full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// 255, but 128 for the alpha of a palette. Menus and lightmaps are so.
    Full,
    /// 128 for colour and alpha alike, as in a course's textures.
    Half,
}

impl Scale {
    /// For each of red, green, blue and alpha, whether it is stored halved.
    fn halved(self, is_indexed: bool) -> [bool; 4] {
        let half = self == Self::Half;
        [half, half, half, half || is_indexed]
    }
}

impl Bank {
    /// How new pictures are to be stored. Tricky's menus have its courses' exporter, so only the
    /// colours tell them apart.
    pub fn scale(&self) -> Scale {
        if self.exporter != COURSE_EXPORTER || self.is_lightmaps() {
            return Scale::Full;
        }
        let shown = self.images.iter();
        let shown = shown.filter_map(|picture| picture.decode(Scale::Full).ok());
        let (dim, all) = shown.fold((0, 0), |(dim, all), image| {
            (dim + usize::from(is_half_strength(&image)), all + 1)
        });
        // Another tool may have put a few pictures into a course's bank without halving them.
        if 3 * dim >= 2 * all {
            Scale::Half
        } else {
            Scale::Full
        }
    }

    /// Each stretch that is carried through without being understood, and its size.
    pub fn kept(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let scale = self.scale();
        let chunks = self.images.iter().flat_map(move |picture| {
            let is_decoded = picture.decode(scale).is_ok();
            let numbered = picture.chunks.iter().enumerate();
            numbered.filter_map(move |(at, chunk)| {
                let what = match (at, chunk.kind) {
                    _ if !is_decoded => "chunks of pictures that cannot be decoded",
                    (0, _) | (_, PALETTE | LONG_NAME) => return None,
                    _ => "chunks of other kinds",
                };
                Some((what, chunk.data.len()))
            })
        });
        let gaps = self.images.iter().map(|picture| &picture.filler);
        let gaps = gaps.chain([&self.lead]).filter(|gap| {
            let gap = gap.strip_prefix(super::FILLER).unwrap_or(gap);
            gap.iter().any(|&byte| byte != 0)
        });
        chunks.chain(gaps.map(|gap| ("bytes between pictures", gap.len())))
    }

    /// Whether it holds a course's textures or lightmaps.
    pub fn is_for_course(&self) -> bool {
        self.is_lightmaps() || self.scale() == Scale::Half
    }

    /// A course's lightmaps are RGBA pages of 128 pixels a side, and its textures are indexed.
    pub fn is_lightmaps(&self) -> bool {
        let is_page = |image: &Picture| {
            image
                .chunks
                .first()
                .is_some_and(|top| (top.kind, top.width, top.height) == (RGBA, 128, 128))
        };
        self.exporter == COURSE_EXPORTER
            && !self.images.is_empty()
            && self.images.iter().all(is_page)
    }
}

fn is_half_strength(stored: &Image) -> bool {
    let mut seen = stored.pixels().iter().filter(|pixel| pixel[3] > 0);
    seen.all(|pixel| pixel[..3].iter().all(|&value| value <= BRIGHTEST_HALF))
}

impl Picture {
    /// The largest mip level, as it is shown in a bank of this scale. One that uses the full range
    /// is never doubled, which would burn it out.
    pub fn decode(&self, scale: Scale) -> Result<Image> {
        let full = self.decode_at(Scale::Full)?;
        if scale == Scale::Half && is_half_strength(&full) {
            self.decode_at(Scale::Half)
        } else {
            Ok(full)
        }
    }

    fn decode_at(&self, scale: Scale) -> Result<Image> {
        let top = self
            .chunks
            .first()
            .ok_or_else(|| Error::damaged("the image has no pixels"))?;
        limit(
            "the image's longer side",
            top.width.max(top.height).into(),
            MAX_SIDE,
        )?;
        let count = usize::from(top.width) * usize::from(top.height);
        let halved = scale.halved(top.kind != RGBA);
        let shown = |stored: &[u8; 4]| -> [u8; 4] {
            std::array::from_fn(|at| stored[at].saturating_mul(1 + u8::from(halved[at])))
        };
        let pixels: Vec<[u8; 4]> = if top.kind == RGBA {
            top.data
                .as_chunks()
                .0
                .iter()
                .take(count)
                .map(shown)
                .collect()
        } else {
            let indices = top.indices()?;
            let palette = self.palette()?.map(|entry| shown(&entry));
            indices
                .iter()
                .take(count)
                .map(|&index| palette[usize::from(index)])
                .collect()
        };
        Image::new(top.width.into(), top.height.into(), pixels.into_flattened())
            .map_err(|error| Error::damaged(error.to_string()))
    }

    fn palette(&self) -> Result<[[u8; 4]; PALETTE_SIZE]> {
        let chunk = self.chunks.iter().find(|chunk| chunk.kind == PALETTE);
        let chunk = chunk.ok_or_else(|| Error::damaged("the image has no palette"))?;
        let entries = chunk.data.as_chunks().0;
        let place = |index: usize| match chunk.flags & SHUFFLED {
            0 => index,
            _ => index & !0x18 | (index & 8) << 1 | (index & 16) >> 1,
        };
        Ok(std::array::from_fn(|index| {
            entries.get(place(index)).copied().unwrap_or_default()
        }))
    }

    pub fn is_rgba(&self) -> bool {
        self.chunks.first().is_some_and(|top| top.kind == RGBA)
    }

    /// Replaces the pixels with RGBA, or with indices into at most 256 colours. Mip levels are made
    /// again, and chunks that hold neither pixels nor a palette stay.
    pub fn encode(&mut self, image: &Image, scale: Scale, as_rgba: bool) {
        let old = self.chunks.first().cloned().unwrap_or_default();
        let halved = scale.halved(!as_rgba);
        let stored = |shown: [u8; 4]| -> [u8; 4] {
            std::array::from_fn(|at| shown[at].div_ceil(1 + u8::from(halved[at])))
        };
        let levels = (0..=old.flags >> MIP_SHIFT).flat_map(|level| shrunk(image, 1 << level));
        let pixels: Vec<[u8; 4]> = levels.map(stored).collect();
        let [width, height] = [image.width(), image.height()].map(|side| side as u16);
        let top = Chunk {
            is_last: false,
            width,
            height,
            flags: old.flags >> MIP_SHIFT << MIP_SHIFT,
            ..old
        };
        let mut chunks = if as_rgba {
            vec![Chunk {
                kind: RGBA,
                data: pixels.into_flattened(),
                ..top
            }]
        } else {
            let (colours, indices) = quantise(&pixels);
            let width = PALETTE_SIZE as u16;
            let palette = Chunk {
                kind: PALETTE,
                width,
                height: 1,
                anchor: [width, 0],
                data: colours,
                ..Chunk::default()
            };
            vec![
                Chunk {
                    kind: INDEXED_8,
                    data: indices,
                    ..top
                },
                palette,
            ]
        };
        chunks.iter_mut().for_each(|chunk| chunk.data.align(16));
        if self.chunks.is_empty() {
            chunks.push(Chunk {
                kind: LONG_NAME,
                ..Chunk::default()
            });
        }
        let was_closed = self.chunks.last().is_none_or(|last| last.is_last);
        chunks.extend(
            self.chunks
                .drain(..)
                .skip(1)
                .filter(|chunk| chunk.kind != PALETTE),
        );
        chunks
            .last_mut()
            .into_iter()
            .for_each(|last| last.is_last = was_closed);
        self.chunks = chunks;
    }
}

impl Chunk {
    fn indices(&self) -> Result<Cow<'_, [u8]>> {
        match self.kind {
            INDEXED_8 => Ok(self.data[..].into()),
            INDEXED_4 => Ok(self
                .data
                .iter()
                .flat_map(|pair| [pair & 15, pair >> 4])
                .collect()),
            INDEXED_8_PACKED => refpack::unpack(&self.data).map(Cow::from),
            kind => Err(Error::damaged(format!(
                "the pixels are of the unknown type {kind}"
            ))),
        }
    }
}

/// The means of squares of `side` pixels.
fn shrunk(image: &Image, side: usize) -> impl Iterator<Item = [u8; 4]> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let corners = (0..height / side)
        .flat_map(move |y| (0..width / side).map(move |x| (y * width + x) * side));
    corners.map(move |corner| {
        let square =
            || (0..side * side).map(|at| image.pixels()[corner + at / side * width + at % side]);
        std::array::from_fn(|channel| {
            (square()
                .map(|pixel| usize::from(pixel[channel]))
                .sum::<usize>()
                / (side * side)) as u8
        })
    })
}

/// A full palette and an index for each pixel. Up to 256 colours are kept exactly.
fn quantise(pixels: &[[u8; 4]]) -> (Vec<u8>, Vec<u8>) {
    let mut colours = distinct(pixels.iter().copied());
    if colours.len() > PALETTE_SIZE {
        colours = median_cut(pixels.to_vec());
    }
    let distance = |a: [u8; 4], b: [u8; 4]| {
        a.iter()
            .zip(b)
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum::<u32>()
    };
    let mut known = std::collections::HashMap::new();
    let nearest = |&pixel: &[u8; 4]| {
        let search = || {
            (0..colours.len())
                .min_by_key(|&index| distance(colours[index], pixel))
                .unwrap_or(0) as u8
        };
        *known.entry(pixel).or_insert_with(search)
    };
    let indices = pixels.iter().map(nearest).collect();
    colours.resize(PALETTE_SIZE, [0; 4]);
    (colours.into_flattened(), indices)
}

/// Splits the group of pixels that spreads widest until there is one for each palette entry.
/// Unlike the trained quantisers, this leaves opaque pixels exactly opaque.
fn median_cut(pixels: Vec<[u8; 4]>) -> Vec<[u8; 4]> {
    let measured = |group: Vec<[u8; 4]>| {
        let range = |channel: usize| {
            let (low, high) = group.iter().fold((255, 0), |(low, high), pixel| {
                (pixel[channel].min(low), pixel[channel].max(high))
            });
            (high - low, channel, low.midpoint(high))
        };
        ((0..4).map(range).max().unwrap_or_default(), group)
    };
    let mut groups = std::collections::BinaryHeap::from([measured(pixels)]);
    while groups.len() < PALETTE_SIZE
        && let Some(((_, channel, middle), group)) = groups.pop()
    {
        let (low, high) = group
            .into_iter()
            .partition(|pixel| pixel[channel] <= middle);
        groups.extend([measured(low), measured(high)]);
    }
    let mean = |group: &[[u8; 4]], channel: usize| {
        (group
            .iter()
            .map(|pixel| usize::from(pixel[channel]))
            .sum::<usize>()
            + group.len() / 2)
            / group.len()
    };
    groups
        .into_iter()
        .map(|(_, group)| std::array::from_fn(|channel| mean(&group, channel) as u8))
        .collect()
}
