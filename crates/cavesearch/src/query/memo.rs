//! What tries at clauses have come to in situations that come up again.

use levelwright_cavegen::steps::Situation;

/// Of a try that looked at no more than the map, the ship and the exits. Even that it could not tell
/// is worth knowing.
#[derive(Debug, Default)]
pub(super) struct Memo {
    /// By the number of the try, and then by situation.
    answers: Vec<Vec<Option<Option<bool>>>>,
}

impl Memo {
    #[inline]
    pub fn recall(&self, attempt: usize, Situation(number): Situation) -> Option<Option<bool>> {
        *self.answers.get(attempt)?.get(number as usize)?
    }

    #[cold]
    pub fn keep(&mut self, attempt: usize, Situation(number): Situation, answer: Option<bool>) {
        (self.answers).resize_with(self.answers.len().max(attempt + 1), Vec::new);
        let answers = &mut self.answers[attempt];
        answers.resize(answers.len().max(number as usize + 1), None);
        answers[number as usize] = Some(answer);
    }

    pub fn clear(&mut self) {
        self.answers.clear();
    }
}
