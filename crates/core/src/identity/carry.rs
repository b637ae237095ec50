//! Carrying ids over from one content of a file to the next.

use super::pairing::{self, Entries, Targets};
use super::{Id, Identities, Links, join};
use crate::Moves;
use crate::json::{Node, Tree};

impl Identities {
    /// The ids in the dump `new`, which another program made of `old`.
    #[must_use]
    pub fn after_outside_change(&self, old: &Tree, new: &Tree, links: Option<Links>) -> Self {
        self.carry(old, new, links, None)
    }

    /// The ids in the dump `new`, which edits made of `old`. `claimed` has
    /// [followed](Self::follow) the edits, and the dumps show what else they brought about.
    #[must_use]
    pub fn after_edits(
        &self,
        old: &Tree,
        new: &Tree,
        links: Option<Links>,
        claimed: &Self,
    ) -> Self {
        self.carry(old, new, links, Some(claimed))
    }

    fn carry(&self, old: &Tree, new: &Tree, links: Option<Links>, claimed: Option<&Self>) -> Self {
        let mut walk = Walk {
            before: self,
            claimed,
            links,
            after: self.clone(),
        };
        walk.value("", Some(old.root()), Some(new.root()), Targets::AsWritten);
        walk.after
    }
}

struct Walk<'a> {
    before: &'a Identities,
    claimed: Option<&'a Identities>,
    links: Option<Links>,
    after: Identities,
}

impl Walk<'_> {
    /// A dump may leave out a list that is empty.
    fn value(&mut self, address: &str, old: Option<Node>, new: Option<Node>, targets: Targets) {
        match (old, new) {
            (Some(old), Some(new)) if old.is_record() && new.is_record() => {
                let added = new.names().filter(|name| old.field(name).is_none());
                for name in old.names().chain(added) {
                    let [old, new] = [old, new].map(|it| Some(it.field(name)?.value));
                    if [old, new].into_iter().flatten().any(has_parts) {
                        self.value(&join(address, name), old, new, targets);
                    }
                }
            }
            _ if [old, new].into_iter().flatten().any(Node::is_list) => {
                self.list(address, &entries_of(old), &entries_of(new), targets);
            }
            _ => {}
        }
    }

    fn list(&mut self, address: &str, old: &[Node], new: &[Node], targets: Targets) {
        let old_ids = self.before.entries(address, old.len());
        let claimed_ids = self.claimed.map(|it| it.entries(address, old.len()));
        // The parts of a position are what their places make them.
        let is_vector = old.len() == new.len() && !old.iter().copied().any(has_parts);
        if is_vector && claimed_ids.as_ref().is_none_or(|ids| *ids == old_ids) {
            return;
        }
        let name = address.rsplit('.').next();
        let key = (self.links.filter(|it| Some(it.list) == name)).map(|it| it.key);
        let old = Entries::new(old, key.map_or(targets, Targets::Ignored));
        let new = Entries::new(new, key.map_or(Targets::AsWritten, Targets::Ignored));
        let moves = match &claimed_ids {
            Some(ids) if ids.len() == new.nodes.len() => {
                pairing::by_claims(&old, &new, &Moves::between(&old_ids, ids))
            }
            _ => pairing::by_content(&old, &new),
        };

        let ids = self.assign(address, &old_ids, claimed_ids, &moves, [&old, &new]);
        let targets = key.map_or(targets, |key| Targets::Followed(key, &moves));
        for (from, to) in moves.pairs() {
            let is_same = key.is_none() && old.digests[from] == new.digests[to];
            // Twins may have been moved, which changes no content.
            if !is_same || self.is_edited_within(address, ids[to]) {
                let (old, new) = (old.nodes[from], new.nodes[to]);
                self.value(&join(address, ids[to]), Some(old), Some(new), targets);
            }
        }
        if ids != old_ids {
            self.after.lists.insert(address.to_owned(), ids);
        }
    }

    /// The id of each entry of the new list.
    fn assign(
        &mut self,
        address: &str,
        old_ids: &[Id],
        claimed_ids: Option<Vec<Id>>,
        moves: &Moves,
        [old, new]: [&Entries; 2],
    ) -> Vec<Id> {
        let is_outside = claimed_ids.is_none();
        let mut added = (claimed_ids.into_iter().flatten()).filter(|id| !old_ids.contains(id));
        let missing = &mut self.after.missing;
        let ids = (new.digests.iter().enumerate()).map(|(at, &digest)| match moves.origin(at) {
            Some(from) => Some(old_ids[from]),
            None if is_outside => missing.remove(&(address.to_owned(), digest)),
            None => added.next(),
        });
        let ids = ids.map(|id| id.unwrap_or_else(Id::unused)).collect();
        for from in moves.gone().filter(|_| is_outside) {
            missing.insert((address.to_owned(), old.digests[from]), old_ids[from]);
        }
        ids
    }

    fn is_edited_within(&self, list: &str, id: Id) -> bool {
        let Some(claimed) = self.claimed else {
            return false;
        };
        let entry = join(list, id) + ".";
        let lists = claimed.lists.range(entry.clone()..);
        let mut lists = lists.take_while(|(address, _)| address.starts_with(&entry));
        lists.any(|(address, ids)| self.before.lists.get(address) != Some(ids))
    }
}

fn has_parts(node: Node) -> bool {
    node.is_list() || node.is_record()
}

fn entries_of(list: Option<Node<'_>>) -> Vec<Node<'_>> {
    let parts = list.filter(|it| it.is_list()).map(Node::parts);
    parts.into_iter().flatten().map(|it| it.value).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::{Action, Edit};

    const LINKS: Option<Links> = Some(Links {
        list: "list",
        key: "to",
    });

    fn spot(x: i32, radius: i32) -> Value {
        json!({ "position": [x, 0, -x], "radius": radius, "angle": 0, "least": 1, "most": 1 })
    }

    /// Where each of some fields of the first list is, once it has become each of the others in turn.
    fn follow(lists: &[Value], fields: &[&str]) -> Vec<Option<String>> {
        let trees = Vec::from_iter(lists.iter().map(|it| Tree::from(&json!({ "list": it }))));
        let first = Identities::default();
        let last = (trees.windows(2)).fold(first.clone(), |ids, pair| {
            ids.after_outside_change(&pair[0], &pair[1], LINKS)
        });
        let moved = |field: &&str| last.field(&first.address(&format!("list.{field}").into()));
        let moved = fields.iter().map(moved);
        moved
            .map(|it| Some(it.ok()?.steps()[1..].join(".")))
            .collect()
    }

    fn places<const N: usize>(expected: [&str; N]) -> [Option<String>; N] {
        expected.map(|it| (it != "gone").then(|| it.to_owned()))
    }

    #[test]
    fn a_changed_record_is_followed_past_one_that_went() {
        let old = json!([spot(1, 5), spot(2, 5), spot(3, 5), spot(4, 5)]);
        let new = json!([spot(4, 5), spot(1, 5), spot(3, 9)]);
        let moved = follow(&[old, new], &["0", "1", "2.position.0", "3"]);
        assert_eq!(moved, places(["1", "gone", "2.position.0", "0"]));
    }

    #[test]
    fn of_twins_that_lose_one_neither_is_guessed_at() {
        let [twin, other] = [spot(1, 5), spot(2, 5)];
        let side_by_side = [json!([twin, twin, other]), json!([twin, other])];
        assert_eq!(
            follow(&side_by_side, &["0", "1", "2"]),
            places(["gone", "gone", "1"])
        );
        let apart = [json!([twin, other, twin]), json!([other, twin])];
        assert_eq!(follow(&apart, &["0", "2"]), places(["gone", "1"]));
        let copied = [json!([twin, other]), json!([twin, other, twin])];
        assert_eq!(follow(&copied, &["0"]), places(["0"]));
    }

    #[test]
    fn renumbered_links_are_the_same_links() {
        let point = |x, links: &[i32]| json!({ "x": x, "links": Vec::from_iter(links.iter().map(|to| json!({ "to": to }))) });
        let old = json!([
            point(0, &[1]),
            point(1, &[0, 2]),
            point(2, &[1, 3]),
            point(3, &[2])
        ]);
        let new = json!([point(1, &[1]), point(2, &[0, 2]), point(3, &[1])]);
        let moved = follow(&[old, new], &["1.links.0", "1.links.1", "2.links.1"]);
        assert_eq!(moved, places(["gone", "0.links.0", "1.links.1"]));
    }

    #[test]
    fn a_record_that_is_cut_and_later_pasted_is_itself_again() {
        let [a, b] = [spot(1, 5), spot(2, 5)];
        let lists = [json!([a, b]), json!([]), json!([b, a])];
        assert_eq!(follow(&lists, &["0", "1"]), places(["1", "0"]));
    }

    #[test]
    fn a_copy_keeps_its_id_where_the_format_puts_it() {
        let [a, end] = [spot(1, 5), spot(2, 5)];
        let [old, new] = [json!([a, end]), json!([a, a, end])];
        let [old, new] = [old, new].map(|it| Tree::from(&json!({ "list": it })));
        let (before, id) = (Identities::default(), Id::unused());
        let mut claimed = before.clone();
        claimed.follow(&Edit::new("list.0", Action::Copy), 2, || id);
        let after = before.after_edits(&old, &new, None, &claimed);
        assert_eq!(after.field(&after.find(id).unwrap()), Ok("list.1".into()));
        assert_eq!(after.field(&"list.id:1".into()), Ok("list.2".into()));
    }
}
