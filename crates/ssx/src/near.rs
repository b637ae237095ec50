//! Finding the points that lie near each other, by sorting them.

use glam::DVec3;

/// How far a point is along a direction that no grid follows. Near points have near keys, and few
/// others do.
pub(crate) fn sort_key(point: impl Into<DVec3>) -> f64 {
    point.into().dot(DVec3::new(0.4142, 0.3271, 0.2675))
}

/// Each key with its place, from the least.
pub(crate) fn ranked(keys: impl Iterator<Item = f64>) -> Vec<(f64, usize)> {
    fn sort(keys: &mut [(f64, usize)]) {
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    let mut keys = Vec::from_iter(keys.zip(0..));
    sort(&mut keys);
    keys
}
