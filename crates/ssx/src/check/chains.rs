//! The links between segments, and between instances.

use glam::Vec3;

use super::{Findings, recompute};
use crate::bytes::pick;
use crate::pbd::{NONE, Pbd, Segment, Spline, spline_chains};

pub(super) fn check(pbd: &Pbd, found: &mut Findings) {
    let chains = spline_chains(&pbd.splines, &pbd.segments);
    for (at, (spline, chain)) in pbd.splines.iter().zip(&chains).enumerate() {
        if let Some(fault) = broken_link(at, spline, chain, &pbd.segments) {
            found.error(
                "ssx-broken-chain",
                format!("splines.{at}"),
                fault,
                recompute("splines", at),
            );
        } else if let Some(fault) = stale_length(chain, &pbd.segments) {
            found.warning(
                "ssx-stale-length",
                format!("splines.{at}"),
                fault,
                recompute("splines", at),
            );
        }
    }
    for (at, segment) in pbd.segments.iter().enumerate() {
        found.index(segment.spline, "spline", pbd.splines.len(), || {
            format!("segments.{at}.spline")
        });
    }
    instance_links(pbd, found);
}

fn broken_link(
    at: usize,
    spline: &Spline,
    chain: &[usize],
    segments: &[Segment],
) -> Option<String> {
    if chain.len() != spline.segment_count as usize {
        let stop = chain
            .last()
            .map_or(spline.first_segment, |&last| segments[last].next);
        return Some(format!(
            "it counts {} segments, but after {} its links lead to {stop}",
            spline.segment_count,
            chain.len()
        ));
    }
    let (first, last) = (*chain.first()?, *chain.last()?);
    if ![NONE, first as i32].contains(&segments[last].next) {
        return Some(format!(
            "its last segment, {last}, leads on to {}",
            segments[last].next
        ));
    }
    if ![NONE, last as i32].contains(&segments[first].previous) {
        return Some(format!(
            "its first segment, {first}, leads back to {}",
            segments[first].previous
        ));
    }
    if let Some([before, after]) = chain
        .array_windows()
        .find(|&&[before, after]| segments[after].previous != before as i32)
    {
        return Some(format!(
            "segment {after} follows {before}, but leads back to {}",
            segments[*after].previous
        ));
    }
    let stranger = chain
        .iter()
        .find(|&&index| segments[index].spline != at as i32)?;
    Some(format!(
        "its segment {stranger} says that it belongs to spline {}",
        segments[*stranger].spline
    ))
}

/// Any length from the curve's to that of its control points passes, as SSX-Library stores the latter.
fn stale_length(chain: &[usize], segments: &[Segment]) -> Option<String> {
    let length_of = |points: &[Vec3]| {
        points
            .array_windows()
            .map(|[a, b]| a.distance(*b))
            .sum::<f32>()
    };
    let mut total = 0.0;
    for &index in chain {
        let segment = &segments[index];
        let curve = length_of(&segment.samples(16).collect::<Vec<_>>());
        let polygon = length_of(&segment.points().map(Vec3::from));
        if !(curve * 0.98 - 1.0..=polygon * 1.02 + 1.0).contains(&segment.length) {
            return Some(format!(
                "segment {index} is {curve:.0} cm long but says {}, so riders move along it at the wrong speed",
                segment.length
            ));
        }
        if !(total * 0.999 - 1.0..=total * 1.001 + 1.0).contains(&segment.start_distance) {
            return Some(format!(
                "segment {index} starts {total:.0} cm along the rail but says {}",
                segment.start_distance
            ));
        }
        total += segment.length;
    }
    None
}

fn instance_links(pbd: &Pbd, found: &mut Findings) {
    let all = &pbd.instances;
    for (at, instance) in all.iter().enumerate() {
        let next = (
            instance.next,
            "next",
            pick(all, instance.next).map(|next| next.previous),
        );
        let previous = (
            instance.previous,
            "previous",
            pick(all, instance.previous).map(|previous| previous.next),
        );
        for (link, name, back) in [next, previous] {
            let field = || format!("instances.{at}.{name}");
            found.optional_index(link, "instance", all.len(), field);
            if let Some(back) = back.filter(|&back| back != at as i32) {
                let message = format!("it links to instance {link}, which links back to {back}");
                found.error(
                    "ssx-broken-chain",
                    field(),
                    message,
                    "make the two agree, or set both to -1",
                );
            }
        }
    }
}
