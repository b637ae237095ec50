//! Patches that have come away from their neighbours.
//!
//! A course does not say which patches are neighbours, and it has free edges on purpose: its rim,
//! ramps, and long edges that meet two short ones. So only edges that bear the marks of having
//! been one are reported.

use glam::Vec3;
use levelwright_base::order::{Order, by_key, distinct};

use levelwright_base::Remedy;

use super::Findings;
use crate::near::{ranked, sort_key};
use crate::pbd::Pbd;

/// Control points this close are the same one, in centimetres. The game's agree only roughly.
const SAME: f32 = 3.0;
/// A narrower crack is not reported.
const GAP: f32 = 15.0;
/// Keeps a heap of identical patches from taking for ever.
const MOST_COMPARED: usize = 128;
/// The control points of each side.
const SIDES: [[usize; 4]; 4] = [
    [0, 1, 2, 3],
    [3, 7, 11, 15],
    [15, 14, 13, 12],
    [12, 8, 4, 0],
];

#[derive(Clone, Copy)]
struct Edge {
    patch: usize,
    /// Which of the patch's control points these are.
    numbers: [usize; 4],
    points: [Vec3; 4],
    /// From the edge into its patch.
    inward: Vec3,
}

/// Two edges that were one, running the same way.
type Tear = [Edge; 2];

fn is_same(a: Vec3, b: Vec3) -> bool {
    a.distance(b) <= SAME
}

impl Edge {
    fn centre(&self) -> Vec3 {
        self.points.iter().sum::<Vec3>() / 4.0
    }

    fn chord(&self) -> Vec3 {
        self.points[3] - self.points[0]
    }

    fn both_ways(self) -> [Self; 2] {
        let ([i, j, k, l], [a, b, c, d]) = (self.numbers, self.points);
        let (numbers, points) = ([l, k, j, i], [d, c, b, a]);
        [
            self,
            Self {
                numbers,
                points,
                ..self
            },
        ]
    }

    /// The control points that the other edge has too, once this one is shifted.
    fn shared(&self, other: &Self, shift: Vec3) -> impl Iterator<Item = Vec3> {
        let pairs = self.points.into_iter().zip(other.points);
        pairs.filter_map(move |(own, other)| is_same(own + shift, other).then_some(own))
    }

    /// The other edge, running this one's way, if it is this one shifted.
    fn twin(&self, other: &Self, shift: Vec3) -> Option<Self> {
        let mut ways = other.both_ways().into_iter();
        ways.find(|other| self.shared(other, shift).count() == 4)
    }

    fn samples(&self) -> [Vec3; 33] {
        let [a, b, c, d] = self.points;
        std::array::from_fn(|step| {
            let (t, s) = (step as f32 / 32.0, 1.0 - step as f32 / 32.0);
            a + (b - a) * (3.0 * s * s * t) + (c - a) * (3.0 * s * t * t) + (d - a) * (t * t * t)
        })
    }

    /// How far this edge strays from the other.
    fn distance_to(&self, other: &Self) -> f32 {
        let line = other.samples();
        let to_line = |point: Vec3| {
            let distances = line.array_windows().map(|&[from, to]| {
                let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-6);
                point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
            });
            distances.fold(f32::MAX, f32::min)
        };
        self.samples().into_iter().map(to_line).fold(0.0, f32::max)
    }
}

/// A short edge that lies along a long one leaves no gap.
fn gap([a, b]: &Tear) -> f32 {
    let (there, back) = (a.distance_to(b), b.distance_to(a));
    if there.min(back) > SAME.max(GAP / 3.0) {
        there.max(back)
    } else {
        0.0
    }
}

/// The pairs of places whose keys are the same, give or take [`SAME`].
fn close_pairs(keys: &mut dyn Iterator<Item = f64>) -> Vec<[usize; 2]> {
    let (keys, mut pairs) = (ranked(keys), Vec::new());
    for (rank, &(key, at)) in keys.iter().enumerate() {
        let later = keys[rank + 1..].iter().take(MOST_COMPARED);
        let close = later.take_while(|other| other.0 - key <= SAME.into());
        pairs.extend(close.map(|other| [at, other.1]));
    }
    pairs
}

fn edges(pbd: &Pbd) -> Vec<Edge> {
    let all = pbd.patches.iter().enumerate().flat_map(|(patch, own)| {
        let grid = own.shape.points().map(Vec3::from);
        let middle = grid.iter().sum::<Vec3>() / 16.0;
        SIDES.map(|numbers| {
            let points = numbers.map(|number| grid[number]);
            Edge {
                patch,
                numbers,
                points,
                inward: middle - points.iter().sum::<Vec3>() / 4.0,
            }
        })
    });
    // A three-sided patch has a side of no length.
    all.filter(|edge| edge.inward.is_finite() && edge.chord().length() > GAP)
        .collect()
}

/// The edges that no other patch has, and for each patch the first one of its connected sheet.
fn join(edges: Vec<Edge>, patches: usize) -> (Vec<Edge>, Vec<usize>) {
    fn root(sheets: &mut [usize], mut patch: usize) -> usize {
        while sheets[patch] != patch {
            sheets[patch] = sheets[sheets[patch]];
            patch = sheets[patch];
        }
        patch
    }
    let (mut is_free, mut sheets) = (vec![true; edges.len()], Vec::from_iter(0..patches));
    let mut centres = edges.iter().map(|edge| sort_key(edge.centre()));
    for [a, b] in close_pairs(&mut centres) {
        if edges[a].twin(&edges[b], Vec3::ZERO).is_some() {
            (is_free[a], is_free[b]) = (false, false);
            let [a, b] = [a, b].map(|edge: usize| root(&mut sheets, edges[edge].patch));
            sheets[a.max(b)] = a.min(b);
        }
    }
    let free = edges.into_iter().zip(is_free);
    let sheets = (0..patches).map(|patch| root(&mut sheets, patch)).collect();
    let free = free.filter_map(|(edge, is_free)| is_free.then_some(edge));
    (free.collect(), sheets)
}

/// Edges that still have two control points in common, where a corner or a handle was moved.
fn pulled_apart(free: &[Edge]) -> Vec<Tear> {
    let mut points = free.iter().flat_map(|edge| edge.points).map(sort_key);
    let pairs = close_pairs(&mut points).into_iter();
    let pairs = distinct(pairs.map(|[a, b]| (a.min(b) / 4, a.max(b) / 4)));
    let tears = pairs.into_iter().filter_map(|(a, b)| {
        let (own, other) = (free[a], free[b]);
        let other = other.both_ways().into_iter().find(|other| {
            let mut shared = own.shared(other, Vec3::ZERO);
            let first = shared.next();
            first.is_some_and(|first| shared.any(|point| !is_same(first, point)))
        })?;
        (own.patch != other.patch).then_some([own, other])
    });
    tears.collect()
}

/// Edges of patches that were moved whole, and would fit a hole or a notch in another sheet.
/// One straight run of edges is not enough, as the two sides of a jump can be alike.
fn moved_whole(free: &[Edge], sheets: &[usize]) -> Vec<Tear> {
    let mut fits = Vec::new();
    let mut lengths = free.iter().map(|edge| edge.chord().length().into());
    for [a, b] in close_pairs(&mut lengths) {
        let (mut own, mut other) = (&free[a], &free[b]);
        if sheets[own.patch] > sheets[other.patch] {
            (own, other) = (other, own);
        }
        let key = (sheets[own.patch], sheets[other.patch]);
        let shift = other.centre() - own.centre();
        if key.0 != key.1
            && own.inward.dot(other.inward) < 0.0
            && let Some(other) = own.twin(other, shift)
        {
            fits.push((key, (shift, [*own, other])));
        }
    }
    let mut tears = Vec::new();
    for (_, fits) in by_key(fits) {
        for [a, b] in close_pairs(&mut fits.iter().map(|fit| sort_key(fit.0))) {
            let ((shift, a), (other, b)) = (fits[a], fits[b]);
            let [first, second] = [a, b].map(|tear| tear[0].inward.normalize_or_zero());
            if is_same(shift, other) && first.dot(second) < 0.5 {
                tears.extend([a, b]);
            }
        }
    }
    let name = |[a, b]: &Tear| (a.patch, a.numbers, b.patch, b.numbers);
    tears.order_by_key(name);
    tears.dedup_by_key(|tear| name(tear));
    tears
}

pub(super) fn check(pbd: &Pbd, found: &mut Findings) {
    let (free, sheets) = join(edges(pbd), pbd.patches.len());
    let mut tears = [pulled_apart(&free), moved_whole(&free, &sheets)].concat();
    tears.retain(|tear| gap(tear) > GAP);
    let mut counts = vec![0; pbd.patches.len()];
    (tears.as_flattened().iter()).for_each(|edge| counts[edge.patch] += 1);
    // Of two patches, the one with more torn edges is the one that was changed.
    let blamed = tears.into_iter().map(|mut tear| {
        tear.order_by_key(|edge| (std::cmp::Reverse(counts[edge.patch]), edge.patch));
        (tear[0].patch, tear)
    });
    for (patch, tears) in by_key(blamed) {
        report(patch, &tears, found);
    }
}

fn report(patch: usize, tears: &[Tear], found: &mut Findings) {
    let others = distinct(tears.iter().map(|[_, other]| other.patch));
    let others = Vec::from_iter(others.iter().map(|other| format!("patches.{other}")));
    let message = format!(
        "it is torn from {} by up to {:.0} cm, so riders can fall through the gap",
        others.join(", "),
        tears.iter().map(gap).fold(0.0, f32::max)
    );
    let mut astray = Vec::new();
    for [own, other] in tears {
        let apart = (0..4).filter(|&at| !is_same(own.points[at], other.points[at]));
        astray.extend(apart.map(|at| (own.numbers[at], other.points[at].to_array())));
    }
    let help = match astray[..] {
        [.., (number, [x, y, z])] if astray.iter().all(|other| other.0 == number) => {
            let field = format!("patches.{patch}.control_points.{number}");
            let value = format!("[{x},{y},{z}]");
            Remedy::Set { field, value }.to("move the neighbours' points with it, or close the gap")
        }
        _ => {
            "give the patches the same four `control_points` along each edge that they share".into()
        }
    };
    found.warning("ssx-torn-patch", format!("patches.{patch}"), message, help);
}
