//! The game as a whole: where its courses are, and what they are called.

use std::collections::HashSet;

use levelwright_base::order::Order;
use levelwright_core::{
    AnyFormat, Comparison, File, Game, GameOption, Level, LevelOptions, Result,
};
use levelwright_scene::Scene;
use levelwright_vfs::{ContainerFormat, Source, path};

use crate::big::BigFormat;
use crate::formats::{
    COURSE_EXTENSIONS, LtgFormat, MapFormat, PbdFormat, SsfFormat, SshFormat, read_course,
};
use crate::refpack::RefPack;
use crate::{export, neighbours, pbd};

/// By the name of the archive.
const TITLES: [(&str, &str); 13] = [
    ("alaska", "Alaska"),
    ("aloha", "Aloha Ice Jam"),
    ("elysium", "Elysium Alps"),
    ("gari", "Garibaldi"),
    ("megaple", "Tokyo Megaplex"),
    ("merquer", "Merqury City Meltdown"),
    ("mesa", "Mesablanca"),
    ("pipe", "Pipedream"),
    ("snow", "Snowdream"),
    ("ssxfe", "Menus"),
    ("trick", "Trick Tutorial"),
    ("untrack", "Untracked"),
    // The demo's course.
    ("larch", "Larch Hollow"),
];

/// SSX Tricky on the PlayStation 2.
#[derive(Clone, Copy, Debug)]
pub struct SsxTricky;

impl Game for SsxTricky {
    fn id(&self) -> &'static str {
        "ssx"
    }

    fn title(&self) -> &'static str {
        "SSX Tricky"
    }

    fn pitch(&self) -> &'static str {
        "Fly down a course, see its surface types, and move its props."
    }

    fn landmarks(&self) -> &'static [&'static str] {
        &["data/models"]
    }

    fn is_part(&self, source: &Source) -> bool {
        !source.exists("SYSTEM.CNF")
    }

    fn formats(&self) -> Vec<AnyFormat> {
        vec![
            AnyFormat::new(PbdFormat),
            AnyFormat::new(SshFormat),
            AnyFormat::new(LtgFormat),
            AnyFormat::new(SsfFormat),
            AnyFormat::new(MapFormat),
        ]
    }

    fn containers(&self) -> Vec<&'static dyn ContainerFormat> {
        vec![&BigFormat, &RefPack]
    }

    fn options(&self) -> &'static [GameOption] {
        &[export::DETAIL]
    }

    fn levels(&self, source: &Source, scope: &str, _: &LevelOptions) -> Result<Vec<Level>> {
        let mut ids = HashSet::new();
        let level = |(course, archive): (String, Option<String>)| {
            let stem = path::stem(&course).to_lowercase();
            let archive = archive.as_deref().map(path::name).map(str::to_lowercase);
            let names = [Some(stem.as_str()), archive.as_deref().map(path::stem)];
            let title = TITLES
                .iter()
                .find(|(name, _)| names.contains(&Some(name)))
                .map_or(stem.as_str(), |(_, title)| title);
            let id = [Some(stem.clone()), archive.clone()]
                .into_iter()
                .flatten()
                .find(|id| ids.insert(id.clone()));
            let mut level = Level::new(
                self.id(),
                "course",
                id.unwrap_or_else(|| course.clone()),
                title,
                &course,
            );
            level.aliases.extend(names[1].map(str::to_owned));
            level.options.push(export::DETAIL.name);
            level
        };
        Ok(courses(source, scope)?.into_iter().map(level).collect())
    }

    fn scene(&self, source: &Source, level: &Level, options: &LevelOptions) -> Result<Scene> {
        export::scene(File::new(source, &level.path), options)
    }

    fn dependents(&self, file: File<'_>) -> Vec<String> {
        let courses = neighbours::courses_using(file).into_iter();
        courses.map(|it| file.source.path_from_top(&it)).collect()
    }

    fn comparisons(&self, source: &Source, scope: &str) -> Vec<Comparison> {
        let mut courses = courses(source, scope).unwrap_or_default().into_iter();
        let garibaldi =
            courses.find(|(course, _)| path::name(course).eq_ignore_ascii_case("gari.pbd"));
        let Some(pbd) =
            garibaldi.and_then(|(course, _)| read_course(File::new(source, &course)).ok())
        else {
            return Vec::new();
        };
        let published = [
            ("patches", 3885, pbd.patches.len()),
            ("instances", 3393, pbd.instances.len()),
            ("materials", 125, pbd.materials.len()),
            ("lights", 942, pbd.lights.len()),
            ("splines", 169, pbd.splines.len()),
            ("spline segments", 542, pbd.segments.len()),
            ("models", 648, pbd.models.len()),
            ("textures", 121, pbd.texture_count as usize),
        ];
        // A modded Garibaldi differs by design.
        let compare = |(what, expected, found): (&str, usize, usize)| {
            Comparison::new(format!("Garibaldi's {what}"), expected, found, false)
        };
        published.map(compare).into()
    }
}

/// The path of each course in the scope, and of its archive.
///
/// Those in an archive of their own name come first, so that the name means what the game loads and
/// not a backup or an unpacked copy.
fn courses(source: &Source, scope: &str) -> Result<Vec<(String, Option<String>)>> {
    let is_named = |file: &str| {
        COURSE_EXTENSIONS
            .iter()
            .any(|extension| path::extension(file).eq_ignore_ascii_case(extension))
    };
    let scope = &source.unwrapped(scope);
    let entry = source.entry(scope)?;
    if !entry.is_folder && entry.container.is_none() {
        let is_course = is_named(scope) || pbd::is_course(&source.blob(scope)?.head(128)?);
        return Ok(is_course
            .then_some((entry.path, None))
            .into_iter()
            .collect());
    }
    let is_course = |file: &String| is_named(file) && !is_sky(file);
    // The music has archives of the same names, which are large and hold no course.
    let is_archive = |file: &String| {
        path::extension(file).eq_ignore_ascii_case("big")
            && !path::name(path::parent(file)).eq_ignore_ascii_case("audio")
    };
    let (mut archives, mut loose): (Vec<String>, Vec<String>) = source
        .files(scope)
        .flatten()
        .map(|entry| entry.path)
        .filter(|file| is_course(file) || is_archive(file))
        .partition(is_archive);
    // Only then is it worth opening each file, and only those that are in plain sight.
    if archives.is_empty() && loose.is_empty() {
        (archives, loose) = by_content(source, scope);
    }
    let packed = archives.iter().flat_map(|archive| {
        source
            .files(archive)
            .filter_map(|member| {
                member.map_or_else(|_| presumed_course(archive), |entry| Some(entry.path))
            })
            .filter(is_course)
            .map(|course| (course, Some(archive.clone())))
    });
    let own_archive = entry.container.is_some().then_some(entry.path);
    let mut courses: Vec<_> = loose
        .into_iter()
        .map(|course| (source.unwrapped(&course), own_archive.clone()))
        .chain(packed)
        .collect();
    courses.order_by_key(|(course, archive)| {
        !archive
            .as_deref()
            .is_some_and(|archive| path::stem(archive).eq_ignore_ascii_case(path::stem(course)))
    });
    Ok(courses)
}

/// The archives and the courses that lie directly in `folder`, whatever their names.
fn by_content(source: &Source, folder: &str) -> (Vec<String>, Vec<String>) {
    let (mut archives, mut courses) = (Vec::new(), Vec::new());
    for entry in source.list(folder).unwrap_or_default() {
        let head = source.blob(&entry.path).and_then(|file| file.head(128));
        match head.unwrap_or_default()[..] {
            [0xC0, 0xFB, ..] | [b'B', b'I', b'G', b'F', ..] => archives.push(entry.path),
            ref head if pbd::is_course(head) && !is_sky(&entry.path) => courses.push(entry.path),
            _ => {}
        }
    }
    (archives, courses)
}

fn is_sky(file: &str) -> bool {
    path::stem(file).to_lowercase().ends_with("_sky")
}

/// Where the course lies in one of the game's archives that cannot be read. It stays listed, so that
/// asking for it gives the cause.
fn presumed_course(archive: &str) -> Option<String> {
    let (stem, _) = TITLES
        .iter()
        .find(|(stem, _)| path::stem(archive).eq_ignore_ascii_case(stem))?;
    path::name(path::parent(archive))
        .eq_ignore_ascii_case("models")
        .then(|| format!("{archive}/data/models/{stem}.pbd"))
}
