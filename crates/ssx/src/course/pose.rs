//! A matrix as people give it: position, rotation and scale.

use glam::{DMat3, DMat4, DVec3, EulerRot, Mat4, Vec3};

use crate::bounds::same;
use crate::error::{Error, Result};
use crate::pbd::Matrix;

/// A hundred kilometres. A float that far out is still good to a centimetre.
const MAX_COORDINATE: f32 = 1e7;
/// A little over what rounding for a dump does to a unit vector or a scale.
const ROUNDING: f64 = 6e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub position: [f32; 3],
    /// Degrees about X, then Y, then Z, as in Blender.
    pub rotation: [f32; 3],
    pub scale: [f32; 3],
}

/// A matrix's axes as `turn * shear * scale`.
#[derive(Clone, Copy)]
pub(crate) struct Factors {
    pub turn: DMat3,
    pub shear: DMat3,
    pub scale: DVec3,
}

impl Factors {
    pub fn of(matrix: &Matrix) -> Self {
        let axes = DMat3::from_mat4(Mat4::from_cols_array_2d(matrix).as_dmat4());
        let mirror = if axes.determinant() < 0.0 { -1.0 } else { 1.0 };
        let scale = DVec3::new(
            mirror * axes.x_axis.length(),
            axes.y_axis.length(),
            axes.z_axis.length(),
        );
        let x = (mirror * axes.x_axis).normalize_or(DVec3::X);
        let y = axes
            .y_axis
            .reject_from_normalized(x)
            .normalize_or(x.any_orthonormal_vector());
        let turn = DMat3::from_cols(x, y, x.cross(y));
        let shear = turn.transpose() * axes * DMat3::from_diagonal(scale.recip());
        let is_sheared = shear.is_finite() && !shear.abs_diff_eq(DMat3::IDENTITY, 1e-4);
        Self {
            turn,
            shear: if is_sheared { shear } else { DMat3::IDENTITY },
            scale,
        }
    }

    /// The turn with any mirroring: what becomes of a direction.
    pub fn frame(&self) -> DMat3 {
        self.turn * DMat3::from_diagonal(self.scale.signum())
    }
}

impl Pose {
    pub fn of(matrix: &Matrix) -> Self {
        let Factors { turn, scale, .. } = Factors::of(matrix);
        let (z, y, x) = turn.to_euler(EulerRot::ZYX);
        // Adding zero turns -0 into 0.
        let degrees = |angle: f64| ((angle.to_degrees() * 1e4).round() / 1e4 + 0.0) as f32;
        let six_digits = |value: f64| format!("{value:.5e}").parse().unwrap_or(value as f32);
        Self {
            position: Vec3::from_slice(&matrix[3]).into(),
            rotation: [x, y, z].map(degrees),
            scale: scale.to_array().map(six_digits),
        }
    }

    /// The matrix, which keeps as much of `old` as still holds: all its bits, or its axes, or its shear.
    pub fn matrix(&self, old: Option<&Matrix>) -> Result<Matrix> {
        let mut matrix = match old.filter(|old| self.has_axes_of(old)) {
            Some(old) if same(&old[3][..3], &self.position) => return Ok(*old),
            Some(old) => *old,
            None => self.axes(old.map_or(DMat3::IDENTITY, |old| Factors::of(old).shear))?,
        };
        check_points(&[self.position])?;
        matrix[3][..3].copy_from_slice(&self.position);
        Ok(matrix)
    }

    pub fn turn(&self) -> DMat3 {
        let [x, y, z] = self.rotation.map(|degrees| f64::from(degrees).to_radians());
        DMat3::from_euler(EulerRot::ZYX, z, y, x)
    }

    /// Compared with some slack, as trigonometry differs in its last bit from one system to another.
    fn has_axes_of(&self, old: &Matrix) -> bool {
        let (shown, factors) = (Self::of(old), Factors::of(old));
        let scale_error = (Vec3::from(self.scale).as_dvec3() / factors.scale - 1.0).abs();
        (same(&self.rotation, &shown.rotation) || self.turn().abs_diff_eq(factors.turn, ROUNDING))
            && (same(&self.scale, &shown.scale) || scale_error.cmple(DVec3::splat(ROUNDING)).all())
    }

    fn axes(&self, shear: DMat3) -> Result<Matrix> {
        if !self
            .scale
            .iter()
            .all(|scale| (1e-6..1e6).contains(&scale.abs()))
            || !Vec3::from(self.rotation).is_finite()
        {
            return Err(Error::refused(
                "the rotation must be finite and no scale near 0 or over a million, as the game has to invert the matrix; \
                 to hide a prop, set `visible` to false",
            ));
        }
        let axes = self.turn() * shear * DMat3::from_diagonal(Vec3::from(self.scale).as_dvec3());
        Ok(DMat4::from_mat3(axes).as_mat4().to_cols_array_2d())
    }
}

/// How far a matrix has moved, if that is all that happened to it.
pub(super) fn shift(old: &Matrix, new: &Matrix) -> Option<Vec3> {
    same(old[..3].as_flattened(), new[..3].as_flattened())
        .then(|| Vec3::from_slice(&new[3]) - Vec3::from_slice(&old[3]))
}

pub(super) fn check_points(points: &[[f32; 3]]) -> Result<()> {
    match points
        .as_flattened()
        .iter()
        .find(|coordinate| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(*coordinate))
    {
        Some(far) => Err(Error::refused(format!(
            "{far} is not within {MAX_COORDINATE} of the origin; positions are in centimetres"
        ))),
        None => Ok(()),
    }
}
