//! `gated`, which is mostly answered without a route, held to the routes themselves.

use std::sync::Arc;

use levelwright::caves::{Carriers, Caves, Floor, LoadOptions, Mode, Queries, Query, Seed};
use levelwright_cavegen::{Category, Generator};
use levelwright_cavesearch::{Catalog, Routes};

use crate::routes::invented_land;
use crate::shortcuts::Pair;
use crate::{played_floors, retail_caves};

/// Returns how many layouts had each answer: gated, not gated, and neither.
fn assert_gated_as_routed(name: &str, catalog: &dyn Catalog, seeds: u32) -> [usize; 3] {
    let floor = catalog.floor(name).unwrap();
    let (routes, mut generator) = (catalog.routes(&floor), Generator::new(&floor));
    let mut counts = [0; 3];
    for (word, category) in [("hole", Category::Hole), ("geyser", Category::Geyser)] {
        let queries = ["gated", "not gated"].map(|it| format!("{name} {word} {it}"));
        let Ok(queries) = queries
            .iter()
            .map(|it| Query::parse(it, catalog))
            .collect::<Result<Vec<_>, _>>()
        else {
            continue;
        };
        let mut matchers = Vec::from_iter(queries.iter().map(Query::matcher));
        for seed in (0..seeds).map(|it| Seed::new(it.wrapping_mul(0x9E37_79B9))) {
            let layout = generator.generate(seed);
            let exit = layout.objects.iter().position(|it| it.category == category);
            let is_gated = exit
                .and_then(|it| routes.carry(&layout, it))
                .map(|it| it.gated);
            let answers = [0, 1].map(|it| matchers[it].matches(seed));
            let expected = [Some(true), Some(false)].map(|it| is_gated == it);
            assert_eq!(answers, expected, "{} {seed}", queries[0]);
            counts[is_gated.map_or(2, |it| usize::from(!it))] += 1;
        }
    }
    counts
}

fn assert_gated_as_routed_in(caves: &Caves, seeds: u32) {
    let queries = Queries::new(caves, LoadOptions::default());
    let floors = played_floors(caves).into_iter();
    let counts = Vec::from_iter(floors.map(|it| assert_gated_as_routed(&it, &queries, seeds)));
    assert!(counts.iter().any(|&[gated, open, _]| gated > 0 && open > 0));
}

#[test]
fn the_demos_exits_are_gated_as_their_routes_are() {
    assert_gated_as_routed_in(&levelwright::Project::demo().unwrap().caves().unwrap(), 300);
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_real_games_exits_are_gated_as_their_routes_are() {
    assert_gated_as_routed_in(&retail_caves(), 400);
}

#[test]
fn invented_exits_are_gated_as_their_routes_are() {
    let mut counts = [0; 3];
    for number in 0..300 {
        let (floor, terrain) = invented_land("a1", number);
        let mut spec = floor.spec().clone();
        // Preset maps and battles always have their routes sought.
        (spec.presets, spec.mode) = (None, [Mode::Story, Mode::Challenge][number as usize % 2]);
        let floor = Floor::new(spec).unwrap().named("a1");
        let carriers = Carriers {
            swim: number.is_multiple_of(5),
            gates_down: false,
        };
        let routes = Routes::new(&floor, terrain, carriers, |_| 20.0);
        let land = (Arc::new(floor), Arc::new(routes));
        let found = assert_gated_as_routed("a1", &Pair::new([land.clone(), land]), 30);
        counts = [0, 1, 2].map(|it| counts[it] + found[it]);
    }
    assert!(counts.iter().all(|&it| it > 500), "{counts:?}");
}
