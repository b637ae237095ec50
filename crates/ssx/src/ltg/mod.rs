//! The `.ltg` file: a grid over X and Y. What it does not list is neither drawn nor hit.

mod cell;
mod update;

use binrw::binrw;
use glam::Vec2;
use levelwright_base::order::Order;
use serde::{Deserialize, Serialize};

pub(crate) use self::cell::{Cell, Kind, SubCell};
pub(crate) use self::update::{Boxes, Listed, Relisting, overlaps};
use crate::bounds::Bounds;
use crate::bytes::{Packed, Tables, Writer, word};
use crate::error::{Error, Result, each};
use crate::pbd::VERSION;

/// A cell is this many sub-cells wide.
const SPLIT: usize = 4;
const SUB_CELLS: usize = SPLIT * SPLIT;

#[binrw]
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CentredBounds {
    pub min: [f32; 3],
    pub max: [f32; 3],
    pub centre: [f32; 3],
}

impl CentredBounds {
    pub fn bounds(self) -> Bounds {
        Bounds {
            min: self.min,
            max: self.max,
        }
    }
}

impl From<Bounds> for CentredBounds {
    fn from(bounds: Bounds) -> Self {
        Self {
            min: bounds.min,
            max: bounds.max,
            centre: bounds.centre().into(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Grid {
    /// The game takes its least X and Y for the corner of the first cell.
    pub world: CentredBounds,
    pub cell_size: f32,
    pub sub_cell_size: f32,
    pub columns: u32,
    pub rows: u32,
    /// Row by row.
    pub cells: Vec<Option<Cell>>,
    #[serde(
        with = "levelwright_core::raw",
        default,
        skip_serializing_if = "Vec::is_empty"
    )]
    pub exact: Vec<u8>,
}

#[binrw]
struct Header {
    version: [u8; 3],
    big_endian: u8,
    world: CentredBounds,
    cell_size: f32,
    columns: u32,
    rows: u32,
    cells: u32,
    used: u32,
    empty: u32,
    sub_cell_size: f32,
    split: [u32; 2],
    table: u32,
    first_cell: u32,
}

/// Whether the bytes begin as a grid does, in either byte order.
pub(crate) fn is_grid(bytes: &[u8]) -> bool {
    let split = bytes.get(0x44..0x4C);
    bytes.starts_with(&[0x00, 0x15])
        && matches!(
            split,
            Some([4, 0, 0, 0, 16, 0, 0, 0] | [0, 0, 0, 4, 0, 0, 0, 16])
        )
}

impl Packed for Grid {
    crate::bytes::exact_field!();

    fn decode(bytes: &[u8]) -> Result<Self> {
        let tables = Tables::new(bytes);
        let header: Header = tables.one("the header", 0)?;
        if !is_grid(bytes) {
            return Err(Error::NotThisFormat("an SSX Tricky grid"));
        }
        if header.big_endian != 0 {
            return Err(Error::OtherPlatform("GameCube"));
        }
        let Header {
            world,
            cell_size,
            sub_cell_size,
            columns,
            rows,
            ..
        } = header;
        let table: Vec<u32> = tables.list(
            "the cell table",
            header.table as usize,
            columns.saturating_mul(rows),
        )?;
        let mut starts: Vec<usize> = table
            .iter()
            .map(|&start| start as usize)
            .chain([bytes.len()])
            .collect();
        starts.order_by(Ord::cmp);
        let read_cell = |start: usize| {
            let end = starts
                .get(starts.partition_point(|&other| other <= start))
                .unwrap_or(&start);
            Cell::read(tables.slice("the cell", start, end - start)?)
        };
        let cells = each("cells", table, |start| {
            (start != 0).then(|| read_cell(start as usize)).transpose()
        })?;
        Ok(Self {
            world,
            cell_size,
            sub_cell_size,
            columns,
            rows,
            cells,
            exact: Vec::new(),
        })
    }

    fn encode(&self) -> Vec<u8> {
        let Self {
            world,
            cell_size,
            sub_cell_size,
            columns,
            rows,
            ..
        } = *self;
        let (cells, used, table) = (
            word(self.cells.len()),
            word(self.cells.iter().flatten().count()),
            size_of::<Header>(),
        );
        let mut out = Vec::new();
        out.put(&Header {
            version: VERSION,
            big_endian: 0,
            world,
            cell_size,
            columns,
            rows,
            cells,
            used,
            empty: cells - used,
            sub_cell_size,
            split: [SPLIT, SUB_CELLS].map(word),
            table: word(table),
            first_cell: word(table + 4 * self.cells.len()),
        });
        out.put(&vec![0u32; self.cells.len()]);
        for (at, cell) in (table..).step_by(4).zip(&self.cells) {
            if let Some(cell) = cell {
                out.set_word(at, out.len());
                out.extend(cell.write());
            }
        }
        out
    }
}

impl Grid {
    /// Writes the file, unless the game could not read it as meant.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        if self.cells.len() as u64 != u64::from(self.columns) * u64::from(self.rows) {
            return Err(Error::refused(
                "the grid needs one entry in `cells` for each column of each row",
            ));
        }
        each("cells", &self.cells, |cell| {
            cell.as_ref().map_or(Ok(()), Cell::validate)
        })?;
        Ok(self.write())
    }

    /// Every sub-cell of every used cell, with its place: the cell's index and its own.
    pub fn sub_cells(&self) -> impl Iterator<Item = ([usize; 2], &Cell, &SubCell)> {
        let used = self
            .cells
            .iter()
            .enumerate()
            .filter_map(|(index, cell)| Some((index, cell.as_ref()?)));
        used.flat_map(|(index, cell)| {
            cell.sub_cells
                .iter()
                .enumerate()
                .map(move |(sub, content)| ([index, sub], cell, content))
        })
    }

    /// The place that the game looks in for a point, if the point is on the grid.
    pub fn place_of(&self, point: Vec2) -> Option<[usize; 2]> {
        let steps = ((point - self.origin()) / self.sub_cell_size).floor();
        let size = Vec2::new(self.columns as f32, self.rows as f32) * SPLIT as f32;
        (steps.cmpge(Vec2::ZERO).all() && steps.cmplt(size).all()).then(|| {
            let (x, y) = (steps.x as usize, steps.y as usize);
            [
                y / SPLIT * self.columns as usize + x / SPLIT,
                y % SPLIT * SPLIT + x % SPLIT,
            ]
        })
    }

    /// The ground that a sub-cell stands for, at height 0.
    pub fn footprint(&self, [cell, sub]: [usize; 2]) -> Bounds {
        let columns = (self.columns as usize).max(1);
        let (x, y) = (
            cell % columns * SPLIT + sub % SPLIT,
            cell / columns * SPLIT + sub / SPLIT,
        );
        let corner = self.origin() + Vec2::new(x as f32, y as f32) * self.sub_cell_size;
        Bounds::new(
            corner.extend(0.0),
            (corner + self.sub_cell_size).extend(0.0),
        )
    }

    fn origin(&self) -> Vec2 {
        Vec2::from_slice(&self.world.min)
    }
}
