//! What the user opened, and the game around it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use levelwright_core::{AnyFormat, File, Result};
use levelwright_vfs::{Changes, Consent, Source, path};

use crate::gate::GameRules;
use crate::{Game, games};

/// A disc image, folder, archive or loose file, with the game that it belongs to.
///
/// Its [source](Self::source) is the game's root wherever one lies at or above the opened path, so
/// that a single file is read and checked with the rest of its game at hand. Its
/// [scope](Self::scope) is the part that was asked for. Cheap to clone and to share among threads.
#[derive(Debug, Clone)]
pub struct Project {
    source: Source,
    scope: String,
    /// The format of the scope, where the user named one.
    format: Option<&'static AnyFormat>,
    pub(crate) option_files: BTreeMap<String, PathBuf>,
    rules: GameRules,
    checks_unplayed: bool,
}

impl Project {
    /// A path that begins with this leads into the built-in demo.
    pub const DEMO: &str = "demo:";

    /// The built-in demo: original files for every game, held in memory.
    pub fn demo() -> Result<Self> {
        let files = levelwright_demo::files().map(|file| (file.path, file.content));
        let source = Source::from_blobs(files).with_prefix(Self::DEMO);
        Ok(Self::from_source(source).with_rules(GameRules {
            is_demo: true,
            ..GameRules::default()
        }))
    }

    /// Whether it is the [demo](Self::demo), or a part of it.
    pub fn is_demo(&self) -> bool {
        self.rules.is_demo
    }

    /// A disc image and the demo are never changed in place.
    pub(crate) fn is_read_only(&self) -> bool {
        self.is_demo() || self.source.is_disc()
    }

    /// All of a source that is already open.
    pub fn from_source(source: Source) -> Self {
        let source = source.with_formats(games::containers());
        Self::around(source.with_rules(GameRules::default()), String::new())
    }

    /// Like [`Self::open`], for a path among files that are not the computer's, such as those of
    /// [`Source::from_blobs`]. It goes into a disc image that the path reaches.
    pub fn open_in(files: Source, path: &str) -> Result<Self> {
        let files = files.with_formats(games::containers());
        let (source, inside) = files.around(&files.path_from_top(path))?;
        Ok(Self::around(
            source.with_rules(GameRules::default()),
            inside,
        ))
    }

    pub(crate) fn around(source: Source, scope: String) -> Self {
        let (source, scope) = find_root(&source, &scope).unwrap_or((source, scope));
        Self {
            source,
            scope,
            format: None,
            option_files: BTreeMap::new(),
            rules: GameRules::default(),
            checks_unplayed: false,
        }
    }

    /// Lays the folder that `edits` is over the game: reads look there first, and writes go there.
    /// With a source [in memory](Source::from_memory), a disc is edited without a file system.
    pub fn with_mod_in(self, edits: &Source) -> Result<Self> {
        self.map_source(|source| source.with_mod_in(edits))
    }

    pub(crate) fn map_source(
        mut self,
        change: impl FnOnce(Source) -> levelwright_vfs::Result<Source>,
    ) -> Result<Self> {
        self.source = change(self.source)?;
        Ok(self)
    }

    /// Lets writes through that would else be [refused](crate::vfs::Refusal).
    #[must_use]
    pub fn with_consent(mut self, consent: Consent) -> Self {
        self.source = self.source.with_consent(consent);
        self
    }

    /// Reads the opened file as one of [`format_names`](crate::format_names), whatever it looks like.
    pub fn with_format(mut self, name: &str) -> Result<Self> {
        self.format = Some(games::format_named(name)?);
        Ok(self)
    }

    /// Takes the game for a romhack that has patched out the limits of Pikmin 2's loops and arrays,
    /// in checks, edits and levels.
    #[must_use]
    pub fn with_lifted_limits(self, lift_limits: bool) -> Self {
        let rules = GameRules {
            lift_limits,
            ..self.rules
        };
        self.with_rules(rules)
    }

    fn with_rules(mut self, rules: GameRules) -> Self {
        self.source = self.source.with_rules(rules);
        self.rules = rules;
        self
    }

    /// See [`Self::with_lifted_limits`].
    pub fn lifts_limits(&self) -> bool {
        self.rules.lift_limits
    }

    /// Has a check of a folder take in the files that the game never loads.
    #[must_use]
    pub fn with_unplayed(mut self, checks_unplayed: bool) -> Self {
        self.checks_unplayed = checks_unplayed;
        self
    }

    pub(crate) fn checks_unplayed(&self) -> bool {
        self.checks_unplayed
    }

    /// The file at `path` within the source, as formats are given it.
    pub(crate) fn place<'a>(&'a self, path: &'a str) -> File<'a> {
        File::new(&self.source, path).with_lifted_limits(self.rules.lift_limits)
    }

    /// The project as it would be after `changes`, with nothing written.
    pub fn with_changes(&self, changes: &Changes) -> Result<Self> {
        Ok(Self {
            source: self.source.with_changes(changes)?,
            ..self.clone()
        })
    }

    /// The same game, with another scope.
    #[must_use]
    pub fn at(&self, scope: &str) -> Self {
        Self {
            scope: scope.to_owned(),
            format: None,
            ..self.clone()
        }
    }

    /// The game's root or, with no game around, the nearest folder. All paths start from it.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The opened path within the source; empty for all of it.
    pub fn scope(&self) -> &str {
        &self.scope
    }

    /// The games whose folders the source holds.
    pub fn games(&self) -> Vec<Game> {
        let all = games::games().iter().copied();
        all.filter(|game| game.is_at(&self.source)).collect()
    }

    /// The format that the user named for this path, if any.
    pub(crate) fn named_format(&self, path: &str) -> Option<&'static AnyFormat> {
        self.format.filter(|_| self.is_scope(path))
    }

    /// Whether `path` is the opened one, or the file inside its compression.
    pub(crate) fn is_scope(&self, path: &str) -> bool {
        let is_it = |path: &str| path.eq_ignore_ascii_case(&self.scope);
        is_it(path) || !self.scope.is_empty() && is_it(self.source.wrapped(path))
    }
}

/// The nearest game root at or above a path, and the path from there.
fn find_root(source: &Source, scope: &str) -> Option<(Source, String)> {
    let held = source.game_root();
    let first = scope.split('/').next().filter(|name| !name.is_empty());
    if games::is_root(&held) && !first.is_some_and(|name| source.exists(name)) {
        return Some((held, scope.to_owned()));
    }
    let (mut source, mut scope) = (source.clone(), scope.to_owned());
    while !games::is_root(&source) {
        let (above, name) = source.parent().filter(|_| !source.is_disc())?;
        (source, scope) = (above, path::join(&name, &scope));
    }
    Some((source, scope))
}
