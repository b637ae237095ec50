//! The times that one is judged against.

use levelwright_base::order::Order as _;
use levelwright_cavegen::Seed;

/// How many runs are made up to judge a run's total by.
const RUNS: usize = 20_000;

/// The times of a sample of layouts or of runs, from the quickest.
#[derive(Clone, Debug, PartialEq)]
pub struct Field(Vec<f32>);

impl Field {
    pub(crate) fn new(mut times: Vec<f32>) -> Self {
        times.order_by(f32::total_cmp);
        Self(times)
    }

    /// The totals of runs whose floors are drawn from these, each on its own.
    pub fn of_runs(floors: &[Self]) -> Self {
        let mut dice = Seed::new(1);
        let mut draw = |field: &Self| {
            dice = dice.next();
            let place = u64::from(dice.get()) * field.0.len() as u64 / u64::from(Seed::COUNT);
            field.0.get(place as usize).copied()
        };
        let totals = (0..RUNS).filter_map(|_| floors.iter().map(&mut draw).sum());
        Self::new(totals.collect())
    }

    /// The middle time, unless there is none at all.
    pub fn median(&self) -> Option<f32> {
        self.0.get(self.0.len() / 2).copied()
    }

    /// The percentage of the field that is quicker than a time. Of those that tie, half count.
    pub fn percentile(&self, seconds: f32) -> Option<f32> {
        // Layouts that differ only by a turn or a shift differ in their last bits.
        let below = |limit: f32| self.0.partition_point(|&it| it < limit);
        let places = below(seconds - 0.005) + below(seconds + 0.005);
        (!self.0.is_empty()).then(|| 50.0 * places as f32 / self.0.len() as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_a_percentile() {
        let field = Field::new(vec![30.0, 10.0, 20.0, 20.0]);
        let percentiles = [5.0, 10.0, 20.0, 40.0].map(|it| field.percentile(it).unwrap());
        assert_eq!(percentiles, [0.0, 12.5, 50.0, 100.0]);
        assert_eq!(Field::new(Vec::new()).percentile(1.0), None);
    }

    #[test]
    fn a_runs_floors_are_drawn_independently() {
        // Two coins: both come up 0 a quarter of the time.
        let coin = Field::new(vec![0.0, 1.0]);
        let runs = Field::of_runs(&[coin.clone(), coin]);
        assert!((runs.percentile(0.5).unwrap() - 25.0).abs() < 1.5);
        assert!((runs.percentile(1.5).unwrap() - 75.0).abs() < 1.5);
    }
}
