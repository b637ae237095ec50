//! The library's advice, with the command or flag that follows it.

use std::error::Error;

use levelwright::{Diagnostic, Remedy, api, vfs};

use crate::output::{flag_of, quoted};

/// What the user would type.
fn typed(remedy: &Remedy) -> String {
    let set = |edit: String| format!("levelwright set FILE {edit}");
    match remedy {
        Remedy::Edit => "levelwright set".to_owned(),
        // `set` takes text without its quotes, which shells differ over.
        Remedy::Set { field, value } => {
            set(quoted(&format!("{field}={}", value.trim_matches('"'))))
        }
        Remedy::Reset { field } => set(format!("--reset {}", quoted(field))),
        Remedy::Remove { field } => set(format!("--remove {}", quoted(field))),
        Remedy::Copy { field } => set(format!("--copy {}", quoted(field))),
        Remedy::ImportPicture { field } => set(format!("{field}=@new.png")),
        Remedy::GiveOption { name } => format!("--{}", flag_of(name)),
        Remedy::Allow { code } => format!("--allow {code}"),
        Remedy::OpenGame => "--game".to_owned(),
        Remedy::NameFormat => "--format".to_owned(),
        Remedy::ListLevels => "levelwright levels".to_owned(),
        Remedy::ListFiles => "levelwright ls".to_owned(),
        Remedy::ListCaves => "levelwright cave list".to_owned(),
        Remedy::ListLabels => "levelwright labels".to_owned(),
        Remedy::Check => "levelwright check".to_owned(),
        Remedy::Audit => "levelwright cave audit".to_owned(),
        Remedy::Build => "levelwright build".to_owned(),
        Remedy::Pack => "levelwright pack".to_owned(),
        Remedy::Dump => "levelwright dump".to_owned(),
        Remedy::BuildFromGltf => "levelwright build --from-gltf".to_owned(),
        Remedy::Replace { from, to } => {
            format!(
                "levelwright extract {} -o {} --force",
                quoted(from),
                quoted(to)
            )
        }
        Remedy::UseMod => "--mod DIR".to_owned(),
        Remedy::WriteCopy => "-o".to_owned(),
        Remedy::Repack => "levelwright pack FILE -o FILE".to_owned(),
        Remedy::PackMod => "levelwright pack GAME.iso --mod FOLDER -o OUT.iso".to_owned(),
    }
}

/// Advice, with what to type.
pub fn advice(text: impl ToString, remedy: Option<&Remedy>) -> String {
    let means = remedy.map(|remedy| format!(" with `{}`", typed(remedy)));
    text.to_string() + &means.unwrap_or_default()
}

/// A finding whose help says what to type.
pub fn finding(finding: &Diagnostic) -> Diagnostic {
    Diagnostic {
        help: (finding.help.as_ref()).map(|help| advice(help, finding.remedy.as_ref())),
        remedy: None,
        ..finding.clone()
    }
}

/// An error's text, with what to type.
pub fn error(error: &(dyn Error + 'static)) -> String {
    let remedy = match error.downcast_ref() {
        Some(levelwright::Error::Several(errors)) => {
            let lines: Vec<_> = errors.iter().map(|it| self::error(it)).collect();
            return lines.join("\n");
        }
        Some(error) => error.remedy(),
        None => (error.downcast_ref().and_then(vfs::Error::remedy))
            .or_else(|| error.downcast_ref::<api::Error>()?.remedy.as_ref()),
    };
    advice(error, remedy)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::Cli;

    #[test]
    fn a_whole_command_can_be_typed_as_it_is_shown() {
        let field = || "local.p 1".to_owned();
        let value = "[1,-2.5,3]".to_owned();
        for remedy in [
            Remedy::Set {
                field: field(),
                value,
            },
            Remedy::Reset { field: field() },
            Remedy::Remove { field: field() },
            Remedy::Copy { field: field() },
            Remedy::Repack,
            Remedy::PackMod,
        ] {
            let words = shlex::split(&typed(&remedy)).unwrap();
            assert!(Cli::try_parse_from(&words).is_ok(), "{words:?}");
            assert!(!words.contains(&"local.p".to_owned()), "{words:?}");
        }
    }
}
