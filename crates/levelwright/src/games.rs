//! The list of games. Adding one takes a crate and a line here.

use std::fmt;
use std::sync::LazyLock;

use levelwright_base::UnknownName;
use levelwright_core::{AnyFormat, File, GameOption, Recognition, Result};
use levelwright_vfs::{ContainerFormat, Source};

static GAMES: &[Game] = &[
    Game(&levelwright_pikmin1::Pikmin),
    Game(&levelwright_pikmin2::Pikmin2),
    Game(&levelwright_ssx::SsxTricky),
    Game(&levelwright_dothack::DotHack),
];

static FORMATS: LazyLock<Vec<AnyFormat>> =
    LazyLock::new(|| GAMES.iter().flat_map(|game| game.0.formats()).collect());

/// One of the [`games`].
#[derive(Clone, Copy)]
pub struct Game(pub(crate) &'static dyn levelwright_core::Game);

impl Game {
    /// Its name in JSON and in [`Level::game`](crate::Level::game), such as `pikmin2`.
    pub fn id(self) -> &'static str {
        self.0.id()
    }

    /// The name that people know.
    pub fn title(self) -> &'static str {
        self.0.title()
    }

    /// Paths from a disc's root, any of which shows that this game is there.
    pub fn landmarks(self) -> &'static [&'static str] {
        self.0.landmarks()
    }

    /// The choices that change how its levels are assembled.
    pub fn options(self) -> &'static [GameOption] {
        self.0.options()
    }

    /// Whether `source` is the root of this game's disc.
    pub(crate) fn is_at(self, source: &Source) -> bool {
        self.landmarks().iter().any(|path| source.exists(path))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

/// Every game that Levelwright knows.
pub fn games() -> &'static [Game] {
    GAMES
}

/// A game by its [id](Game::id).
pub(crate) fn game_named(id: &str) -> Result<Game> {
    let found = GAMES.iter().copied().find(|game| game.id() == id);
    Ok(found.ok_or_else(|| UnknownName::new("game", id, GAMES.iter().map(|game| game.id())))?)
}

/// The name of every format that can be dumped and edited, such as `pikmin2.waterbox`.
pub fn format_names() -> impl Iterator<Item = &'static str> {
    FORMATS.iter().map(|format| format.id())
}

/// A format by its name. The game's part may be left off where the rest is unique.
pub(crate) fn format_named(name: &str) -> Result<&'static AnyFormat> {
    let mut matches = FORMATS.iter().filter(|format| {
        let short = format.id().split_once('.').map(|(_, short)| short);
        format.id() == name || short == Some(name)
    });
    match (matches.next(), matches.next()) {
        (Some(format), None) => Ok(format),
        _ => Err(UnknownName::new("format", name, format_names()).into()),
    }
}

/// The format that is surest of a file; of equally sure ones, the first listed.
///
/// A game reads a file by its name, whatever it holds. Anywhere else, a file is what it holds.
pub(crate) fn recognise(file: File<'_>, head: &[u8]) -> Option<(&'static AnyFormat, Recognition)> {
    let surest = |file| claims(file, head).max_by_key(|&(_, recognition)| recognition);
    let (format, recognition) = surest(file)?;
    let is_misnamed = recognition == Recognition::Name
        && format.recognition(file.nameless(), head).is_none()
        && !is_read_by_name(file);
    let by_content = is_misnamed.then(|| surest(file.nameless())).flatten();
    let by_content = by_content.filter(|&(_, recognition)| recognition > Recognition::Guess);
    by_content.or(Some((format, recognition)))
}

/// Each format that a file may be of, the last listed first.
pub(crate) fn claims(
    file: File<'_>,
    head: &[u8],
) -> impl Iterator<Item = (&'static AnyFormat, Recognition)> {
    let formats = FORMATS.iter().rev();
    formats.filter_map(move |format| Some((format, format.recognition(file, head)?)))
}

/// Whether a file lies where a game may read it: in a game's folder, or in an archive.
fn is_read_by_name(file: File<'_>) -> bool {
    let place = file.source.wrapped(file.path);
    let mut holders = place.match_indices('/').map(|(slash, _)| &place[..slash]);
    holders.any(|holder| file.source.is_file(holder)) || is_root(file.source)
}

/// The format that reads a missing file as defaults.
pub(crate) fn format_of_absent(file: File<'_>) -> Option<&'static AnyFormat> {
    FORMATS.iter().find(|format| format.may_be_absent(file))
}

/// Whether `source` is the root of any game's disc.
pub(crate) fn is_root(source: &Source) -> bool {
    GAMES.iter().any(|game| game.is_at(source))
}

/// Disc images, and every game's own containers.
pub(crate) fn containers() -> impl Iterator<Item = &'static dyn ContainerFormat> {
    let own = GAMES.iter().flat_map(|game| game.0.containers());
    let discs = [
        #[cfg(feature = "discs")]
        levelwright_discs::DISCS,
    ];
    discs.into_iter().chain(own)
}
