//! Finds tables and constructors by the executable's symbols.

use levelwright_base::order::Order;
use object::{Object, ObjectSection, ObjectSymbol, SectionIndex, SymbolKind};

use super::executable::Executable;
use super::memory::Memory;
use super::rows::{Extent, Kind};
use super::{by_shape, mips};
use crate::known::{EVENT_CLASS, TOWN_CLASS};
use crate::tables::{MAX_TABLES, TableError, Tables, within};

const GET_SCENE: &str = "GetCCSAdrs__8ccStreamFPCc";
/// The overlay's section on the Infection disc.
const USUAL_SECTION: SectionIndex = SectionIndex(6);
/// The longest real constructor is a few kilobytes.
const MAX_FUNCTION_LEN: u32 = 1 << 18;

struct Symbol<'a> {
    name: &'a str,
    address: u32,
    size: u32,
    section: SectionIndex,
    is_data: bool,
}

impl<'a> Symbol<'a> {
    /// The class, if this is `__ct__<length><class>F...` of a town or an event area.
    fn constructs(&self) -> Option<&'a str> {
        let mangled = self.name.strip_prefix("__ct__")?;
        let (len, rest) = mangled.split_at(mangled.find(|c: char| !c.is_ascii_digit())?);
        let class = rest.get(..len.parse().ok()?)?;
        (class.starts_with(TOWN_CLASS) || class.starts_with(EVENT_CLASS)).then_some(class)
    }

    fn table(&self) -> Option<Extent> {
        let kind = Kind::ALL
            .into_iter()
            .find(|kind| self.is_data && self.name.contains(kind.word()))?;
        Some(Extent {
            kind,
            address: self.address,
            rows: self.size / kind.row_len(),
        })
    }
}

/// Gives `None` if the symbols do not lead to a town.
pub(super) fn find(
    memory: &Memory<'_>,
    executable: &Executable<'_>,
) -> Result<Option<Tables>, TableError> {
    let symbols = overlay_symbols(memory, executable);
    within(2 * MAX_TABLES, symbols.len(), "tables and constructors")?;
    let mut tables = Tables::default();
    for symbol in &symbols {
        if let Some(extent) = symbol.table() {
            extent.read_into(&mut tables, symbol.name.to_owned(), memory)?;
        }
    }
    let trace = |symbol: &Symbol<'_>| {
        mips::trace(
            memory.words(symbol.address, symbol.size.min(MAX_FUNCTION_LEN)),
            memory.global_pointer,
        )
    };
    let (classes, traces): (Vec<_>, Vec<_>) = symbols
        .iter()
        .filter_map(|symbol| Some((symbol.constructs()?, trace(symbol))))
        .unzip();
    let Some(get_scene) = executable
        .symbol(GET_SCENE)
        .or_else(|| by_shape::get_scene(&traces, memory))
    else {
        return Ok(None);
    };
    let sets = classes
        .iter()
        .zip(&traces)
        .map(|(&class, events)| tables.scene_set(class.into(), events, get_scene, memory));
    tables.scene_sets = sets.filter(|set| !set.files.is_empty()).collect();
    Ok((!tables.scene_sets.is_empty() && !tables.model_tables.is_empty()).then_some(tables))
}

/// The tables and constructors of this overlay, by address.
///
/// Four overlays share one range of addresses, so only its section tells whose a symbol is.
fn overlay_symbols<'a>(memory: &Memory<'_>, executable: &Executable<'a>) -> Vec<Symbol<'a>> {
    let defined = executable.elf.symbols().filter_map(|symbol| {
        Some(Symbol {
            name: symbol.name().ok()?,
            address: symbol.address() as u32,
            size: symbol.size() as u32,
            section: symbol.section_index()?,
            is_data: symbol.kind() == SymbolKind::Data,
        })
    });
    let wanted = |symbol: &Symbol<'_>| symbol.constructs().is_some() || symbol.table().is_some();
    let mut symbols: Vec<_> = defined
        .filter(|symbol| memory.overlay.from(symbol.address).is_some() && wanted(symbol))
        .collect();
    let is_named = |symbol: &Symbol<'_>| {
        let section = executable.elf.section_by_index(symbol.section);
        section
            .and_then(|section| section.name())
            .is_ok_and(|name| name.to_ascii_lowercase().contains("gcmn"))
    };
    if symbols.iter().any(is_named) {
        symbols.retain(is_named);
    } else {
        let holding_constructors = symbols
            .iter()
            .filter(|symbol| symbol.constructs().is_some());
        let section = holding_constructors
            .map(|symbol| symbol.section)
            .min_by_key(|&section| section != USUAL_SECTION);
        symbols.retain(|symbol| Some(symbol.section) == section);
    }
    symbols.order_by_key(|symbol| symbol.address);
    symbols
}
