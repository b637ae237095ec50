use fearless_simd::{Level, dispatch};

use super::*;

fn order<S: Simd>(simd: S, queue: &mut Queue, len: usize) -> Vec<usize> {
    (0..len).map(|lane| queue.depth(simd, lane)).collect()
}

/// Takes a queue through every operation, and returns all that it showed.
fn exercise<S: Simd>(simd: S, order_at_first: &Order, len: usize, mut rng: Rng) -> Vec<usize> {
    let (mut queue, mut seen) = (Queue::new(), Vec::new());
    let flags = Lanes::new((0..len).map(|lane| (lane % 3) as u8), 0xFF);
    let draws = Lanes::new((0..len).map(|lane| 64 - (lane % 7) as u8), 0);
    // From four keys to six, so that shuffles are both looked up and worked out.
    let unit_keys = (0..len / 4).map(|unit| (unit % 5) as u8);
    let groups = Groups::new(unit_keys.collect(), 4 + len / 4 % 3);
    queue.reset(order_at_first);
    for round in 0..4 {
        queue.back_shuffle(&mut rng);
        queue.back_shuffle(&mut rng);
        let mut search = Search {
            flags: &flags,
            forbidden: 3,
            draws: &draws,
            behind: len,
        };
        while let Some(found) = queue.find(simd, search) {
            seen.extend([
                found.lane.into(),
                found.depth.into(),
                found.draws_ahead as usize,
            ]);
            search.behind = found.depth.into();
        }
        seen.push(queue.first_after_swaps(simd, &[0, 2, 3], len - 4, rng));
        let ranking = [Ranking::Ascending, Ranking::Descending]
            .get(round)
            .copied();
        queue.regroup(simd, &groups, ranking.unwrap_or(Ranking::Shuffled(rng)));
        seen.extend(order(simd, &mut queue, len));
        queue.demote_four(simd, &[0, 1, 2, 3, len - 2, len - 1], &mut rng);
        queue.demote_four(simd, &[4, 5, 6, 7], &mut rng);
        seen.extend(order(simd, &mut queue, len));
    }
    seen
}

#[test]
fn packed_queues_act_as_lists_do_with_this_processors_vectors_and_with_portable_ones() {
    for len in (8..=124).step_by(4) {
        let lanes: Vec<usize> = (0..len).map(|lane| (lane * 127 + 5) % len).collect();
        let list = Order {
            long: Some(Box::new(Long::Listed(Listed::new(&lanes)))),
            ..Order::new(&lanes)
        };
        for (seed, level) in (0..6).zip([Level::new(), Level::baseline()].into_iter().cycle()) {
            let run = |order: &Order| dispatch!(level, simd => exercise(simd, order, len, Rng(seed * 7919)));
            assert_eq!(
                run(&Order::new(&lanes)),
                run(&list),
                "{len} lanes, {level:?}"
            );
        }
    }
}
