//! A clump or an animation as a tree of nodes that can be posed at any frame.

use std::collections::{HashMap, HashSet};

use levelwright_scene::Transform;
use levelwright_scene::glam::{Mat4, Quat, Vec3};

use super::files::{Files, Key};
use crate::ccs::{Anime, Body, MaybeTrack, MorphWeights, ObjectTracks, Pose, Track};

pub(super) struct Rig<'a> {
    /// Parents come before their children.
    pub joints: Vec<Joint<'a>>,
    /// For each model that morphs, its records and their frames.
    pub morphs: HashMap<Key, Vec<(u32, &'a MorphWeights)>>,
    pub anime: Option<&'a Anime>,
}

pub(super) struct Joint<'a> {
    pub name: &'a str,
    pub parent: Option<usize>,
    /// The object that it is, or is an instance of.
    pub object: Option<Key>,
    pub model: Option<Key>,
    pub tracks: Option<&'a ObjectTracks>,
    /// Where it stays if it has no tracks.
    rest: Option<&'a Pose>,
}

/// The game turns about Z, then Y, then X.
pub(super) fn turn(degrees: [f32; 3]) -> Quat {
    let [x, y, z] = degrees.map(f32::to_radians);
    Quat::from_rotation_x(x) * Quat::from_rotation_y(y) * Quat::from_rotation_z(z)
}

impl<'a> Rig<'a> {
    /// Gives `None` for a chunk that is neither a clump nor an animation.
    pub fn new(files: &Files<'a>, key: Key) -> Option<Self> {
        match files.body(key) {
            Body::Clump(clump) => {
                let members: Vec<_> = clump
                    .nodes
                    .iter()
                    .filter_map(|id| files.resolve(key.file, id))
                    .collect();
                Some(Self {
                    joints: joints(files, &members, &HashMap::new()),
                    morphs: HashMap::new(),
                    anime: None,
                })
            }
            Body::Animation(anime) => Some(Self::animated(files, key.file, anime)),
            _ => None,
        }
    }

    fn animated(files: &Files<'a>, file: usize, anime: &'a Anime) -> Self {
        let (mut members, mut tracks, mut morphs) =
            (Vec::new(), HashMap::new(), HashMap::<_, Vec<_>>::new());
        let mut morphers = HashSet::new();
        for (frame, record) in anime.timeline() {
            match record {
                Body::ObjectTracks(own) => {
                    let member = files.resolve(file, &own.object);
                    members.extend(member);
                    tracks.extend(member.map(|member| (member, &**own)));
                }
                Body::MorphWeights(weights) => {
                    let Some(morpher) = files.resolve(file, &weights.morpher) else {
                        continue;
                    };
                    if let Body::Morpher(chunk) = files.body(morpher)
                        && let Some(base) = files.resolve(morpher.file, &chunk.base)
                    {
                        morphs.entry(base).or_default().push((frame, weights));
                        morphers.insert(&weights.morpher);
                    }
                }
                _ => {}
            }
        }
        // An animation that only morphs need not give its object any tracks.
        if members.is_empty() {
            members.extend(files.chunks(file).find_map(|(_, body)| match body {
                Body::ObjectSettings(settings) if morphers.contains(&settings.morpher) => {
                    files.resolve(file, &settings.object)
                }
                _ => None,
            }));
        }
        Self {
            joints: joints(files, &members, &tracks),
            morphs,
            anime: Some(anime),
        }
    }

    /// The last frame. A loop shows it and its first at the same moment.
    pub fn last_frame(&self) -> u32 {
        self.anime.map_or(0, |anime| anime.frames.saturating_sub(1))
    }

    /// How many joints and keys it has, which is the work of one pose.
    pub fn size(&self) -> usize {
        let tracks = self.joints.iter().filter_map(|joint| joint.tracks);
        let keys = tracks
            .flat_map(|it| [&it.position, &it.rotation, &it.scale])
            .map(|track| match track.as_deref() {
                Some(Track::Keys(keys)) => keys.len(),
                _ => 0,
            });
        self.joints.len() + keys.sum::<usize>()
    }

    /// Each joint's transform to the rig's root.
    pub fn pose(&self, frame: f32) -> Vec<Mat4> {
        let mut pose: Vec<Mat4> = Vec::with_capacity(self.joints.len());
        for joint in &self.joints {
            pose.push(
                joint.parent.map_or(Mat4::IDENTITY, |parent| pose[parent])
                    * joint.transform(frame).matrix(),
            );
        }
        pose
    }
}

/// Orders `members` parents first, with the instances above them. A cycle is cut where it closes.
fn joints<'a>(
    files: &Files<'a>,
    members: &[Key],
    tracks: &HashMap<Key, &'a ObjectTracks>,
) -> Vec<Joint<'a>> {
    let listed: HashSet<_> = members.iter().collect();
    let parent_of = |key: Key| {
        let parent = match files.body(key) {
            Body::Object(object) => &object.parent,
            Body::Instance(instance) => &instance.parent,
            _ => return None,
        };
        files
            .resolve(key.file, parent)
            .filter(|key| listed.contains(key) || matches!(files.body(*key), Body::Instance(_)))
    };
    let (mut joints, mut placed, mut met) = (Vec::new(), HashMap::new(), HashSet::new());
    for &member in members {
        let line = std::iter::successors(Some(member), |&key| parent_of(key));
        let unplaced: Vec<_> = line.take_while(|&key| met.insert(key)).collect();
        for key in unplaced.into_iter().rev() {
            let object = match files.body(key) {
                Body::Instance(instance) => files.resolve(key.file, &instance.target),
                _ => Some(key),
            };
            let model = object.and_then(|object| match files.body(object) {
                Body::Object(chunk) => files.resolve(object.file, &chunk.model),
                _ => None,
            });
            let parent = parent_of(key).and_then(|parent| placed.get(&parent).copied());
            placed.insert(key, joints.len());
            joints.push(Joint {
                name: files.name(key),
                parent,
                object,
                model,
                tracks: tracks.get(&key).copied(),
                rest: object.and_then(|object| files.rest_pose(object)),
            });
        }
    }
    joints
}

impl Joint<'_> {
    pub fn transform(&self, frame: f32) -> Transform {
        let Some(tracks) = self.tracks else {
            return self
                .rest
                .map_or(Transform::IDENTITY, |pose| Transform::Parts {
                    translation: pose.position.into(),
                    rotation: turn(pose.rotation),
                    scale: pose.scale.into(),
                });
        };
        Transform::Parts {
            translation: sample(&tracks.position, frame, Vec3::from, Vec3::lerp)
                .unwrap_or(Vec3::ZERO),
            rotation: sample(&tracks.rotation, frame, turn, Quat::slerp).unwrap_or(Quat::IDENTITY),
            scale: sample(&tracks.scale, frame, Vec3::from, Vec3::lerp).unwrap_or(Vec3::ONE),
        }
    }

    /// The most opaque that it gets. glTF cannot fade a node, so it stays that way.
    pub fn alpha(&self) -> f32 {
        match self.tracks.and_then(|tracks| tracks.alpha.as_deref()) {
            None => 1.0,
            Some(Track::Constant(alpha)) => *alpha,
            Some(Track::Keys(keys)) => keys
                .iter()
                .map(|&(_, alpha)| alpha)
                .reduce(f32::max)
                .unwrap_or(1.0),
        }
    }
}

/// The keys that are later than all before them. A few hundred real tracks have others too.
pub(super) fn rising<T: Copy>(
    keys: impl IntoIterator<Item = (u32, T)>,
) -> impl Iterator<Item = (u32, T)> {
    let mut latest = None;
    keys.into_iter().filter(move |&(frame, _)| {
        let is_later = Some(frame) > latest;
        latest = latest.max(Some(frame));
        is_later
    })
}

/// A track's value: even between keys, and held outside them.
pub(super) fn sample<T: Copy, V>(
    track: &MaybeTrack<T>,
    frame: f32,
    value: impl Fn(T) -> V,
    mix: impl Fn(V, V, f32) -> V,
) -> Option<V> {
    let keys = match track.as_deref()? {
        Track::Constant(constant) => return Some(value(*constant)),
        Track::Keys(keys) => rising(keys.iter().copied()).map(|(at, key)| (at as f32, key)),
    };
    let mut before = None;
    for (at, key) in keys {
        if at > frame {
            let between = |(from, earlier): (f32, T)| {
                mix(value(earlier), value(key), (frame - from) / (at - from))
            };
            return Some(before.map_or_else(|| value(key), between));
        }
        before = Some((at, key));
    }
    before.map(|(_, key)| value(key))
}
