//! The notices that the licences of the bundled crates ask us to pass on.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::cargo::Package;
use crate::checkout::{files_below, read};

const PREFACE: &str = "\
Levelwright holds the Rust standard library (MIT OR Apache-2.0, copyright the Rust Project
Contributors), the font Noto Sans (see LICENSE-OFL) and the unchanged crates below, with the C
libraries that some of them carry. Each crate's source code is in the crates.io registry under
its name and version. The studio's page uses no third-party code.
";

/// Every package with its licence and the texts that it ships. A repeated text stands once.
pub fn write(packages: &[&Package]) -> Result<String> {
    let mut out = PREFACE.to_owned();
    let mut printed: Vec<(String, &str)> = Vec::new();
    for package in packages {
        let Package { name, version, .. } = package;
        let licence = package.license.as_deref().unwrap_or("see below");
        writeln!(out, "\n{:=<80}\n{name} {version} ({licence})", "")?;
        if let Some(repository) = &package.repository {
            writeln!(out, "{repository}")?;
        }
        for (file, text) in texts(package).with_context(|| format!("{name} {version}"))? {
            match printed.iter().find(|(known, _)| *known == text) {
                Some((_, first)) => writeln!(out, "\n--- {file}: as for {first}, above")?,
                None => {
                    writeln!(out, "\n--- {file}\n\n{text}")?;
                    printed.push((text, name));
                }
            }
        }
    }
    Ok(out)
}

/// The licence files anywhere in a package, each with its path.
fn texts(package: &Package) -> Result<Vec<(String, String)>> {
    let root = package.manifest_path.parent().context("it has no folder")?;
    let mut texts = Vec::new();
    for path in files_below(&root.to_string_lossy())?
        .into_iter()
        .map(|path| path[root.as_os_str().len() + 1..].to_owned())
        .filter(|it| is_notice(it))
    {
        let text = String::from_utf8_lossy(&read(&root.join(&path))?).replace('\r', "");
        // The C libraries ship the GPL as another choice, or for tools that are not built.
        if !text.trim_start().starts_with("GNU ") {
            texts.push((path, text.trim_end().to_owned()));
        }
    }
    if texts.iter().all(|(path, _)| path.contains('/')) {
        texts.insert(0, ("No licence file".to_owned(), stand_in(package)?));
    }
    Ok(texts)
}

fn is_notice(path: &str) -> bool {
    let name = Path::new(path).file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_ascii_uppercase();
    let starts = [
        "LICENSE",
        "LICENCE",
        "UNLICENSE",
        "COPYING",
        "COPYRIGHT",
        "NOTICE",
    ];
    let is_text = ![".RS", ".C", ".H", ".PY", ".SH"]
        .iter()
        .any(|end| name.ends_with(end));
    is_text && starts.iter().any(|start| name.starts_with(start))
}

/// For a package that names its licence but leaves the text out.
fn stand_in(package: &Package) -> Result<String> {
    let holders = match &package.authors[..] {
        [] => format!("the authors of {}", package.name),
        authors => authors.join(", "),
    };
    let licence = package
        .license
        .as_deref()
        .unwrap_or_default()
        .replace('/', " OR ");
    let offers = |wanted| licence.split(" OR ").any(|choice| choice == wanted);
    let terms = if offers("Apache-2.0") {
        "Used under the terms in LICENSE-APACHE."
    } else if offers("MIT") {
        "Used under the terms in LICENSE-MIT."
    } else if offers("BSD-3-Clause") {
        include_str!("bsd-3-clause.txt").trim_end()
    } else {
        bail!("it ships no text of its licence, `{licence}`");
    };
    Ok(format!(
        "Copyright {holders}.

{terms}"
    ))
}

#[cfg(test)]
mod tests {
    use crate::archive::cargo::Workspace;

    #[test]
    #[ignore = "needs the package registry"]
    fn every_bundled_crate_has_its_terms_and_no_other_crate_is_named() {
        let workspace = Workspace::load().unwrap();
        let notices = super::write(&workspace.bundled().unwrap()).unwrap();
        for wanted in [
            "\nrefpack ",
            "Mozilla Public License",
            "--- zstd/LICENSE",
            "Julian R Seward",
        ] {
            assert!(notices.contains(wanted), "{wanted}");
        }
        for unwanted in ["\nproptest ", "\nserde_derive ", "\nlevelwright-core "] {
            assert!(!notices.contains(unwanted), "{unwanted}");
        }
    }
}
