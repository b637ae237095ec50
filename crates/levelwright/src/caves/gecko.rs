//! A cheat code that makes the game generate from a chosen seed.

use super::Seed;

/// In the USA game, the first instruction of `createMapPartsList` after its prologue. No draw of a
/// story or challenge floor comes before it.
const HOOK: u32 = 0x8024_C138;
/// The state of `rand`.
const STATE: u32 = 0x8051_48A8;

/// A Gecko code for the USA game (GPVE01), one line of two words at a time. While it is on, every
/// cave floor is generated from `seed`. It has not been tried in the game.
pub fn gecko_code(seed: Seed) -> [String; 4] {
    let (high, low) = (|word: u32| word >> 16, |word: u32| word & 0xFFFF);
    let lines = [
        // Insert three lines of instructions at the hook.
        [0xC200_0000 | HOOK & 0x01FF_FFFF, 3],
        // lis r12, seed@h; ori r12, r12, seed@l
        [
            0x3D80_0000 | high(seed.get()),
            0x618C_0000 | low(seed.get()),
        ],
        // lis r11, state@h; stw r12, state@l(r11)
        [0x3D60_0000 | high(STATE), 0x918B_0000 | low(STATE)],
        // li r26, 0, which the hook displaces; then room for the branch back
        [0x3B40_0000, 0],
    ];
    lines.map(|[first, second]| format!("{first:08X} {second:08X}"))
}
