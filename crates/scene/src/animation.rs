//! Keyed animation.

use glam::{Quat, Vec3};
use serde::Serialize;

use crate::{Extras, NodeId};

/// Changes to some nodes over one stretch of time.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Animation {
    /// The game's own name for it, where there is one.
    pub name: String,
    /// What changes. No two may change the same property of one node.
    pub channels: Vec<Channel>,
    /// Whether it starts again after its last key.
    pub looping: bool,
    /// What else the game says about it.
    pub extras: Extras,
}

impl Animation {
    /// An animation that loops.
    pub fn new(name: impl Into<String>, channels: Vec<Channel>) -> Self {
        Self {
            name: name.into(),
            channels,
            looping: true,
            extras: Extras::new(),
        }
    }
}

/// The changes to one property of one node. Outside its keys, the nearest one holds.
#[derive(Clone, Debug, Serialize)]
pub struct Channel {
    /// The node that changes.
    pub node: NodeId,
    /// The time of each key, in seconds. A key that is no later than one before it is ignored.
    pub times: Vec<f32>,
    /// The value at each key.
    pub keys: Keys,
    /// What happens between keys.
    pub interpolation: Interpolation,
}

impl Channel {
    /// Gives `node` these keys at these times.
    pub fn new(node: NodeId, times: Vec<f32>, keys: Keys, interpolation: Interpolation) -> Self {
        Self {
            node,
            times,
            keys,
            interpolation,
        }
    }
}

/// A property, with its value at each key.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Keys {
    /// The node's move.
    Translation(Vec<Vec3>),
    /// The node's turn.
    Rotation(Vec<Quat>),
    /// The node's scale.
    Scale(Vec<Vec3>),
    /// For each key, the weight of every morph target of the node's mesh.
    Weights(Vec<Vec<f32>>),
}

/// What happens between two keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Interpolation {
    /// The earlier one holds.
    Step,
    /// An even change; a rotation goes the short way round.
    Linear,
}
