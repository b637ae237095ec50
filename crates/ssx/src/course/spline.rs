//! A spline as one run of Bezier points.

use glam::Vec3;
use levelwright_base::order::Order;
use serde::{Deserialize, Serialize};

use super::pose::check_points;
use crate::bounds::{Bounds, same};
use crate::bytes::{pick, word};
use crate::error::{Error, Result, each};
use crate::pbd::{NONE, Segment, Spline, spline_chains};

/// Ends closer than this, in centimetres, are one point.
const TOUCHING: f32 = 0.1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SplineForm {
    pub index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The start, and then two handles and an end for each segment.
    pub points: Vec<[f32; 3]>,
    /// Stored in the `.ssf`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<u32>,
    #[serde(default)]
    pub unknown_18: u32,
    #[serde(default = "super::no_index")]
    pub unknown_24: i32,
    pub derived: Option<Extent>,
}

/// A spline's box and segments as they were read.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Extent {
    pub bounds: Bounds,
    pub first_segment: i32,
    pub segment_count: u32,
}

pub(crate) fn points_of(chain: &[usize], segments: &[Segment]) -> Vec<[f32; 3]> {
    let starts = chain
        .iter()
        .flat_map(|&index| segments[index].points().into_iter().take(3));
    starts
        .chain(chain.last().map(|&last| segments[last].points()[3]))
        .collect()
}

pub(super) fn forms(splines: &[Spline], segments: &[Segment]) -> Vec<SplineForm> {
    let form = |(index, (spline, chain)): (usize, (&Spline, Vec<usize>))| {
        let Spline {
            bounds,
            unknown_18,
            segment_count,
            first_segment,
            unknown_24,
        } = *spline;
        let derived = Some(Extent {
            bounds,
            first_segment,
            segment_count,
        });
        SplineForm {
            index: Some(index),
            name: None,
            points: points_of(&chain, segments),
            style: None,
            unknown_18,
            unknown_24,
            derived,
        }
    };
    splines
        .iter()
        .zip(spline_chains(splines, segments))
        .enumerate()
        .map(form)
        .collect()
}

/// The splines and the table of segments. New segments go at its end, so that no other moves.
pub(super) fn records(
    forms: &[SplineForm],
    segments: &[Segment],
) -> Result<(Vec<Spline>, Vec<Segment>)> {
    let stored = |form: &SplineForm| {
        let empty = Extent {
            bounds: Bounds::default(),
            first_segment: NONE,
            segment_count: 0,
        };
        let Extent {
            bounds,
            first_segment,
            segment_count,
        } = form.derived.unwrap_or(empty);
        Spline {
            bounds,
            unknown_18: form.unknown_18,
            segment_count,
            first_segment,
            unknown_24: form.unknown_24,
        }
    };
    let mut splines: Vec<Spline> = forms.iter().map(stored).collect();
    let chains = spline_chains(&splines, segments);
    let mut table = Table {
        segments: segments.to_vec(),
        dropped: Vec::new(),
        strays: strays(&chains, segments),
    };
    each(
        "splines",
        splines.iter_mut().zip(forms).zip(chains).enumerate(),
        |(index, ((spline, form), chain))| {
            let old = points_of(&chain, segments);
            if form.derived.is_some() && same(old.as_flattened(), form.points.as_flattened()) {
                return Ok(());
            }
            table.reshape(index, spline, chain, &old, &form.points)
        },
    )?;
    let segments = table.close_gaps(&mut splines);
    Ok((splines, segments))
}

/// For each spline, the segments that name it but that its links do not reach.
fn strays(chains: &[Vec<usize>], segments: &[Segment]) -> Vec<Vec<usize>> {
    let mut is_linked = vec![false; segments.len()];
    chains
        .iter()
        .flatten()
        .for_each(|&index| is_linked[index] = true);
    let mut strays = vec![Vec::new(); chains.len()];
    for (index, segment) in segments
        .iter()
        .enumerate()
        .filter(|&(index, _)| !is_linked[index])
    {
        strays
            .get_mut(segment.spline as usize)
            .into_iter()
            .for_each(|own| own.push(index));
    }
    strays
}

struct Table {
    segments: Vec<Segment>,
    strays: Vec<Vec<usize>>,
    dropped: Vec<usize>,
}

impl Table {
    fn reshape(
        &mut self,
        owner: usize,
        spline: &mut Spline,
        mut chain: Vec<usize>,
        old: &[[f32; 3]],
        points: &[[f32; 3]],
    ) -> Result<()> {
        if points.len() < 4 || points.len() % 3 != 1 {
            return Err(Error::refused(format!(
                "a spline has a start, and two handles and an end for each segment (4, 7, 10 or more points), not {}",
                points.len()
            )));
        }
        check_points(points)?;
        let count = points.len() / 3;
        let was_loop = chain
            .last()
            .is_some_and(|&last| self.segments[last].next == spline.first_segment);
        let is_loop =
            was_loop && Vec3::from(points[0]).distance(points[3 * count].into()) < TOUCHING;
        chain.append(&mut self.strays[owner]);
        self.dropped.extend(chain.drain(count.min(chain.len())..));
        chain.extend((chain.len()..count).map(|_| self.add()));

        let link = |at: Option<usize>, wrapped: usize| {
            at.and_then(|at| chain.get(at))
                .or(is_loop.then(|| &chain[wrapped]))
        };
        let mut total = 0.0f32;
        for (at, &index) in chain.iter().enumerate() {
            let (segment, span) = (&mut self.segments[index], 3 * at..3 * at + 4);
            if old.get(span.clone()) != Some(&points[span]) {
                segment.set_points([0, 1, 2, 3].map(|point| points[3 * at + point]));
            }
            if !segment.distance_to_t.iter().all(|term| term.is_finite()) {
                return Err(Error::refused(format!(
                    "segment {at} has no length, and the game divides by it"
                )));
            }
            segment.previous =
                link(at.checked_sub(1), count - 1).map_or(NONE, |&index| index as i32);
            segment.next = link(Some(at + 1), 0).map_or(NONE, |&index| index as i32);
            segment.spline = owner as i32;
            // A total that is right but for rounding keeps its bits.
            if !(0.0..=total * 1e-6).contains(&(segment.start_distance - total).abs()) {
                segment.start_distance = total;
            }
            total = segment.start_distance + segment.length;
        }
        spline.bounds = chain
            .iter()
            .map(|&index| self.segments[index].bounds)
            .reduce(Bounds::union)
            .unwrap_or_default();
        (spline.first_segment, spline.segment_count) = (chain[0] as i32, word(count));
        Ok(())
    }

    fn add(&mut self) -> usize {
        self.segments.push(Segment {
            leftover: Segment::USUAL_LEFTOVER,
            ..Segment::default()
        });
        self.segments.len() - 1
    }

    /// Takes out the dropped segments and renumbers the links to those after them.
    fn close_gaps(mut self, splines: &mut [Spline]) -> Vec<Segment> {
        self.dropped.order_by(Ord::cmp);
        let renumbered: Vec<Option<i32>> = (0..self.segments.len())
            .map(|index| {
                self.dropped
                    .binary_search(&index)
                    .err()
                    .map(|before| (index - before) as i32)
            })
            .collect();
        let renumber = |link: &mut i32| {
            *link = pick(&renumbered, *link).map_or(*link, |new| new.unwrap_or(NONE))
        };
        splines
            .iter_mut()
            .for_each(|spline| renumber(&mut spline.first_segment));
        for segment in &mut self.segments {
            renumber(&mut segment.previous);
            renumber(&mut segment.next);
        }
        self.segments
            .into_iter()
            .zip(&renumbered)
            .filter_map(|(segment, new)| new.map(|_| segment))
            .collect()
    }
}
