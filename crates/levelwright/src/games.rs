//! The list of games. Adding one takes a crate and a line here.

use std::sync::LazyLock;

use levelwright_core::{AnyFormat, File, Game, Recognition, Result, UnknownName};
use levelwright_vfs::Source;

#[rustfmt::skip]
static GAMES: &[&dyn Game] = &[
    // Pikmin
    &levelwright_pikmin1::Pikmin,

    // Pikmin 2
    &levelwright_pikmin2::Pikmin2,

    // SSX Tricky
    &levelwright_ssx::SsxTricky,

    // .hack
    &levelwright_dothack::DotHack,
];

static FORMATS: LazyLock<Vec<AnyFormat>> =
    LazyLock::new(|| GAMES.iter().flat_map(|game| game.formats()).collect());

/// Every game that Levelwright knows.
pub fn games() -> &'static [&'static dyn Game] {
    GAMES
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
pub(crate) fn recognise(file: File<'_>, head: &[u8]) -> Option<(&'static AnyFormat, Recognition)> {
    let claims = FORMATS.iter().rev();
    claims
        .filter_map(|format| Some((format, format.recognition(file, head)?)))
        .max_by_key(|&(_, recognition)| recognition)
}

/// The format that reads a missing file as defaults.
pub(crate) fn format_of_absent(file: File<'_>) -> Option<&'static AnyFormat> {
    FORMATS.iter().find(|format| format.may_be_absent(file))
}

/// Whether `source` is the root of this game's disc.
pub(crate) fn is_root_of(game: &dyn Game, source: &Source) -> bool {
    game.landmarks().iter().any(|path| source.exists(path))
}

/// Whether `source` is the root of any game's disc.
pub(crate) fn is_root(source: &Source) -> bool {
    GAMES.iter().any(|&game| is_root_of(game, source))
}

/// Lets a source open every game's own containers.
pub(crate) fn with_containers(source: Source) -> Source {
    source.with_formats(GAMES.iter().flat_map(|game| game.containers()))
}
