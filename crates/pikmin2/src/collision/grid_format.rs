//! `grid.bin` as a document that can be edited and checked.
//!
//! The facts are the vertices, the triangles and the number of cells. The file also stores planes
//! and cell lists, which each tool rounds in its own way. A dump keeps those under `computed`, with
//! a fingerprint of the facts, and they are worked out again once the facts no longer match it.

use std::collections::{HashMap, HashSet};

use levelwright_base::{Diagnostic, Remedy};
use levelwright_core::{Bytes, Effects, Error, File, Format, Hint, Moves, Recognition, Result};
use levelwright_scene::glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::floor::no_floor;
use super::grid::{Cell, Grid, Plane, Triangle};
use super::mapcode::{MapCodeFormat, MapCodes};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct GridDocument {
    vertices: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
    cell_counts: [u32; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    computed: Option<Computed>,
    #[serde(default, skip_serializing_if = "Bytes::is_empty")]
    rest: Bytes,
}

#[derive(Clone, Serialize, Deserialize)]
struct Computed {
    fingerprint: u32,
    bounds: [[f32; 3]; 2],
    cell_size: [f32; 2],
    planes: Vec<[Plane; 4]>,
    cells: Vec<Vec<u32>>,
}

impl GridDocument {
    fn new(grid: Grid) -> Self {
        let (triangles, planes) = grid.triangles.iter().map(|t| (t.corners, t.planes)).unzip();
        let mut document = Self {
            vertices: grid.vertices,
            triangles,
            cell_counts: grid.cell_counts,
            computed: None,
            rest: Bytes(grid.rest),
        };
        document.computed = Some(Computed {
            fingerprint: document.fingerprint(),
            bounds: grid.bounds,
            cell_size: grid.cell_size,
            planes,
            cells: grid.cells.into_iter().map(|cell| cell.triangles).collect(),
        });
        document
    }

    /// FNV-1a. Dumps store it, so it may never change.
    fn fingerprint(&self) -> u32 {
        let numbers = self
            .vertices
            .iter()
            .flatten()
            .map(|number| number.to_bits());
        let words = numbers
            .chain(self.triangles.iter().flatten().copied())
            .chain(self.cell_counts);
        let bytes = words.flat_map(u32::to_be_bytes);
        bytes.fold(0x811C_9DC5, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        })
    }

    fn grid(&self) -> Result<Grid> {
        let cells = u64::from(self.cell_counts[0]) * u64::from(self.cell_counts[1]);
        let current = self.computed.as_ref().filter(|computed| {
            computed.fingerprint == self.fingerprint()
                && computed.planes.len() == self.triangles.len()
                && computed.cells.len() as u64 == cells
        });
        let Some(computed) = current else {
            return self.recomputed();
        };
        let triangles = self.triangles.iter().zip(&computed.planes);
        Ok(Grid {
            vertices: self.vertices.clone(),
            triangles: triangles
                .map(|(&corners, &planes)| Triangle { corners, planes })
                .collect(),
            bounds: computed.bounds,
            cell_counts: self.cell_counts,
            cell_size: computed.cell_size,
            cells: computed
                .cells
                .iter()
                .cloned()
                .map(|triangles| Cell { triangles })
                .collect(),
            rest: self.rest.to_vec(),
        })
    }

    /// Renumbers the corners if vertices have come or gone and the triangles are still `before`'s.
    fn follow_vertices(&mut self, before: &Self) -> Result<()> {
        let is_as_dumped = |computed: &Computed| computed.fingerprint == self.fingerprint();
        if self.vertices.len() == before.vertices.len()
            || self.computed.as_ref().is_some_and(is_as_dumped)
        {
            return Ok(());
        }
        let known: HashSet<_> = before.triangles.iter().collect();
        if !self.triangles.iter().all(|corners| known.contains(corners)) {
            return Ok(());
        }
        let keys =
            |grid: &Self| Vec::from_iter(grid.vertices.iter().map(|it| it.map(f32::to_bits)));
        let (old, new) = (keys(before), keys(self));
        // With vertices only added to or taken from the end, the rest may have been moved in place.
        let moves = Moves::between(&old, &new).or_by_place();
        if (0..new.len()).all(|at| moves.origin(at).is_none_or(|old| old == at)) {
            return Ok(());
        }
        for (index, corners) in self.triangles.iter_mut().enumerate() {
            for corner in corners {
                let moved = moves.follow((*corner).into()).ok_or_else(|| {
                    let reason = format!(
                        "vertex {corner} is a corner of this triangle; remove the triangle too"
                    );
                    Error::refused(reason).at_field(format!("triangles.{index}"))
                })?;
                *corner = moved as u32;
            }
        }
        Ok(())
    }

    /// Triangles that have not moved keep their planes to the bit.
    fn recomputed(&self) -> Result<Grid> {
        let mut grid = Grid::build(self.vertices.clone(), &self.triangles, self.cell_counts)?;
        let stored = self.computed.iter().flat_map(|computed| &computed.planes);
        for (index, (&corners, &planes)) in self.triangles.iter().zip(stored).enumerate() {
            let kept = Triangle { corners, planes };
            if grid
                .points(corners)
                .is_some_and(|points| kept.fits(points, 0.005))
            {
                grid.triangles[index] = kept;
            }
        }
        grid.rest = self.rest.to_vec();
        Ok(grid)
    }
}

pub(crate) struct GridFormat;

impl Format for GridFormat {
    type Document = GridDocument;
    const ID: &str = "pikmin2.grid";
    const HINTS: &[Hint] = crate::hints::GRID;

    fn recognise(&self, file: File<'_>, head: &[u8]) -> Option<Recognition> {
        let named = file.name().eq_ignore_ascii_case("grid.bin");
        let surety = |()| match file.is_spare_of("grid.bin") {
            true => Recognition::Guess,
            false => Recognition::Content,
        };
        let shaped = || Grid::sniff(file, head).map(surety);
        named.then_some(Recognition::Name).or_else(shaped)
    }

    fn read(&self, _: File<'_>, bytes: &[u8]) -> Result<GridDocument> {
        Ok(GridDocument::new(Grid::read(bytes)?))
    }

    fn write(&self, document: &GridDocument) -> Result<Vec<u8>> {
        Ok(document.grid()?.to_bytes())
    }

    /// Map codes go by position, so they have to follow when triangles come and go.
    fn settle(
        &self,
        file: File<'_>,
        before: Option<&GridDocument>,
        after: &mut GridDocument,
    ) -> Result<Effects> {
        let mut effects = Effects::default();
        let path = file.sibling("mapcode.bin");
        let changed = before.filter(|before| before.triangles.len() != after.triangles.len());
        if let Some(before) =
            changed.filter(|_| file.source.is_file(&path) && !file.is_spare_of("grid.bin"))
        {
            let codes = MapCodes::read(&file.source.read(&path)?);
            let mut codes = codes.map_err(|error| Error::from(error).in_file(&path))?;
            let known: HashMap<_, _> = before.triangles.iter().zip(&codes.codes).collect();
            let carried = |corners| {
                known
                    .get(corners)
                    .map_or_else(Default::default, |&&code| code)
            };
            codes.codes = after.triangles.iter().map(carried).collect();
            effects.files.push((path, MapCodeFormat.write(&codes)?));
        }
        if let Some(before) = before {
            after.follow_vertices(before)?;
        }
        Ok(effects)
    }

    fn check(&self, file: File<'_>, _: &[u8], document: &GridDocument) -> Vec<Diagnostic> {
        match document.grid() {
            Ok(grid) => check(file, grid),
            Err(error) => vec![error.into_diagnostic()],
        }
    }
}

fn check(file: File<'_>, mut grid: Grid) -> Vec<Diagnostic> {
    let mend = || {
        let field = "computed".to_owned();
        Remedy::Reset { field }.to("work the planes and cells out again")
    };
    let (mut unbounded, mut stale, mut unlisted) = (Vec::new(), Vec::new(), Vec::new());
    grid.cells
        .iter_mut()
        .for_each(|cell| cell.triangles.sort_unstable());
    for (index, triangle) in grid.triangles.iter().enumerate() {
        let Some(points @ [a, b, c]) = grid.points(triangle.corners) else {
            unbounded.push(index);
            continue;
        };
        let centre: Vec3 = (a + b + c) / 3.0;
        let normal = (c - a).cross(b - a);
        // A sliver's planes are all rounding error, and nothing can stand on it.
        if normal.length() < a.distance(b).max(a.distance(c)).max(1.0) {
            continue;
        }
        if !triangle.fits(points, 1.0) {
            stale.push(index);
        }
        let is_floor = normal.normalize().y > 0.5;
        if is_floor
            && grid
                .listed_at(centre.xz())
                .binary_search(&(index as u32))
                .is_err()
        {
            unlisted.push(index);
        }
    }
    let about = |triangles: &[usize], finding: &dyn Fn(String) -> Diagnostic| {
        let (first, others) = triangles.split_first()?;
        let which = match others.len() {
            0 => "this triangle".to_owned(),
            more => format!("this triangle and {more} more"),
        };
        Some(finding(which).at_field(format!("triangles.{first}")))
    };
    let mut listed = grid.cells.iter().flat_map(|cell| &cell.triangles);
    let wild = listed.find(|&&index| index as usize >= grid.triangles.len());
    let findings = [
        no_floor(file, &grid),
        about(&unbounded, &|which| {
            let message = format!("the game reads past the last vertex for a corner of {which}");
            Diagnostic::error("collision-index", message)
        }),
        wild.map(|index| {
            let message =
                format!("a cell lists triangle {index}, so the game reads past the last one");
            Diagnostic::error("collision-index", message).help(mend())
        }),
        about(&stale, &|which| {
            let message =
                format!("the game collides with the stored planes, which do not fit {which}");
            Diagnostic::warning("stale-collision-plane", message).help(mend())
        }),
        about(&unlisted, &|which| {
            let message =
                format!("things fall through {which}, missing from the cell at the middle");
            Diagnostic::warning("unlisted-floor", message).help(mend())
        }),
    ];
    findings.into_iter().flatten().collect()
}
