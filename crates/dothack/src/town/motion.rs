//! A rig's tracks and morph records as the scene's keys.

use levelwright_scene::glam::{Quat, Vec2, Vec3};
use levelwright_scene::{Interpolation, Keys};

use super::files::{Files, Key};
use super::rig::{Joint, Rig, rising, sample, turn};
use crate::ccs::{MaterialTracks, MaybeTrack, MorphTarget, MorphWeights, Track};
use crate::known::FRAMES_PER_SECOND;

/// A channel that has no node yet, so that every copy of an animation can share it.
#[derive(Clone)]
pub(super) struct Motion {
    pub times: Vec<f32>,
    pub keys: Keys,
    pub interpolation: Interpolation,
}

impl Motion {
    /// Holds the last key until `last_frame`, so that a loop has the game's length.
    fn new<T: Clone>(
        mut keys: Vec<(f32, T)>,
        last_frame: u32,
        wrap: fn(Vec<T>) -> Keys,
        interpolation: Interpolation,
    ) -> Self {
        let end = last_frame as f32;
        keys.extend(
            keys.last()
                .filter(|&&(frame, _)| frame < end)
                .map(|(_, value)| (end, value.clone())),
        );
        let (times, values) = keys
            .into_iter()
            .map(|(frame, value)| (frame / FRAMES_PER_SECOND, value))
            .unzip();
        Self {
            times,
            keys: wrap(values),
            interpolation,
        }
    }

    /// How many numbers it holds, roughly.
    pub fn size(&self) -> usize {
        match &self.keys {
            Keys::Weights(weights) => weights.iter().map(|key| key.len() + 1).sum(),
            Keys::Translation(_) | Keys::Rotation(_) | Keys::Scale(_) => self.times.len(),
        }
    }
}

pub(super) fn transforms(joint: &Joint<'_>, last_frame: u32) -> Vec<Motion> {
    let Some(tracks) = joint.tracks else {
        return Vec::new();
    };
    let motions = [
        keyed(
            &tracks.position,
            last_frame,
            Vec3::from,
            Vec3::lerp,
            Keys::Translation,
        ),
        keyed(
            &tracks.rotation,
            last_frame,
            turn,
            Quat::slerp,
            Keys::Rotation,
        ),
        keyed(
            &tracks.scale,
            last_frame,
            Vec3::from,
            Vec3::lerp,
            Keys::Scale,
        ),
    ];
    motions.into_iter().flatten().collect()
}

fn keyed<V: Clone>(
    track: &MaybeTrack<[f32; 3]>,
    last_frame: u32,
    value: fn([f32; 3]) -> V,
    mix: fn(V, V, f32) -> V,
    wrap: fn(Vec<V>) -> Keys,
) -> Option<Motion> {
    let Some(Track::Keys(stored)) = track.as_deref() else {
        return None;
    };
    let played = rising(stored.iter().copied()).filter(|&(frame, _)| frame < last_frame);
    let mut keys: Vec<_> = played
        .map(|(frame, key)| (frame as f32, value(key)))
        .collect();
    keys.push((
        last_frame as f32,
        sample(track, last_frame as f32, value, mix)?,
    ));
    Some(Motion::new(keys, last_frame, wrap, Interpolation::Linear))
}

/// The weight of each of `targets`, stepping from frame to frame.
pub(super) fn morph_weights(
    rig: &Rig<'_>,
    records: &[(u32, &MorphWeights)],
    targets: &[Key],
    files: &Files<'_>,
    file: usize,
) -> Motion {
    let weights = |record: &MorphWeights| {
        let mut weights = vec![0.0; targets.len()];
        for MorphTarget(id, weight) in &record.targets {
            let key = files.resolve(file, id);
            if let Some(slot) = targets.iter().position(|&target| Some(target) == key) {
                // The game blends in fixed point.
                weights[slot] += (weight * 4096.0).trunc() / 4096.0;
            }
        }
        weights
    };
    // Frame 0's record is never applied: a loop comes round still showing its last.
    let applied = rising(records.iter().copied())
        .filter(|&(frame, _)| (1..=rig.last_frame()).contains(&frame));
    let mut keys: Vec<_> = applied
        .map(|(frame, record)| (frame as f32, weights(record)))
        .collect();
    let carried = keys
        .last()
        .filter(|_| rig.anime.is_some_and(|anime| anime.loops()));
    keys.insert(
        0,
        (
            0.0,
            carried.map_or_else(|| vec![0.0; targets.len()], |(_, last)| last.clone()),
        ),
    );
    Motion::new(keys, rig.last_frame(), Keys::Weights, Interpolation::Step)
}

/// Passes evenly through baked poses. The first of `frames` is the rest pose, and has no target.
pub(super) fn pose_weights(frames: &[f32], last_frame: u32) -> Motion {
    let only = |pose: usize| {
        (1..frames.len())
            .map(|target| f32::from(target == pose))
            .collect()
    };
    let keys = frames
        .iter()
        .enumerate()
        .map(|(pose, &frame)| (frame, only(pose)))
        .collect();
    Motion::new(keys, last_frame, Keys::Weights, Interpolation::Linear)
}

/// A material's mean speed over the animation, in repeats a second of the upright picture.
pub(super) fn scroll(tracks: &MaterialTracks, last_frame: u32) -> Vec2 {
    let at = |track, frame| {
        sample(
            track,
            frame,
            |value: f32| value,
            |from, to, part| from + (to - from) * part,
        )
        .unwrap_or(0.0)
    };
    let end = last_frame.max(1) as f32;
    let speed = |track| (at(track, end) - at(track, 0.0)) * FRAMES_PER_SECOND / end;
    Vec2::new(speed(&tracks.u), -speed(&tracks.v))
}
