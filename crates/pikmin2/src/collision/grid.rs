//! `grid.bin`: triangles, and what the game expects to find worked out from them.

use std::io::Cursor;

use binrw::{BinWriterExt, binrw};
use levelwright_base::binary::{Reader, list, numbers};
use levelwright_core::File;
use levelwright_scene::Bounds;
use levelwright_scene::glam::{Vec2, Vec3, Vec3Swizzles};

use super::CollisionError;

/// The whole file, as stored.
#[binrw]
#[brw(big)]
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    #[bw(calc = vertices.len() as u32)]
    vertex_count: u32,
    #[br(parse_with = numbers(vertex_count))]
    pub vertices: Vec<[f32; 3]>,
    #[bw(calc = triangles.len() as u32)]
    triangle_count: u32,
    #[br(parse_with = list(triangle_count))]
    pub triangles: Vec<Triangle>,
    /// The least corner and the greatest.
    pub bounds: [[f32; 3]; 2],
    /// Along x and along z.
    pub cell_counts: [u32; 2],
    /// The game works these out again from the bounds.
    pub cell_size: [f32; 2],
    /// All of the first column along z, then all of the next.
    #[br(parse_with = list(cell_counts[0].saturating_mul(cell_counts[1])))]
    pub cells: Vec<Cell>,
    #[br(parse_with = binrw::helpers::until_eof)]
    pub rest: Vec<u8>,
}

/// A normal, and its product with any point of the plane.
pub(crate) type Plane = [f32; 4];

#[binrw]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Triangle {
    /// Clockwise as seen from the front.
    pub corners: [u32; 3],
    /// The face, and then edges AB, BC and CA with their normals outward.
    pub planes: [Plane; 4],
}

/// The triangles that the game tests in one column of space.
#[binrw]
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cell {
    #[bw(calc = triangles.len() as u32)]
    count: u32,
    #[br(parse_with = numbers(count))]
    pub triangles: Vec<u32>,
}

impl Grid {
    /// The most cells along a side that we will fill. The largest known grid has 39.
    pub const MOST_CELLS: u32 = 256;

    /// A grid has no magic, but each of its counts leads to the next.
    pub fn sniff(file: File<'_>, head: &[u8]) -> Option<()> {
        const VERTEX: u64 = 12;
        const TRIANGLE: u64 = 76;
        const BOUNDS: u64 = 24;
        let vertices = Reader::big(head).read::<u32>().ok()?;
        (3..1 << 20).contains(&vertices).then_some(())?;
        let blob = file.source.blob(file.path).ok()?;
        let words = |at| {
            Reader::big(&blob.read(at, 16).ok()?)
                .read::<[u32; 4]>()
                .ok()
        };
        let at = 4 + VERTEX * u64::from(vertices);
        let [triangles, corners @ ..] = words(at)?;
        let [along_x, along_z, ..] = words(at + 4 + TRIANGLE * u64::from(triangles) + BOUNDS)?;
        let is_side = |cells| (1..=Self::MOST_CELLS).contains(&cells);
        let has_triangle = triangles > 0 && corners.iter().all(|&corner| corner < vertices);
        (has_triangle && is_side(along_x) && is_side(along_z)).then_some(())
    }

    pub fn read(bytes: &[u8]) -> Result<Self, CollisionError> {
        let grid = Reader::big(bytes).read();
        grid.map_err(|_| CollisionError::GridCutShort(bytes.len()))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        file.write_be(self).expect("writing to memory cannot fail");
        file.into_inner()
    }

    /// Works out the planes, the bounds and the cells.
    pub fn build(
        vertices: Vec<[f32; 3]>,
        triangles: &[[u32; 3]],
        cell_counts: [u32; 2],
    ) -> Result<Self, CollisionError> {
        if !cell_counts
            .iter()
            .all(|n| (1..=Self::MOST_CELLS).contains(n))
        {
            return Err(CollisionError::CellCounts(cell_counts));
        }
        let bounds = Bounds::around(vertices.iter().map(|&vertex| vertex.into()));
        let mut grid = Self {
            vertices,
            triangles: Vec::new(),
            bounds: bounds.map_or_else(Default::default, |b| [b.min.into(), b.max.into()]),
            cell_counts,
            cell_size: [0.0; 2],
            cells: vec![Cell::default(); (cell_counts[0] * cell_counts[1]) as usize],
            rest: Vec::new(),
        };
        grid.cell_size = grid.true_cell_size().into();
        // Real grids list each triangle in a handful of cells.
        let mut budget = (1 << 20) + 64 * triangles.len();
        for (index, &corners) in triangles.iter().enumerate() {
            let points = grid
                .points(corners)
                .ok_or(CollisionError::NoSuchVertex(index))?;
            let planes = planes(points);
            grid.triangles.push(Triangle { corners, planes });
            let tested = grid.list_in_cells(index as u32, points.map(Vec3::xz));
            budget = budget
                .checked_sub(tested)
                .ok_or(CollisionError::CellsTooFine)?;
        }
        Ok(grid)
    }

    /// `None` if a corner is not among the vertices.
    pub fn points(&self, corners: [u32; 3]) -> Option<[Vec3; 3]> {
        let [a, b, c] = corners.map(|index| self.vertices.get(index as usize).copied());
        Some([a?, b?, c?].map(Vec3::from))
    }

    fn least_corner(&self) -> Vec2 {
        Vec3::from(self.bounds[0]).xz()
    }

    fn true_cell_size(&self) -> Vec2 {
        let extent = Vec3::from(self.bounds[1]).xz() - self.least_corner();
        extent.abs() / Vec2::from(self.cell_counts.map(|count| count as f32))
    }

    /// The column and row of a point. As in `GridDivider::findTriLists`, one outside gets the nearest.
    fn place_of(&self, point: Vec2) -> [usize; 2] {
        let place = (point - self.least_corner()) / self.true_cell_size();
        [0, 1]
            .map(|axis| (place[axis] as u32).min(self.cell_counts[axis].saturating_sub(1)) as usize)
    }

    /// The triangles that the game tests at this x and z.
    pub fn listed_at(&self, point: Vec2) -> &[u32] {
        let [column, row] = self.place_of(point);
        let cell = self.cells.get(column * self.cell_counts[1] as usize + row);
        cell.map_or(&[], |cell| &cell.triangles)
    }

    /// Lists a triangle in every cell that it touches, and says how many it tested.
    fn list_in_cells(&mut self, index: u32, [a, b, c]: [Vec2; 3]) -> usize {
        const MARGIN: f32 = 0.5;
        let first = self.place_of(a.min(b).min(c) - MARGIN);
        let last = self.place_of(a.max(b).max(c) + MARGIN);
        let size = self.true_cell_size();
        let mut tested = 0;
        for column in first[0]..=last[0] {
            for row in first[1]..=last[1] {
                let place = Vec2::new(column as f32, row as f32);
                let centre = self.least_corner() + (place + 0.5) * size;
                let separates = |edge: Vec2| {
                    let reach = edge.perp().abs().dot(size / 2.0 + MARGIN);
                    let sides = Vec3::from([a, b, c].map(|p| edge.perp_dot(p - centre)));
                    sides.min_element() > reach || sides.max_element() < -reach
                };
                if ![b - a, c - b, a - c].into_iter().any(separates) {
                    let cell = column * self.cell_counts[1] as usize + row;
                    self.cells[cell].triangles.push(index);
                }
                tested += 1;
            }
        }
        tested
    }
}

impl Triangle {
    /// Its height at this x and z, if it faces up and lies there. This is `Triangle::insideXZ`,
    /// in its own rounding.
    pub fn height_at(&self, x: f32, z: f32) -> Option<f32> {
        let [[nx, ny, nz, offset], edges @ ..] = self.planes;
        let y = (offset - nx.mul_add(x, nz * z)) / ny;
        let outside =
            |&[nx, ny, nz, offset]: &Plane| nz.mul_add(z, nx.mul_add(x, ny * y)) - offset > 0.0;
        (ny > 0.0 && y.is_finite() && !edges.iter().any(outside)).then_some(y)
    }

    /// Whether the planes pass through these corners and face the way that they should. The edges
    /// may come in any order, as they do from obj2grid.
    pub fn fits(&self, points: [Vec3; 3], tolerance: f32) -> bool {
        let agrees = |stored: &Plane, exact: &Plane, corners: &[Vec3]| {
            let normal = Vec3::from_slice(stored);
            let touches = |corner: &Vec3| (normal.dot(*corner) - stored[3]).abs() <= tolerance;
            corners.iter().all(touches) && normal.dot(Vec3::from_slice(exact)) > 0.9
        };
        let ([face, edges @ ..], exact) = (&self.planes, planes(points));
        let has_edge = |from: usize| {
            let ends = [points[from], points[(from + 1) % 3]];
            edges
                .iter()
                .any(|edge| agrees(edge, &exact[from + 1], &ends))
        };
        agrees(face, &exact[0], &points) && (0..3).all(has_edge)
    }
}

fn planes([a, b, c]: [Vec3; 3]) -> [Plane; 4] {
    let face = (c - a).cross(b - a).normalize_or_zero();
    let edge = |from: Vec3, to: Vec3| (face.cross(to - from).normalize_or_zero(), from);
    [(face, a), edge(a, b), edge(b, c), edge(c, a)]
        .map(|(normal, point)| normal.extend(normal.dot(point)).to_array())
}
