//! Follows constants through MIPS code, straight down and without taking branches.

const A0: usize = 4;
const GP: usize = 28;
const RETURN: u32 = 0x03e0_0008;

/// What the code does that tells of scene files and tables. `at` counts words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Event {
    /// An address is built in a register.
    Address(u32),
    /// A `jal`, with what `$a0` holds once its delay slot has run.
    Call {
        at: usize,
        target: u32,
        argument: Option<u32>,
    },
    /// A register is compared with a constant, as at the foot of a loop.
    Bound { at: usize, limit: u32 },
}

#[derive(Clone, Copy)]
struct Instruction(u32);

impl Instruction {
    fn op(self) -> u32 {
        self.0 >> 26
    }

    fn register(self, shift: u32) -> usize {
        (self.0 >> shift & 31) as usize
    }

    fn immediate(self) -> u32 {
        self.0 & 0xffff
    }

    fn signed(self) -> i32 {
        i32::from(self.0 as i16)
    }

    fn is_branch(self) -> bool {
        let on_float_flag = self.op() == 0x11 && self.register(21) == 8;
        on_float_flag || matches!(self.op(), 0x01 | 0x04..=0x07 | 0x14..=0x17)
    }

    /// `addu`, `or`, `daddu` or `paddub` with `$zero`: the ways that compilers copy a register.
    fn copies(self) -> Option<usize> {
        let adds = matches!(
            (self.op(), self.0 & 0x7ff),
            (0, 0x21 | 0x25 | 0x2d) | (0x1c, 0x628)
        );
        let (rs, rt) = (self.register(21), self.register(16));
        (adds && (rs == 0 || rt == 0)).then_some(rs | rt)
    }

    fn destination(self) -> Option<usize> {
        match self.op() {
            0x00 | 0x1c => Some(self.register(11)),
            0x08..=0x0f | 0x18..=0x1b | 0x1e | 0x20..=0x27 | 0x37 => Some(self.register(16)),
            // A move from a coprocessor.
            0x10..=0x12 if self.register(21) < 4 => Some(self.register(16)),
            _ => None,
        }
    }
}

#[derive(Default)]
struct Registers {
    /// The last `lui`. It outlives the add that uses it, as both arms of a branch may share one.
    upper: [Option<u32>; 32],
    /// The whole constant.
    value: [Option<u32>; 32],
}

impl Registers {
    /// Runs one instruction, and gives the address if it builds one.
    fn step(&mut self, instruction: Instruction, gp: Option<u32>) -> Option<u32> {
        let to = instruction
            .destination()
            .filter(|&register| register != 0)?;
        let from = instruction.register(21);
        let base = if from == GP { gp } else { self.upper[from] };
        let kept = self.upper[to].filter(|_| from == to);
        (self.upper[to], self.value[to]) = match (instruction.op(), instruction.copies()) {
            (_, Some(source)) => (self.upper[source], self.value[source]),
            (0x0f, _) => (
                Some(instruction.immediate() << 16),
                Some(instruction.immediate() << 16),
            ),
            (0x09 | 0x19, _) => (
                kept,
                base.map(|base| base.wrapping_add_signed(instruction.signed())),
            ),
            (0x0d, _) => (kept, base.map(|base| base | instruction.immediate())),
            _ => (None, None),
        };
        self.value[to].filter(|_| matches!(instruction.op(), 0x09 | 0x19 | 0x0d))
    }
}

/// The events of one function, in order.
pub(super) fn trace(code: &[[u8; 4]], gp: Option<u32>) -> Vec<Event> {
    let mut registers = Registers::default();
    let mut events = Vec::new();
    let mut previous = Instruction(0);
    for (at, &word) in code.iter().enumerate() {
        let instruction = Instruction(u32::from_le_bytes(word));
        events.extend(registers.step(instruction, gp).map(Event::Address));
        if matches!(instruction.op(), 0x0a | 0x0b) {
            events.push(Event::Bound {
                at,
                limit: instruction.immediate(),
            });
        }
        // The callee starts only after the word that follows the `jal`, and uses the argument up.
        if previous.op() == 0x03 {
            let target = (previous.0 & 0x03ff_ffff) << 2;
            events.push(Event::Call {
                at: at - 1,
                target,
                argument: registers.value[A0].take(),
            });
        }
        previous = instruction;
    }
    events
}

/// Splits code after each return that no earlier branch jumps over.
pub(super) fn functions(mut code: &[[u8; 4]]) -> impl Iterator<Item = &[[u8; 4]]> {
    std::iter::from_fn(move || {
        let mut reach = 0;
        let end = code.iter().enumerate().position(|(at, &word)| {
            let instruction = Instruction(u32::from_le_bytes(word));
            if instruction.is_branch() {
                reach = reach.max((at + 1).saturating_add_signed(instruction.signed() as isize));
            }
            instruction.0 == RETURN && reach <= at
        });
        let len = end.map_or(code.len(), |at| code.len().min(at + 2));
        code.split_off(..len)
            .filter(|function| !function.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const LUI: u32 = 0x3c04_0070;
    const ADDIU: u32 = 0x2484_8a10;
    const JAL: u32 = 0x0c05_0000;

    fn arguments(words: &[u32]) -> Vec<Option<u32>> {
        let code: Vec<_> = words.iter().map(|word| word.to_le_bytes()).collect();
        let argument = |event| match event {
            Event::Call {
                target: 0x0014_0000,
                argument,
                ..
            } => Some(argument),
            _ => None,
        };
        trace(&code, Some(0x0037_faf0))
            .into_iter()
            .filter_map(argument)
            .collect()
    }

    #[test]
    fn the_low_half_is_signed_and_may_be_in_the_delay_slot() {
        assert_eq!(arguments(&[LUI, JAL, ADDIU]), [Some(0x006f_8a10)]);
        assert_eq!(arguments(&[LUI, ADDIU, JAL, 0]), [Some(0x006f_8a10)]);
    }

    #[test]
    fn the_delay_slot_overrides_what_came_before() {
        assert_eq!(
            arguments(&[LUI, ADDIU, JAL, 0x2784_fff0]),
            [Some(0x0037_fae0)]
        );
    }

    #[test]
    fn two_calls_may_share_one_upper_half() {
        assert_eq!(
            arguments(&[LUI, JAL, ADDIU, JAL, 0x3484_0010]),
            [Some(0x006f_8a10), Some(0x0070_0010)]
        );
    }

    #[test]
    fn an_argument_from_memory_or_from_an_earlier_call_is_unknown() {
        assert_eq!(arguments(&[LUI, ADDIU, 0x8e04_0000, JAL, 0]), [None]);
        assert_eq!(
            arguments(&[LUI, JAL, ADDIU, JAL, 0]),
            [Some(0x006f_8a10), None]
        );
    }

    #[test]
    fn an_early_return_does_not_end_a_function() {
        let code = [0x1040_0003, 0, RETURN, 0, RETURN, 0, RETURN, 0].map(u32::to_le_bytes);
        assert_eq!(functions(&code).map(<[_]>::len).collect::<Vec<_>>(), [6, 2]);
    }
}
