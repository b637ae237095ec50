//! Just enough of a PowerPC to follow constants and pointers through straight-line code.

use std::collections::HashMap;

use super::Dol;

/// A register's content: an offset from some unknown value, or a plain number if `base` is 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Symbol {
    base: u64,
    offset: u32,
}

impl Symbol {
    fn number(offset: u32) -> Self {
        Self { base: 0, offset }
    }

    pub fn plus(self, more: u32) -> Self {
        Self {
            offset: self.offset.wrapping_add(more),
            ..self
        }
    }

    pub fn known(self) -> Option<u32> {
        (self.base == 0).then_some(self.offset)
    }
}

/// A word that the code has written.
#[derive(Clone, Copy)]
pub struct Stored {
    pub value: Symbol,
    pub is_float: bool,
}

/// What an instruction does to the flow.
pub enum Flow {
    Next,
    /// A call of the routine at this address. [`Machine::finish_call`] follows it.
    Call(u32),
    Return,
}

/// The registers that point into the small data for the whole run, with their values in the USA's
/// revision 1, for an executable that never sets them.
const SMALL_DATA: [(usize, u32); 2] = [(2, 0x803F_0200), (13, 0x803E_4D20)];
const BLR: u32 = 0x4E80_0020;

pub struct Machine<'a> {
    dol: &'a Dol<'a>,
    small_data: [(usize, u32); 2],
    pub registers: [Symbol; 32],
    floats: [Symbol; 32],
    memory: HashMap<Symbol, Stored>,
    unknowns: u64,
}

impl<'a> Machine<'a> {
    pub fn new(dol: &'a Dol<'a>) -> Self {
        let mut machine = Self {
            dol,
            small_data: small_data(dol).unwrap_or(SMALL_DATA),
            registers: Default::default(),
            floats: Default::default(),
            memory: HashMap::new(),
            unknowns: 0,
        };
        machine.begin_function();
        machine
    }

    pub fn begin_function(&mut self) {
        self.memory = HashMap::new();
        self.registers = std::array::from_fn(|_| self.unknown());
        self.floats = std::array::from_fn(|_| self.unknown());
        for (register, address) in self.small_data {
            self.registers[register] = Symbol::number(address);
        }
    }

    /// Runs a called routine if it only copies a word, as the one that makes a label does.
    pub fn follow_copy(&mut self, routine: u32) {
        let word = |at: u32| self.dol.word(routine.wrapping_add(at * 4));
        if let [Some(load), Some(store), Some(BLR)] = [0, 1, 2].map(word)
            && (load >> 26, store >> 26) == (32, 36)
        {
            self.step(routine, load);
            self.step(routine, store);
        }
    }

    /// Forgets the registers that a callee may change.
    pub fn finish_call(&mut self) {
        for register in [0].into_iter().chain(3..=12) {
            self.registers[register] = self.unknown();
        }
        for register in 0..=13 {
            self.floats[register] = self.unknown();
        }
    }

    fn unknown(&mut self) -> Symbol {
        self.unknowns += 1;
        Symbol {
            base: self.unknowns,
            offset: 0,
        }
    }

    pub fn stored(&self, address: Symbol) -> Option<Stored> {
        self.memory.get(&address).copied()
    }

    pub fn load(&mut self, address: Symbol) -> Symbol {
        let constant = || self.dol.word(address.known()?).map(Symbol::number);
        let value = self
            .stored(address)
            .map(|stored| stored.value)
            .or_else(constant);
        value.unwrap_or_else(|| self.unknown())
    }

    /// Runs one instruction. Branches other than calls and returns are not taken.
    pub fn step(&mut self, address: u32, word: u32) -> Flow {
        let [d, a, b] = [21, 16, 11].map(|shift| (word >> shift & 31) as usize);
        let immediate = i32::from(word as i16).cast_unsigned();
        let base = if a == 0 {
            Symbol::number(0)
        } else {
            self.registers[a]
        };
        let (place, extended) = (base.plus(immediate), word >> 1 & 0x3FF);
        match word >> 26 {
            14 => self.registers[d] = place,                 // addi
            15 => self.registers[d] = base.plus(word << 16), // addis
            24 => self.registers[a] = self.or(self.registers[d], word & 0xFFFF), // ori
            31 if extended == 444 && d == b => self.registers[a] = self.registers[d], // mr
            32 => self.registers[d] = self.load(place),      // lwz
            48 => self.floats[d] = self.load(place),         // lfs
            63 if extended == 72 => self.floats[d] = self.floats[b], // fmr
            36 => self.store(place, self.registers[d], false), // stw
            52 => self.store(place, self.floats[d], true),   // stfs
            37 => {
                // stwu
                self.store(place, self.registers[d], false);
                self.registers[a] = place;
            }
            18 if word & 3 == 1 => {
                let distance = (word << 6).cast_signed() >> 6 & !3;
                return Flow::Call(address.wrapping_add_signed(distance));
            }
            19 if word == BLR => return Flow::Return,
            19 if word & 1 == 1 => self.finish_call(), // blrl, bctrl
            opcode => self.forget_result(opcode, extended, d, a),
        }
        Flow::Next
    }

    fn store(&mut self, place: Symbol, value: Symbol, is_float: bool) {
        self.memory.insert(place, Stored { value, is_float });
    }

    fn or(&mut self, value: Symbol, bits: u32) -> Symbol {
        match value.known() {
            Some(known) => Symbol::number(known | bits),
            None if bits == 0 => value,
            None => self.unknown(),
        }
    }

    /// An instruction that is not followed still spoils the register that it writes.
    fn forget_result(&mut self, opcode: u32, extended: u32, d: usize, a: usize) {
        let unknown = self.unknown();
        match (opcode, extended) {
            // Comparisons, moves to special registers and indexed stores write none.
            (31, 0 | 32 | 144 | 151 | 215 | 407 | 467 | 663) | (63, 0 | 32) => {}
            // Logic, shifts and rotations write the second register that they name.
            (20 | 21 | 23 | 25..=29, _)
            | (31, 24 | 26 | 28 | 60 | 124 | 316 | 444 | 536 | 792 | 824 | 922 | 954) => {
                self.registers[a] = unknown;
            }
            (7 | 8 | 12 | 13 | 31 | 33..=35 | 40..=43, _) => self.registers[d] = unknown,
            (49..=51 | 59 | 63, _) => self.floats[d] = unknown,
            _ => {}
        }
    }
}

/// The values that start-up gives r2 and r13. The debugger's stub uses r2 as scratch, so the one
/// that counts is set beside r13.
fn small_data(dol: &Dol<'_>) -> Option<[(usize, u32); 2]> {
    let (at, r13) = dol
        .words(true)
        .find_map(|(at, word)| Some((at, constant(dol, at, word, 13)?)))?;
    let mut near = (0..16).map(|words| at.wrapping_sub(32).wrapping_add(words * 4));
    let r2 = near.find_map(|at| constant(dol, at, dol.word(at)?, 2))?;
    Some([(2, r2), (13, r13)])
}

/// The value that `lis` at this address, and `ori` or `addi` after it, give a register.
fn constant(dol: &Dol<'_>, address: u32, high: u32, register: u32) -> Option<u32> {
    if high >> 16 != (15 << 10 | register << 5) {
        return None;
    }
    let low = dol
        .word(address.wrapping_add(4))
        .filter(|low| low >> 16 & 0x3FF == (register << 5 | register))?;
    match low >> 26 {
        24 => Some(high << 16 | low & 0xFFFF),
        14 => Some((high << 16).wrapping_add_signed((low as i16).into())),
        _ => None,
    }
}
