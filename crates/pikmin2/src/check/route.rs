//! A route's waypoints and links.

use levelwright_core::File;

use super::{Report, doors, error, warning};
use crate::files::route::Route;
use crate::text::Token;

/// Each waypoint has room for this many links out, and as many one-way links in.
pub(crate) const MAX_LINKS: usize = 8;

/// The game passes over a link to this.
const NO_WAYPOINT: i16 = -1;

pub(crate) fn route(route: &Route, file: File<'_>, report: &mut Report) {
    let count = route.waypoints.len();
    if count == 0 && report.is_in_step() {
        report.add(
            error(
                "no-waypoints",
                route.text.span("waypoints"),
                "the route has no waypoints, so the game crashes on joining its doors or on the first thing carried",
            )
            .help("give it a waypoint in each door, and link them"),
        );
    }
    if count > 0 && report.is_in_step() {
        doors::in_route(route, file, report);
    }
    let mut one_way_links_in = vec![0; count];
    for (index, waypoint) in route.waypoints.iter().enumerate() {
        if waypoint.links.len() > MAX_LINKS {
            let message = format!(
                "a waypoint has room for {MAX_LINKS} links; {} overwrite the game's memory",
                waypoint.links.len()
            );
            report.add(
                error("too-many-links", waypoint.text.span("links"), message)
                    .help("add a waypoint to share them"),
            );
        }
        for link in waypoint.links.iter().filter(|link| link.to != NO_WAYPOINT) {
            match usize::try_from(link.to)
                .ok()
                .and_then(|to| Some((to, route.waypoints.get(to)?)))
            {
                Some((to, target)) => {
                    let mut links_back = target.links.iter().take(MAX_LINKS * 2);
                    one_way_links_in[to] +=
                        usize::from(links_back.all(|back| usize::try_from(back.to) != Ok(index)));
                }
                None => {
                    let message = format!(
                        "there is no waypoint {}, so the game follows a wild pointer",
                        link.to
                    );
                    report.add(
                        error("missing-waypoint", link.text.span("to"), message)
                            .help(format!("link to one from 0 to {}", count - 1)),
                    );
                }
            }
        }
    }
    for (waypoint, links) in route
        .waypoints
        .iter()
        .zip(one_way_links_in)
        .filter(|&(_, links)| links > MAX_LINKS)
    {
        let message =
            format!("{links} one-way links lead to this waypoint; the game halts past {MAX_LINKS}");
        report.add(
            error("too-many-links", waypoint.text.span("index"), message)
                .help("send some of them to another waypoint"),
        );
    }
    let stated = route
        .waypoints
        .iter()
        .map(|waypoint| waypoint.text.span("index"));
    let is_misnumbered = |(index, span): &(i32, _)| i32::read(report.text_at(span)) != Some(*index);
    if let Some((index, span)) = (0..).zip(stated).find(is_misnumbered) {
        let message = format!(
            "the game numbers waypoints by their order, so links and doors know this one as {index}"
        );
        report.add(
            warning("waypoint-index", span, message).help("number the waypoints from 0, in order"),
        );
    }
}
