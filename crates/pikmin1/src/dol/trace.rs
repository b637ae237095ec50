//! Following the constructors that declare parameters.

use levelwright_base::order::by_key;

use super::machine::{Flow, Machine, Symbol};
use super::{Dol, label};
use crate::entry::{Datum, Kind, Label};
use crate::stream::Str;
use crate::table::Declaration;

/// Where a parameter keeps its vtable, its value, and a string's characters.
const VTABLE: u32 = 8;
const VALUE: u32 = 0xC;
const CHARACTERS: u32 = 0x10;

/// A call that passes an object, its owner and a label, as a registration does.
struct Call {
    routine: u32,
    parameter: Symbol,
    group: Symbol,
    label: Label,
}

/// Every group that the code declares, each in the order of its declarations.
///
/// The registration routine's address differs between builds, so it is told by its use: it is the
/// routine that is given a label most often.
pub fn groups(dol: &Dol<'_>) -> Vec<Vec<Declaration>> {
    let mut machine = Machine::new(dol);
    let mut found = Vec::new();
    let mut calls = Vec::new();
    for (address, word) in dol.words(true) {
        match machine.step(address, word) {
            Flow::Next => {}
            Flow::Call(routine) => {
                let [parameter, group, pointer] =
                    [3, 4, 5].map(|register| machine.registers[register]);
                let label = machine.load(pointer).known().and_then(label);
                calls.extend(label.map(|label| Call {
                    routine,
                    parameter,
                    group,
                    label,
                }));
                machine.follow_copy(routine);
                machine.finish_call();
            }
            Flow::Return => {
                // Defaults are read only now, as a constructor may overrule its own.
                let calls: Vec<_> = calls
                    .drain(..)
                    .filter_map(|call| Some((declaration(dol, &machine, &call)?, call)))
                    .collect();
                for run in
                    calls.chunk_by(|(_, a), (_, b)| (a.routine, a.group) == (b.routine, b.group))
                {
                    let group = run
                        .iter()
                        .map(|(declaration, _)| declaration.clone())
                        .collect();
                    found.push((run[0].1.routine, group));
                }
                machine.begin_function();
            }
        }
    }
    let declared = |groups: &Vec<Vec<Declaration>>| groups.iter().map(Vec::len).sum::<usize>();
    by_key(found)
        .into_iter()
        .map(|(_, groups)| groups)
        .max_by_key(declared)
        .unwrap_or_default()
}

fn declaration(dol: &Dol<'_>, machine: &Machine<'_>, call: &Call) -> Option<Declaration> {
    let field = |offset| machine.stored(call.parameter.plus(offset));
    let text = field(CHARACTERS).and_then(|pointer| dol.string(pointer.value.known()?));
    let by_class = field(VTABLE).and_then(|vtable| kind_of_class(dol, vtable.value.known()?));
    let by_store = || match (field(VALUE), text) {
        (Some(value), _) if value.is_float => Some(Kind::Float),
        (_, Some(_)) => Some(Kind::String),
        (value, None) => value.map(|_| Kind::Integer),
    };
    let kind = by_class.or_else(by_store)?;
    let bits = field(VALUE).and_then(|stored| stored.value.known());
    let default = match kind {
        Kind::Float => bits.map(Datum::Float),
        Kind::Integer => bits.map(|bits| Datum::Integer(bits.cast_signed())),
        Kind::String | Kind::Bytes => text.map(|text| Datum::String(Str::new(text.into()))),
    };
    Some(Declaration {
        label: call.label,
        kind,
        default,
        meaning: "",
    })
}

/// A vtable begins with its class's type information, which begins with the class's name.
fn kind_of_class(dol: &Dol<'_>, vtable: u32) -> Option<Kind> {
    match dol.string(dol.word(dol.word(vtable)?)?)? {
        b"Parm<float>" => Some(Kind::Float),
        b"Parm<int>" => Some(Kind::Integer),
        b"Parm<String>" => Some(Kind::String),
        _ => None,
    }
}
