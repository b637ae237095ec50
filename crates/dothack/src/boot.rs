//! Finding the executable that a disc starts.

use levelwright_base::text;
use levelwright_vfs::{Source, path};

/// The boot executable. It may be named but missing.
pub(crate) struct Boot {
    pub path: String,
}

impl Boot {
    /// Looks in `folder`, which holds the archive or the overlay, and in the one above.
    pub fn near(source: &Source, folder: &str) -> Option<Self> {
        let above = path::name(folder)
            .eq_ignore_ascii_case("DATA")
            .then(|| path::parent(folder));
        above.into_iter().chain([folder]).find_map(|folder| {
            let named = source
                .blob(&path::join(folder, "SYSTEM.CNF"))
                .and_then(|file| file.head(1024))
                .ok();
            let named = named.and_then(|config| boot_name(&text::decode(&config)));
            let path = named.map(|name| path::join(folder, &name));
            let by_look = || {
                source
                    .list(folder)
                    .ok()?
                    .into_iter()
                    .find(|entry| is_disc_id(entry.name()))
                    .map(|it| it.path)
            };
            path.or_else(by_look).map(|path| Self { path })
        })
    }
}

/// `SLUS_202.67` from the line `BOOT2 = cdrom0:\SLUS_202.67;1`.
fn boot_name(config: &str) -> Option<String> {
    let (_, file) = config
        .lines()
        .find(|line| line.contains("BOOT2"))?
        .split_once(':')?;
    Some(
        file.split(';')
            .next()?
            .trim()
            .trim_start_matches('\\')
            .replace('\\', "/"),
    )
}

fn is_disc_id(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        [b'S' | b's', _, _, _, b'_', _, _, _, b'.', _, _]
    )
}
