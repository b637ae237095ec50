//! Whether a new file's path is a slip of the pen.

use levelwright_base::edit_distance;

use super::{Kind, Passage, Purpose, Refusal};
use crate::node::{Folder, Node};
use crate::{Source, path};

impl Passage<'_> {
    pub(super) fn wrong_name(&self) -> Option<Refusal> {
        self.misleading_name().or_else(|| match self.new {
            Kind::Product(_) | Kind::Disc { .. } if self.spot.folder.nesting > 0 => {
                Some(Refusal::ForeignMember {
                    new: self.new.clone(),
                    meant: self.likelier_place(),
                })
            }
            // These go wherever the user likes, whatever the folders beside them are called.
            Kind::Product(_) | Kind::Disc { .. } => self.missing_container(),
            _ => self.wrong_place(),
        })
    }

    /// Refuses a name by which every program would take the file for something else.
    pub(super) fn misleading_name(&self) -> Option<Refusal> {
        let path = &self.spot.path;
        let implied = match self.new {
            Kind::Game(_) | Kind::Product(_) if path::is_disc_name(path) => "a disc image".into(),
            Kind::Game(_) | Kind::Product(_) if path::is_archive_name(path) => "an archive".into(),
            Kind::Game(_) | Kind::Product(_) => {
                let named = self.format_by_name(self.after, path);
                Kind::Game(named.filter(|&named| Some(named) != self.new.format())?).to_string()
            }
            _ => return None,
        };
        Some(Refusal::OtherName {
            implied,
            new: self.new.clone(),
            meant: self.likelier_place(),
        })
    }

    fn wrong_place(&self) -> Option<Refusal> {
        let (source, path) = (self.before, &self.spot.path);
        let is_in_game = self.is_among_game_files();
        let home = source.rules.home(source, path);
        let is_at_home = home.iter().any(|home| home.eq_ignore_ascii_case(path));
        if is_at_home && is_in_game {
            return None;
        }
        let is_named_freely = self.purpose == Purpose::Copy && self.spot.folder.nesting == 0;
        if self.spot.missing_from.is_none() && is_named_freely {
            return None;
        }
        let is_games_own = is_in_game && !is_named_freely && self.new.format().is_some();
        let elsewhere = || {
            let meant = source.shown(home.as_deref().filter(|_| !is_at_home)?);
            Some(Refusal::Elsewhere { meant })
        };
        (source.misspelling(path))
            .or_else(elsewhere)
            .or_else(|| self.missing_container())
            .or_else(|| is_games_own.then(|| source.short_path(path))?)
            .or_else(|| is_in_game.then(|| self.missing_game_folder())?)
            .or_else(|| is_in_game.then(|| self.second_of_its_kind())?)
    }

    /// Refuses to make a folder where the user took an archive or a disc to be.
    fn missing_container(&self) -> Option<Refusal> {
        let existing = &self.spot.missing_from.as_ref()?.path;
        let missing = path::below(&self.spot.folder.path, existing)?;
        let mut so_far = existing.clone();
        let missing = path::names(missing).find_map(|name| {
            so_far = path::join(&so_far, name);
            (path::is_archive_name(name) || path::is_disc_name(name))
                .then(|| self.before.shown(&so_far))
        })?;
        let misspelt = self.before.misspelling(&self.spot.path);
        misspelt.or(Some(Refusal::NoSuchFolder { missing }))
    }

    /// Deep in a game, only an archive, packed or not, has a reason to start a folder.
    fn missing_game_folder(&self) -> Option<Refusal> {
        let existing = self.spot.missing_from.as_ref()?;
        let (source, folder) = (self.before, &self.spot.folder.path);
        let is_deep = source
            .rules
            .is_in_game(source, path::parent(&existing.path))
            && !path::name(&existing.path).eq_ignore_ascii_case("files");
        let is_loose = self.new.format().is_some() && path::extension(folder) != "d";
        (is_deep && is_loose && self.purpose == Purpose::Edit).then(|| Refusal::NoSuchFolder {
            missing: source.shown(folder),
        })
    }

    /// Refuses `water.txt` beside the one `waterbox.txt` that the game reads.
    fn second_of_its_kind(&self) -> Option<Refusal> {
        let format = self.new.format()?;
        if self.format_by_name(self.after, &self.spot.path).is_some() {
            return None;
        }
        let mut beside = self.before.list(&self.spot.folder.path).ok()?;
        beside.retain(|file| self.format_by_name(self.before, &file.path) == Some(format));
        let [only] = &beside[..] else { return None };
        Some(Refusal::Elsewhere {
            meant: self.before.shown(&only.path),
        })
    }

    fn format_by_name(&self, source: &Source, path: &str) -> Option<&'static str> {
        let recognised = source.rules.format(source, path, self.new.format())?;
        recognised.by_name.then_some(recognised.format)
    }
}

impl Source {
    /// Refuses `absolute`, which does not exist, if a slight change leads into a game or container.
    pub(crate) fn misspelling(&self, absolute: &str) -> Option<Refusal> {
        let spot = self.spot(absolute).ok()?;
        let folder = spot.nearest_folder();
        let unknown = path::below(&spot.path, &folder.path)?;
        let (missing, rest) = unknown.split_once('/').unwrap_or((unknown, ""));
        let near = self.near_miss(folder, missing, !rest.is_empty())?;
        let is_container = matches!(near, Node::File(_)) && !rest.is_empty();
        let matters =
            folder.nesting > 0 || is_container || self.rules.is_in_game(&self.top(), near.path());
        matters.then(|| Refusal::Misspelt {
            missing: missing.to_owned(),
            meant: self.shown(&path::join(near.path(), rest)),
        })
    }

    /// What `name` is a slip for in `folder`: a file, or something that `holds_files`.
    fn near_miss(&self, folder: &Folder, name: &str, holds_files: bool) -> Option<Node> {
        let fits = |node: &Node| match node {
            Node::Folder(_) => holds_files,
            Node::File(file) => {
                !holds_files || self.open_container(file).is_ok_and(|it| it.is_some())
            }
        };
        let siblings = self.children(folder).ok()?.into_iter();
        let near = siblings.filter_map(|node| {
            let known = path::name(node.path());
            // A mod spells an archive `texts.d`.
            let slip = match path::extension(name) {
                "d" if path::is_archive_name(known) => slip(path::stem(name), path::stem(known)),
                _ => slip(name, known),
            };
            Some((slip?, node))
        });
        let nearest = near.filter(|(_, node)| fits(node));
        nearest.min_by_key(|&(slip, _)| slip).map(|(_, node)| node)
    }
}

/// How many keys went wrong, if `typed` is a slip for `known` and not a name in its own right, as
/// `forest_5` beside `forest_1` and `forest_1b` are.
pub fn slip(typed: &str, known: &str) -> Option<usize> {
    let (typed, known) = (typed.to_lowercase(), known.to_lowercase());
    let suffix = path::stem(&typed).strip_prefix(path::stem(&known));
    let is_suffixed = suffix.is_some_and(|suffix| {
        let is_doubled = path::stem(&known).ends_with(suffix);
        !suffix.is_empty() && suffix != "s" && !is_doubled
    });
    let is_prefixed = typed
        .strip_suffix(&known)
        .is_some_and(|prefix| prefix.len() > 1);
    let distance = edit_distance(&typed, &known);
    let letters_in_stem = path::stem(&known).chars().count();
    let most = (letters_in_stem / 4).clamp(1, 2);
    let is_own_name = words(&typed).eq(words(&known)) || is_suffixed || is_prefixed;
    (!is_own_name && distance <= most && letters_in_stem > 2).then_some(distance)
}

/// The words of a name, without the numbers and single letters that tell a series apart.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let words = name.split(|c: char| !c.is_alphabetic());
    words.filter(|word| word.chars().count() > 1)
}

#[cfg(test)]
mod tests {
    use super::slip;

    #[test]
    fn a_slip_is_told_from_a_name_in_its_own_right() {
        for (typed, known) in [
            ("parm", "parms"),
            ("Parmss", "parms"),
            ("waterbx.txt", "waterbox.txt"),
            ("watrebox.txt", "waterbox.txt"),
            ("routes.txt", "route.txt"),
            ("route.tx", "route.txt"),
            ("text.szs", "texts.szs"),
        ] {
            assert_eq!(slip(typed, known), Some(1), "{typed}");
        }
        for (typed, known) in [
            ("forest_5.txt", "forest_1.txt"),
            ("forest_1b.txt", "forest_1.txt"),
            ("forest_a.txt", "forest_1.txt"),
            ("myforest_1.txt", "forest_1.txt"),
            ("cent3b_tsuchi.txt", "cent3_tsuchi.txt"),
            ("route.bak", "route.txt"),
            ("b.txt", "a.txt"),
            ("layout.txt", "route.txt"),
        ] {
            assert_eq!(slip(typed, known), None, "{typed}");
        }
    }
}
