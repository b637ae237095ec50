//! Axis-aligned boxes.

use binrw::binrw;
use glam::Vec3;
use levelwright_base::binary::array;
use serde::{Deserialize, Serialize};

#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bounds {
    #[br(parse_with = array)]
    pub min: [f32; 3],
    #[br(parse_with = array)]
    pub max: [f32; 3],
}

impl Bounds {
    pub fn new(min: Vec3, max: Vec3) -> Self {
        Self {
            min: min.into(),
            max: max.into(),
        }
    }

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points
            .into_iter()
            .map(|point| Self::new(point, point))
            .reduce(Self::union)
    }

    pub fn low(self) -> Vec3 {
        self.min.into()
    }

    pub fn high(self) -> Vec3 {
        self.max.into()
    }

    pub fn centre(self) -> Vec3 {
        (self.low() + self.high()) / 2.0
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low().min(other.low()), self.high().max(other.high()))
    }

    pub fn shifted(self, by: Vec3) -> Self {
        Self::new(self.low() + by, self.high() + by)
    }

    pub fn grown(self, by: f32) -> Self {
        Self::new(self.low() - by, self.high() + by)
    }

    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|corner| {
            Vec3::from(std::array::from_fn(|axis| {
                if corner >> axis & 1 == 0 {
                    self.min[axis]
                } else {
                    self.max[axis]
                }
            }))
        })
    }

    pub fn is_finite(self) -> bool {
        self.low().is_finite() && self.high().is_finite()
    }

    pub fn same(self, other: Self) -> bool {
        same(&self.min, &other.min) && same(&self.max, &other.max)
    }

    /// Whether `inner` is inside, give or take a centimetre and the rounding of far coordinates.
    #[inline]
    pub fn holds(self, inner: Self) -> bool {
        let reach = inner.low().abs().max(inner.high().abs()).max_element();
        let outer = self.grown(1.0 + reach * 1e-6);
        outer.low().cmple(inner.low()).all() && outer.high().cmpge(inner.high()).all()
    }
}

/// Whether two lists hold the same numbers, counting NaN as equal to NaN.
pub(crate) fn same(left: &[f32], right: &[f32]) -> bool {
    let equal = |(a, b): (&f32, &f32)| a == b || (a.is_nan() && b.is_nan());
    left.len() == right.len() && left.iter().zip(right).all(equal)
}
