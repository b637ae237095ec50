//! The game's random numbers: the C library's `rand`, a linear congruential generator.

const MULTIPLIER: u32 = 0x41C6_4E6D;
const INCREMENT: u32 = 0x3039;

/// Below this bound the game's float product in [`Rng::pick`] is exact enough to be done in integers.
const EXACT_PICK_BOUND: usize = 545;

/// Any number of draws, folded into one multiply and one add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jump {
    pub multiplier: u32,
    pub increment: u32,
}

/// The jump over each count of draws that comes up often.
static SHORT_JUMPS: [Jump; 512] = Jump::table(0);

impl Jump {
    pub const NONE: Self = Self {
        multiplier: 1,
        increment: 0,
    };
    pub const ONE: Self = Self {
        multiplier: MULTIPLIER,
        increment: INCREMENT,
    };

    /// The jump over `draws` draws, by repeated doubling.
    pub const fn over(mut draws: u32) -> Self {
        let (mut total, mut power) = (Self::NONE, Self::ONE);
        while draws > 0 {
            if draws % 2 == 1 {
                total = total.then(power);
            }
            power = power.then(power);
            draws /= 2;
        }
        total
    }

    /// [`over`](Self::over), but quick for a few draws.
    #[inline]
    pub fn looked_up(draws: usize) -> Self {
        match SHORT_JUMPS.get(draws) {
            Some(&jump) => jump,
            None => Self::over(draws as u32),
        }
    }

    /// The jumps over `fewest` draws, one more, and so on.
    pub const fn table<const N: usize>(fewest: u32) -> [Self; N] {
        let mut jumps = [Self::over(fewest); N];
        let mut index = 1;
        while index < N {
            jumps[index] = jumps[index - 1].then(Self::ONE);
            index += 1;
        }
        jumps
    }

    pub const fn then(self, next: Self) -> Self {
        Self {
            multiplier: self.multiplier.wrapping_mul(next.multiplier),
            increment: next.apply(self.increment),
        }
    }

    #[inline]
    pub const fn apply(self, state: u32) -> u32 {
        state
            .wrapping_mul(self.multiplier)
            .wrapping_add(self.increment)
    }
}

/// A probability, as how many of the 32,768 draws fall under it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Odds(u32);

impl Odds {
    pub fn new(probability: f32) -> Self {
        Self((probability * 32768.0).ceil() as u32)
    }

    /// Whether every draw falls the same way.
    pub fn is_certain(self) -> bool {
        !(1..32768).contains(&self.0)
    }
}

/// The generator's state. A copy replays the same draws, which lets work be put off or never done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rng(pub u32);

impl Rng {
    /// One call of `rand`: 15 bits.
    #[inline]
    pub fn draw(&mut self) -> u32 {
        self.0 = Jump::ONE.apply(self.0);
        (self.0 >> 16) & 0x7FFF
    }

    /// Spends draws whose values cannot matter.
    #[inline]
    pub fn skip(&mut self, draws: usize) {
        self.jump(Jump::looked_up(draws));
    }

    /// [`skip`](Self::skip), for a number of draws that is known beforehand.
    #[inline]
    pub fn jump(&mut self, jump: Jump) {
        self.0 = jump.apply(self.0);
    }

    /// Spends draws, and returns a generator that can make them later.
    #[inline]
    pub fn defer(&mut self, draws: usize) -> Self {
        let before = *self;
        self.skip(draws);
        before
    }

    /// `randFloat`: from 0 up to, but never, 1.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        self.draw() as f32 / 32768.0
    }

    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// [`chance`](Self::chance), for a probability that is known beforehand.
    #[inline]
    pub fn wins(&mut self, odds: Odds) -> bool {
        self.draw() < odds.0
    }

    /// `randInt`: an index below `count`. It draws even when `count` is 0 or 1.
    #[inline]
    pub fn pick(&mut self, count: usize) -> usize {
        if count < EXACT_PICK_BOUND {
            (self.draw() as usize * count) >> 15
        } else {
            (count as f32 * self.fraction()) as usize
        }
    }

    /// [`pick`](Self::pick) for a total of weights, which an odd file can make negative.
    #[inline]
    pub fn pick_weight(&mut self, total: i32) -> i32 {
        if (total as usize) < EXACT_PICK_BOUND {
            (self.draw() as i32 * total) >> 15
        } else {
            (total as f32 * self.fraction()) as i32
        }
    }

    /// Exchanges each item in turn with a random one.
    #[inline(always)]
    pub fn swap_shuffle<T>(&mut self, items: &mut [T]) {
        for position in 0..items.len() {
            items.swap(position, self.pick(items.len()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_draws_from_zero_are_the_c_librarys() {
        let mut rng = Rng(0);
        assert_eq!([rng.draw(), rng.draw(), rng.draw()], [0, 21468, 9988]);
    }

    #[test]
    fn skipping_lands_where_drawing_does() {
        let mut stepped = Rng(0x1234_5678);
        for draws in 0..1000 {
            let mut skipped = Rng(0x1234_5678);
            skipped.skip(draws);
            assert_eq!(skipped, stepped, "after {draws} draws");
            stepped.draw();
        }
    }

    #[test]
    fn prepared_odds_fall_as_a_chance_does() {
        for probability in [
            f32::NAN,
            -1.0,
            0.0,
            1e-9,
            0.1,
            0.25,
            0.3,
            0.99999,
            1.0,
            1e30,
        ] {
            let odds = Odds::new(probability);
            assert!((0..32768).all(|r| (r < odds.0) == (r as f32 / 32768.0 < probability)));
        }
    }

    #[test]
    fn integer_pick_equals_the_float_one_up_to_the_bound_and_no_further() {
        let agree = |count: usize| {
            (0..32768).all(|r| (r * count) >> 15 == (count as f32 * (r as f32 / 32768.0)) as usize)
        };
        assert!((0..EXACT_PICK_BOUND).all(agree));
        assert!(!agree(EXACT_PICK_BOUND));
    }
}
