//! Any transform as the moves, turns and scales that glTF allows.

use glam::{DMat3, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf_json as json;

use super::finite;
use crate::Transform;

/// Axes count as square when the cosine between them is under this.
const SQUARE: f64 = 1e-4;

/// Gives `node` the transform. If that shears, the result is a turn for a child node to finish it.
pub(super) fn place(node: &mut json::Node, transform: Transform) -> Option<Quat> {
    let ((translation, rotation, scale), inner) = match transform {
        Transform::Parts {
            translation,
            rotation,
            scale,
        } => ((translation, rotation, scale), None),
        Transform::Matrix(matrix) => split(matrix),
    };
    node.translation = (translation != Vec3::ZERO).then(|| translation.to_array().map(finite));
    node.rotation =
        (rotation != Quat::IDENTITY).then(|| json::scene::UnitQuaternion(unit(rotation)));
    node.scale = (scale != Vec3::ONE).then(|| scale.to_array().map(finite));
    inner
}

/// The rotation at unit length, or none at all if it has no direction.
pub(super) fn unit(rotation: Quat) -> [f32; 4] {
    let unit = glam::Vec4::from(rotation).normalize_or(glam::Vec4::W);
    unit.to_array().map(|part| part.clamp(-1.0, 1.0))
}

/// A singular value decomposition by Jacobi's method: the matrix's axes are turned in pairs until
/// they are square, and the inner turn undoes that.
fn split(matrix: Mat4) -> ((Vec3, Quat, Vec3), Option<Quat>) {
    let mut axes = DMat3::from_mat4(matrix.as_dmat4());
    let mut turned = DQuat::IDENTITY;
    for about in (0..3).cycle().take(30) {
        let (a, b) = (axes.col((about + 1) % 3), axes.col((about + 2) % 3));
        if a.dot(b).abs() > SQUARE * a.length() * b.length() {
            let angle = 0.5 * (2.0 * a.dot(b) / (a.length_squared() - b.length_squared())).atan();
            let turn = DQuat::from_axis_angle(DVec3::AXES[about], angle);
            axes *= DMat3::from_quat(turn);
            turned *= turn;
        }
    }
    let rotation = nearest_rotation(axes);
    let scale = Vec3::from_array([0, 1, 2].map(|i| rotation.col(i).dot(axes.col(i)) as f32));
    let rotation = DQuat::from_mat3(&rotation).as_quat();
    let inner = (turned != DQuat::IDENTITY).then(|| turned.inverse().as_quat());
    ((matrix.w_axis.truncate(), rotation, scale), inner)
}

/// The rotation whose axes lie along these square ones, of which any may be flattened to nothing.
fn nearest_rotation(axes: DMat3) -> DMat3 {
    let axes = [axes.x_axis, axes.y_axis, axes.z_axis];
    let longest = axes.iter().map(|axis| axis.length()).fold(0.0, f64::max);
    // What rounding leaves of a flattened axis points anywhere.
    let real = |axis: DVec3| (axis.length() > longest * 1e-6).then(|| axis.normalize_or_zero());
    let [x, y, z] = axes.map(|axis| real(axis).unwrap_or_default());
    let square_to = |axis: DVec3, or| {
        axis.try_normalize()
            .map_or(or, |a| a.any_orthonormal_vector())
    };
    let x = x.normalize_or(y.cross(z).normalize_or(square_to(y + z, DVec3::X)));
    let y = y.normalize_or(z.cross(x).normalize_or(square_to(x, DVec3::Y)));
    DMat3::from_cols(x, y, x.cross(y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sheared_mirrored_and_flat_matrices_are_rebuilt_from_their_parts() {
        let turn = Mat4::from_rotation_translation(Quat::from_rotation_z(0.7), Vec3::splat(5.0));
        let scales = [
            [1.0, 1.0, 1.0],
            [3.0, 1.0, 0.5],
            [-2.0, 1.0, 1.0],
            [0.0, 2.0, 1.0],
        ];
        for scale in scales.map(|scale| Mat4::from_scale(scale.into())) {
            for matrix in [turn * scale, scale * turn * Mat4::from_rotation_x(0.4)] {
                let ((translation, rotation, scale), inner) = split(matrix);
                let rebuilt = Mat4::from_scale_rotation_translation(scale, rotation, translation)
                    * Mat4::from_quat(inner.unwrap_or_default());
                assert!(rebuilt.abs_diff_eq(matrix, 1e-3), "{matrix} as {rebuilt}");
            }
            assert_eq!(split(turn * scale).1, None);
        }
    }
}
