//! `missing`, held to the audit on floors of every kind.

use std::sync::Arc;

use levelwright::caves::{Audit, Floor, Query, Question, Seed, Trouble};
use levelwright_cavesearch::{Catalog, Glossary, Routes};
use proptest::prelude::*;

use crate::invented;

struct Only(Arc<Floor>);

impl Catalog for Only {
    fn floor(&self, _: &str) -> Result<Arc<Floor>, levelwright::Advice> {
        Ok(self.0.clone())
    }

    fn glossary(&self) -> Glossary {
        Glossary::default()
    }
}

fn finds_a_minimum_unmet(audit: &Audit, seed: Seed) -> bool {
    use Trouble::*;
    let mut log = audit.blank();
    audit.worker()(&[seed], &mut log);
    log.reports(&[])[0].findings.iter().any(|finding| {
        let has_no_map = finding.name == "no_start";
        let is_short = [NoExit, MissingTreasure, MissingBud, MissingEnemy].contains(&finding.kind);
        has_no_map
            || finding.name == "no_second_base"
            || (is_short && !finding.detail.starts_with("filler only"))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn something_is_missing_exactly_when_the_audit_says_so(number: u64, first: u32) {
        let mut spec = invented::floor(number);
        spec.rooms = spec.rooms.min(6);
        // With few entries, it is not always some other that is missing.
        spec.enemies.retain(|entry| entry.amount != 0);
        spec.enemies.truncate(3);
        spec.dead_end_objects.truncate(1);
        spec.treasures.truncate(1);
        let floor = || Floor::new(spec.clone()).unwrap().named("a1");
        let query = Query::parse("a1 missing", &Only(Arc::new(floor()))).unwrap();
        let (mut audit, mut matcher) = (Audit::default(), query.matcher());
        audit.add(floor(), Routes::without_terrain(&floor()));
        for seed in (0..4).map(|step| Seed::new(first.wrapping_add(step))) {
            prop_assert_eq!(matcher.matches(seed), finds_a_minimum_unmet(&audit, seed), "{}", seed);
        }
    }
}
