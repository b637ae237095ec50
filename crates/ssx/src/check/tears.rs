//! Patches that have come away from their neighbours.
//!
//! A course does not say which patches are neighbours, and it has free edges on purpose: its rim,
//! ramps, and long edges that meet two short ones. So only edges that bear the marks of having
//! been one are reported.

use std::collections::BTreeMap;

use glam::Vec3;

use levelwright_base::Remedy;

use super::Findings;
use crate::near::sort_key;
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
        let mut reversed = self;
        reversed.numbers.reverse();
        reversed.points.reverse();
        [self, reversed]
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

/// The pairs of items whose keys are within `slack`.
fn close_pairs<T: Copy>(items: impl Iterator<Item = (f64, T)>, slack: f32) -> Vec<[T; 2]> {
    let slack = f64::from(slack);
    let mut items = Vec::from_iter(items);
    items.sort_by(|a, b| a.0.total_cmp(&b.0));
    let pairs = items.iter().enumerate().flat_map(|(at, &(key, item))| {
        let later = items[at + 1..].iter().take(MOST_COMPARED);
        (later.take_while(move |other| other.0 - key <= slack)).map(move |other| [item, other.1])
    });
    pairs.collect()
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
    let centres = edges.iter().map(|edge| sort_key(edge.centre()));
    for [a, b] in close_pairs(centres.zip(0..), SAME) {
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
    let points = (free.iter().enumerate())
        .flat_map(|(at, edge)| edge.points.map(|point| (sort_key(point), at)));
    let mut pairs = close_pairs(points, SAME);
    pairs.iter_mut().for_each(|pair| pair.sort_unstable());
    pairs.sort_unstable();
    pairs.dedup();
    let tears = pairs.into_iter().filter_map(|[a, b]| {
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
    let mut fits: BTreeMap<[usize; 2], Vec<(Vec3, Tear)>> = BTreeMap::new();
    let lengths = free.iter().map(|edge| edge.chord().length().into());
    for mut pair in close_pairs(lengths.zip(free), SAME) {
        pair.sort_by_key(|edge| sheets[edge.patch]);
        let ([own, other], key) = (pair, pair.map(|edge| sheets[edge.patch]));
        let shift = other.centre() - own.centre();
        if key[0] != key[1]
            && own.inward.dot(other.inward) < 0.0
            && let Some(other) = own.twin(other, shift)
        {
            fits.entry(key).or_default().push((shift, [*own, other]));
        }
    }
    let mut tears = BTreeMap::new();
    for fits in fits.values() {
        for [(shift, a), (other, b)] in
            close_pairs(fits.iter().map(|fit| (sort_key(fit.0), fit)), SAME)
        {
            let [first, second] = [a, b].map(|tear| tear[0].inward.normalize_or_zero());
            if is_same(*shift, *other) && first.dot(second) < 0.5 {
                tears.extend(
                    [*a, *b].map(|tear| (tear.map(|edge| (edge.patch, edge.numbers)), tear)),
                );
            }
        }
    }
    tears.into_values().collect()
}

pub(super) fn check(pbd: &Pbd, found: &mut Findings) {
    let (free, sheets) = join(edges(pbd), pbd.patches.len());
    let mut tears = [pulled_apart(&free), moved_whole(&free, &sheets)].concat();
    tears.retain(|tear| gap(tear) > GAP);
    let mut counts = vec![0; pbd.patches.len()];
    (tears.as_flattened().iter()).for_each(|edge| counts[edge.patch] += 1);
    // Of two patches, the one with more torn edges is the one that was changed.
    let mut by_patch: BTreeMap<usize, Vec<Tear>> = BTreeMap::new();
    for mut tear in tears {
        tear.sort_by_key(|edge| (std::cmp::Reverse(counts[edge.patch]), edge.patch));
        by_patch.entry(tear[0].patch).or_default().push(tear);
    }
    for (patch, tears) in by_patch {
        report(patch, &tears, found);
    }
}

fn report(patch: usize, tears: &[Tear], found: &mut Findings) {
    let mut others = Vec::from_iter(tears.iter().map(|[_, other]| other.patch));
    others.sort_unstable();
    others.dedup();
    let others = Vec::from_iter(others.iter().map(|other| format!("patches.{other}")));
    let message = format!(
        "it is torn from {} by up to {:.0} cm, so riders can fall through the gap",
        others.join(", "),
        tears.iter().map(gap).fold(0.0, f32::max)
    );
    let mut astray = BTreeMap::new();
    for [own, other] in tears {
        let apart = (0..4).filter(|&at| !is_same(own.points[at], other.points[at]));
        astray.extend(apart.map(|at| (own.numbers[at], other.points[at].to_array())));
    }
    let help = match Vec::from_iter(astray)[..] {
        [(number, [x, y, z])] => {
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
