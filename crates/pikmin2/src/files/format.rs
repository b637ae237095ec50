//! Makes each kind of text file a [`Format`].

use std::marker::PhantomData;

use levelwright_core::{AnyFormat, Diagnostic, File, Format, Recognition, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::caveinfo::CaveInfo;
use super::layout::Layout;
use super::route::Route;
use super::unit_list::UnitList;
use super::waterbox::Waterboxes;
use crate::check::Report;
use crate::text::{self, Document};

pub(crate) fn formats() -> Vec<AnyFormat> {
    vec![
        format::<CaveInfo>(),
        format::<UnitList>(),
        format::<Layout>(),
        format::<Route>(),
        format::<Waterboxes>(),
    ]
}

fn format<D: TextFile>() -> AnyFormat {
    AnyFormat::new(TextFormat::<D>(PhantomData))
}

/// What sets one kind of text file apart from the others.
trait TextFile: Document + Serialize + DeserializeOwned + Send + Sync + 'static {
    const ID: &'static str;

    fn recognise(file: File<'_>, head: &[u8]) -> Option<Recognition>;
}

struct TextFormat<D>(PhantomData<D>);

impl<D: TextFile> Format for TextFormat<D> {
    type Document = D;
    const ID: &'static str = D::ID;

    fn recognise(&self, file: File<'_>, head: &[u8]) -> Option<Recognition> {
        D::recognise(file, head)
    }

    fn read(&self, _file: File<'_>, bytes: &[u8]) -> Result<D> {
        super::check_size(bytes.len() as u64)?;
        Ok(text::parse(bytes).document)
    }

    fn write(&self, document: &D) -> Result<Vec<u8>> {
        text::write(document)
    }

    fn check(&self, _file: File<'_>, bytes: &[u8], _document: &D) -> Vec<Diagnostic> {
        let parsed = text::parse::<D>(bytes);
        Report::new(String::new(), bytes, &parsed.flaws).into_warnings()
    }
}

fn named(file: File<'_>, name: &str) -> Option<Recognition> {
    file.name()
        .eq_ignore_ascii_case(name)
        .then_some(Recognition::Name)
}

impl TextFile for CaveInfo {
    const ID: &str = "pikmin2.caveinfo";

    fn recognise(_file: File<'_>, head: &[u8]) -> Option<Recognition> {
        super::looks_like_caveinfo(head).then_some(Recognition::Content)
    }
}

impl TextFile for UnitList {
    const ID: &str = "pikmin2.units";

    fn recognise(_file: File<'_>, head: &[u8]) -> Option<Recognition> {
        super::looks_like_unit_list(head).then_some(Recognition::Content)
    }
}

impl TextFile for Layout {
    const ID: &str = "pikmin2.layout";

    fn recognise(file: File<'_>, _head: &[u8]) -> Option<Recognition> {
        named(file, "layout.txt")
    }
}

impl TextFile for Route {
    const ID: &str = "pikmin2.route";

    fn recognise(file: File<'_>, _head: &[u8]) -> Option<Recognition> {
        named(file, "route.txt")
    }
}

impl TextFile for Waterboxes {
    const ID: &str = "pikmin2.waterbox";

    fn recognise(file: File<'_>, _head: &[u8]) -> Option<Recognition> {
        named(file, "waterbox.txt")
    }
}
