//! A demo unit as a small picture, from which its doors, spots, routes and water all follow.

use levelwright_cavegen::{CELL_SIZE, Direction, UnitKind};
use serde_json::{Value, json};

/// The height of every pool's surface.
pub(super) const WATER_LEVEL: f32 = -8.0;

/// A column and a row, counted from the corner with the least x and z.
pub(super) type Cell = [i32; 2];

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Rock,
    Floor,
    Pool,
    Mound,
}

impl Ground {
    /// The height of the floor in the middle of the cell.
    pub fn height(self) -> f32 {
        match self {
            Self::Rock | Self::Floor => 0.0,
            Self::Pool => -30.0,
            Self::Mound => 25.0,
        }
    }
}

/// One unit of the demo.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// Ends in its theme, such as `_tsuchi`.
    pub name: String,
    pub kind: UnitKind,
    /// Rows from north to south. A cell is two characters and a space: its ground (`#` rock, `.`
    /// floor, `~` pool, `^` mound), then its spot (`S` start, `X` exit, `T` treasure, `e` easy,
    /// `h` hard, `s` special, `p` plants). A unit's pool is one rectangle.
    pub(super) rows: &'static [&'static str],
    /// Each door's side and offset. The cell inside a door is always plain floor.
    pub doors: &'static [(Direction, i32)],
}

impl Plan {
    /// Cells along x and z.
    pub fn size(&self) -> Cell {
        [
            self.rows[0].len().div_ceil(3) as i32,
            self.rows.len() as i32,
        ]
    }

    fn marks(&self, [x, z]: Cell) -> Option<&[u8]> {
        let row = self.rows.get(usize::try_from(z).ok()?)?.as_bytes();
        row.chunks(3).nth(usize::try_from(x).ok()?)
    }

    /// Everything outside the unit is rock.
    pub fn ground(&self, cell: Cell) -> Ground {
        match self.marks(cell) {
            Some([b'.', ..]) => Ground::Floor,
            Some([b'~', ..]) => Ground::Pool,
            Some([b'^', ..]) => Ground::Mound,
            _ => Ground::Rock,
        }
    }

    /// The cells that are not rock, row by row.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        let [width, depth] = self.size();
        let cells = (0..depth).flat_map(move |z| (0..width).map(move |x| [x, z]));
        cells.filter(|&cell| self.ground(cell) != Ground::Rock)
    }

    /// The middle of a cell's floor, from the unit's centre.
    pub fn middle(&self, cell: Cell) -> [f32; 3] {
        let along =
            |axis: usize| (cell[axis] as f32 + 0.5 - self.size()[axis] as f32 / 2.0) * CELL_SIZE;
        [along(0), self.ground(cell).height(), along(1)]
    }

    /// The cell just inside a door.
    pub fn door_cell(&self, (side, offset): (Direction, i32)) -> Cell {
        let [width, depth] = self.size();
        match side {
            Direction::North => [offset, 0],
            Direction::East => [width - 1, offset],
            Direction::South => [offset, depth - 1],
            Direction::West => [0, offset],
        }
    }

    /// The middle of a door.
    pub fn door_middle(&self, door: (Direction, i32)) -> [f32; 3] {
        let [x, y, z] = self.middle(self.door_cell(door));
        let [dx, dz] = [[0.0, -0.5], [0.5, 0.0], [0.0, 0.5], [-0.5, 0.0]][door.0 as usize];
        [x + dx * CELL_SIZE, y, z + dz * CELL_SIZE]
    }

    /// Its record in a unit list.
    pub(super) fn unit(&self) -> Value {
        let door = |(index, &door): (i32, &(Direction, i32))| {
            let others = (0..).zip(self.doors).filter(|&(other, _)| other != index);
            let links = others.map(|(other, &to)| {
                let (a, b) = (self.door_cell(door), self.door_cell(to));
                let cells = 1 + (a[0] - b[0]).abs() + (a[1] - b[1]).abs();
                json!({"door": other, "distance": cells as f32 * CELL_SIZE, "passes_enemies": true})
            });
            json!({
                "direction": door.0 as i32, "offset": door.1, "waypoint": index,
                "links": Vec::from_iter(links),
            })
        };
        let [width, depth] = self.size();
        json!({
            "name": self.name, "kind": self.kind as i32, "width": width, "depth": depth,
            "version": 1, "flags": [0, 0],
            "doors": Vec::from_iter((0..).zip(self.doors).map(door)),
        })
    }

    pub(super) fn spots(&self) -> Vec<Value> {
        let mut spots = Vec::new();
        for cell in self.open_cells() {
            let [x, y, z] = self.middle(cell);
            let group = |kind: &str, [dx, dz]: [f32; 2], radius: u8, most: u8| {
                json!({
                    "type": kind, "position": [x + dx, y, z + dz],
                    "angle": (cell[0] * 3 + cell[1] * 5) % 8 * 45,
                    "radius": radius, "min_group": 1, "max_group": most,
                })
            };
            let spot = |kind| group(kind, [0.0; 2], 0, 1);
            match self.marks(cell).and_then(|marks| marks.get(1)) {
                Some(b'S') => spots.push(spot("start")),
                Some(b'X') => spots.push(spot("exit")),
                Some(b'T') => spots.push(spot("treasure")),
                Some(b'h') => spots.push(spot("hard")),
                Some(b's') => spots.push(spot("special")),
                Some(b'e') => spots.push(group("easy", [0.0; 2], 30, 3)),
                Some(b'p') => spots.extend(
                    [[-30.0, 25.0], [30.0, -25.0]].map(|offset| group("plant", offset, 0, 1)),
                ),
                _ => {}
            }
        }
        spots
    }

    /// A waypoint in each door and then in each open cell, linked both ways to its neighbours.
    pub(super) fn route(&self) -> Value {
        let doors = self
            .doors
            .iter()
            .map(|&door| (self.door_middle(door), self.door_cell(door), true));
        let points: Vec<_> = doors
            .chain(
                self.open_cells()
                    .map(|cell| (self.middle(cell), cell, false)),
            )
            .collect();
        let waypoints = points.iter().map(|&(position, here, is_door)| {
            let neighbours = (0..)
                .zip(&points)
                .filter(|&(_, &(_, there, is_other_door))| {
                    let apart = (here[0] - there[0]).abs() + (here[1] - there[1]).abs();
                    matches!(
                        (is_door, is_other_door, apart),
                        (false, false, 1) | (true, false, 0) | (false, true, 0)
                    )
                });
            let links = neighbours.map(|(to, _)| json!({"to": to}));
            json!({"position": position, "radius": 55, "links": Vec::from_iter(links)})
        });
        json!({"waypoints": Vec::from_iter(waypoints)})
    }

    pub(super) fn water(&self) -> Value {
        let pool: Vec<_> = self
            .open_cells()
            .filter(|&cell| self.ground(cell) == Ground::Pool)
            .collect();
        let corners = pool.first().zip(pool.last()).map(|(&first, &last)| {
            let ([x1, _, z1], [x2, _, z2], half) =
                (self.middle(first), self.middle(last), CELL_SIZE / 2.0);
            json!({
                "x1": x1 - half, "y1": WATER_LEVEL - 100.0, "z1": z1 - half,
                "x2": x2 + half, "y2": WATER_LEVEL, "z2": z2 + half,
            })
        });
        json!({"version": 0, "boxes": Vec::from_iter(corners)})
    }
}
