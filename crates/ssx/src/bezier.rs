//! Cubics: the polynomials that the game stores, and the Bezier points that people edit.

use glam::{DMat4, DVec3, DVec4, Vec3};

use crate::bounds::Bounds;
use crate::pbd::{PatchShape, Segment};

/// Lowest power first.
type Cubic = [DVec3; 4];

/// The game's tools fit their distance cubic to this many equal steps.
const FIT_STEPS: usize = 1024;
const CENTIMETRES_PER_METRE: f64 = 100.0;

fn to_points([c0, c1, c2, c3]: Cubic) -> [DVec3; 4] {
    [
        c0,
        c0 + c1 / 3.0,
        c0 + (2.0 * c1 + c2) / 3.0,
        c0 + c1 + c2 + c3,
    ]
}

fn to_cubic([b0, b1, b2, b3]: [DVec3; 4]) -> Cubic {
    [
        b0,
        3.0 * (b1 - b0),
        3.0 * (b2 - 2.0 * b1 + b0),
        b3 - 3.0 * b2 + 3.0 * b1 - b0,
    ]
}

fn value([c0, c1, c2, c3]: Cubic, t: f64) -> DVec3 {
    ((c3 * t + c2) * t + c1) * t + c0
}

fn slope([_, c1, c2, c3]: Cubic, t: f64) -> DVec3 {
    (3.0 * c3 * t + 2.0 * c2) * t + c1
}

fn wide(vector: &[f32]) -> DVec3 {
    Vec3::from_slice(vector).as_dvec3()
}

/// As `map`, which stays a loop of calls in a crate that is optimised for size.
#[inline]
fn each<T, U>([a, b, c, d]: [T; 4], change: impl Fn(T) -> U) -> [U; 4] {
    [change(a), change(b), change(c), change(d)]
}

fn transposed([a, b, c, d]: [[DVec3; 4]; 4]) -> [[DVec3; 4]; 4] {
    each([0, 1, 2, 3], |j| [a[j], b[j], c[j], d[j]])
}

/// Converts a grid along one index and then along the other.
fn both_ways(grid: [[DVec3; 4]; 4], convert: fn([DVec3; 4]) -> [DVec3; 4]) -> [[DVec3; 4]; 4] {
    transposed(each(transposed(each(grid, convert)), convert))
}

impl PatchShape {
    /// Point `4i + j` is the i-th along u and the j-th along v.
    pub fn from_points(points: &[[f32; 3]; 16]) -> Self {
        let grid = [0, 1, 2, 3].map(|i| [0, 1, 2, 3].map(|j| wide(&points[4 * i + j])));
        let powers = both_ways(grid, to_cubic);
        Self {
            coefficients: std::array::from_fn(|n| {
                powers[3 - n / 4][3 - n % 4].as_vec3().extend(1.0).into()
            }),
            bounds: Bounds::around(points.map(Vec3::from)).unwrap_or_default(),
            corners: [0, 12, 3, 15].map(|corner| Vec3::from(points[corner]).extend(1.0).into()),
        }
    }

    pub fn points(&self) -> [[f32; 3]; 16] {
        let grid = both_ways(self.powers(), to_points);
        std::array::from_fn(|n| grid[n / 4][n % 4].as_vec3().into())
    }

    /// Positions and normals of a square grid with `steps` cells a side, v varying fastest.
    pub fn samples(&self, steps: u32) -> Vec<(Vec3, Vec3)> {
        let along_u = transposed(self.powers());
        let fraction = |step| f64::from(step) / f64::from(steps);
        let mut samples = Vec::with_capacity((steps as usize + 1).pow(2));
        for u in (0..steps + 1).map(fraction) {
            let line = each(along_u, |cubic| value(cubic, u));
            let drift = each(along_u, |cubic| slope(cubic, u));
            for v in (0..steps + 1).map(fraction) {
                let normal = value(drift, v).cross(slope(line, v)).normalize_or(DVec3::Z);
                samples.push((value(line, v).as_vec3(), normal.as_vec3()));
            }
        }
        samples
    }

    fn powers(&self) -> [[DVec3; 4]; 4] {
        each([0, 1, 2, 3], |i| {
            each([0, 1, 2, 3], |j| wide(&self.coefficients[15 - 4 * i - j]))
        })
    }
}

impl Segment {
    /// Reshapes the segment and measures it again. Its links and running total stay.
    pub fn set_points(&mut self, points: [[f32; 3]; 4]) {
        let cubic = to_cubic(points.map(|point| wide(&point)));
        self.coefficients =
            [3, 2, 1, 0].map(|power| cubic[power].as_vec3().extend(f32::from(power == 0)).into());
        self.bounds = Bounds::around(points.map(Vec3::from)).unwrap_or_default();
        let distances = distances(cubic);
        self.length = distances[FIT_STEPS] as f32;
        self.distance_to_t = fit_distance_to_t(&distances);
    }

    pub fn points(&self) -> [[f32; 3]; 4] {
        to_points(self.cubic()).map(|point| point.as_vec3().into())
    }

    /// Points at `steps` equal steps of t, both ends included.
    pub fn samples(&self, steps: u32) -> impl Iterator<Item = Vec3> {
        let cubic = self.cubic();
        (0..=steps).map(move |step| value(cubic, f64::from(step) / f64::from(steps)).as_vec3())
    }

    fn cubic(&self) -> Cubic {
        [3, 2, 1, 0].map(|index| wide(&self.coefficients[index]))
    }
}

/// The distance along the curve at each of [`FIT_STEPS`] equal steps of t, from 0.
fn distances(cubic: Cubic) -> Vec<f64> {
    let step = 1.0 / FIT_STEPS as f64;
    let mut distances = vec![0.0];
    for index in 0..FIT_STEPS {
        distances
            .push(distances[index] + slope(cubic, (index as f64 + 0.5) * step).length() * step);
    }
    distances
}

/// The least-squares cubic from metres to t, over points evenly spaced by distance.
fn fit_distance_to_t(distances: &[f64]) -> [f32; 4] {
    let length = distances[FIT_STEPS];
    let (mut normal, mut target) = (DMat4::ZERO, DVec4::ZERO);
    for index in 0..=FIT_STEPS {
        // Fitting against the fraction of the length keeps the equations well conditioned.
        let x = index as f64 / FIT_STEPS as f64;
        let after = distances
            .partition_point(|&distance| distance < x * length)
            .clamp(1, FIT_STEPS);
        let (from, to) = (distances[after - 1], distances[after]);
        let t = (after - 1) as f64
            + if to > from {
                (x * length - from) / (to - from)
            } else {
                0.0
            };
        let powers = DVec4::new(x * x * x, x * x, x, 1.0);
        normal += DMat4::from_cols(
            powers * powers.x,
            powers * powers.y,
            powers * powers.z,
            powers,
        );
        target += powers * t / FIT_STEPS as f64;
    }
    let metres = length / CENTIMETRES_PER_METRE;
    (normal.inverse() * target / DVec4::new(metres.powi(3), metres * metres, metres, 1.0))
        .as_vec4()
        .into()
}
