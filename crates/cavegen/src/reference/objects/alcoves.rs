//! What stands in alcoves and what falls into them, from the CapInfo list: `RandCapEnemyUnit`.

use super::Site;
use super::amounts::{Amount, filler, first_owed};
use crate::layout::Object;
use crate::placement::Category;
use crate::reference::Cave;
use crate::spec::{EnemyEntry, SpawnType};

const CANDYPOP_BUDS: [&str; 7] = [
    "Pom",
    "BluePom",
    "RedPom",
    "YellowPom",
    "BlackPom",
    "WhitePom",
    "RandPom",
];

fn is_bud(entry: &EnemyEntry) -> bool {
    (CANDYPOP_BUDS.iter()).any(|bud| bud.eq_ignore_ascii_case(&entry.name))
}

impl Cave<'_> {
    /// `setCapEnemySlot`: the list is split in two, and each half visits every alcove. A Bud is on the
    /// ground list even if it falls.
    pub(in crate::reference) fn fill_alcoves(&mut self) {
        let (mut ground, mut falling) = (Vec::new(), Vec::new());
        for (index, entry) in self.spec.dead_end_objects.iter().enumerate() {
            let is_ground = entry.fall == 0 || is_bud(entry);
            let list = if is_ground { &mut ground } else { &mut falling };
            list.push(Amount {
                entry: index,
                packed: entry.amount,
            });
        }
        // Any exit or treasure keeps the ground list out. Things do fall on treasures, but not on Buds.
        self.visit_alcoves(Category::GroundDeadEnd, &ground, |_, _| true);
        self.visit_alcoves(Category::FallingDeadEnd, &falling, |cave, object| {
            matches!(object.category, Category::Hole | Category::Geyser)
                || cave.occupant(object).is_some_and(is_bud)
        });
    }

    /// `setCapCommonEnemySlot`. Past the minimums each alcove costs a draw, even if the list is empty.
    fn visit_alcoves(
        &mut self,
        category: Category,
        list: &[Amount],
        is_in_the_way: impl Fn(&Self, &Object) -> bool,
    ) {
        let mut placed = 0;
        for alcove in self.units_where(|unit| unit.is_alcove()) {
            let site = Site::centre(alcove);
            if self.objects_at(site).any(|it| is_in_the_way(self, it)) {
                continue;
            }
            let choice = first_owed(list, placed).or_else(|| self.random.roll(&filler(list)));
            let Some(choice) = choice else { continue };
            // Here type 0 means a pair, unless just one of the minimum is left.
            let spawn_type = self.spec.dead_end_objects[choice.entry].spawn_type;
            let is_pair = spawn_type == SpawnType::Easy as i32 && choice.owed != Some(1);
            for _ in 0..if is_pair { 2 } else { 1 } {
                self.put(category, choice.entry, site);
                placed += 1;
            }
        }
    }

    /// An object's CapInfo entry, if it takes up its alcove. The game overlooks one that has the type
    /// of a seam enemy or of a plant.
    pub(super) fn occupant(&self, object: &Object) -> Option<&EnemyEntry> {
        let (Category::GroundDeadEnd | Category::FallingDeadEnd) = object.category else {
            return None;
        };
        let entry = &self.spec.dead_end_objects[object.entry];
        let overlooked = [SpawnType::Seam as i32, SpawnType::Plant as i32];
        (!overlooked.contains(&entry.spawn_type)).then_some(entry)
    }
}
