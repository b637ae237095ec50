//! How an input is laid out: a byte that picks a file, a byte that picks a step, then the file.
//!
//! Taking one step at a time keeps the quick ones from waiting for the slow.

use levelwright::Project;

use crate::game;

/// Does something with the file at a path.
pub type Step = fn(&Project, &str);

/// The files that a target replaces, each with what may be done once it is replaced.
pub struct Cases(pub &'static [(&'static str, &'static [Step])]);

impl Cases {
    pub fn run(&self, input: &[u8]) {
        let [file, step, bytes @ ..] = input else {
            return;
        };
        let (path, steps) = pick(self.0, *file);
        pick(steps, *step)(&game::with_file(path, bytes), path);
    }

    /// Every step with every file as the game has it.
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        let paths = self.0.iter().map(|(path, _)| path);
        paths
            .flat_map(|path| self.seeds_of(path, &game::read(path)))
            .collect()
    }

    /// Every step with `bytes` at `path`.
    pub fn seeds_of(&self, path: &str, bytes: &[u8]) -> Vec<Vec<u8>> {
        let file = self.0.iter().position(|case| case.0 == path).unwrap();
        (0..self.0[file].1.len())
            .map(|step| [&[file as u8, step as u8], bytes].concat())
            .collect()
    }
}

/// The one of `choices` that any `byte` stands for.
pub fn pick<T>(choices: &[T], byte: u8) -> &T {
    &choices[usize::from(byte) % choices.len()]
}
