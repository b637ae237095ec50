//! Animations.

use std::collections::HashSet;
use std::mem::discriminant;

use gltf_json as json;
use json::Index;
use json::animation::{Property, Sampler, Target};
use json::validation::Checked::Valid;

use super::mesh::padded;
use super::node::Written;
use super::transform::unit;
use super::{Writer, extras};
use crate::{Animation, Channel, Interpolation, Keys};

impl Writer<'_> {
    pub(super) fn animations(&mut self, nodes: &[Option<Written>]) {
        for animation in &self.scene.animations {
            self.animation(animation, nodes);
        }
    }

    fn animation(&mut self, animation: &Animation, nodes: &[Option<Written>]) {
        let (mut channels, mut samplers) = (Vec::new(), Vec::new());
        let mut taken = HashSet::new();
        for channel in &animation.channels {
            if let Some(node) = nodes[channel.node.index()]
                && taken.insert((channel.node, discriminant(&channel.keys)))
                && let Some((target, sampler)) = self.channel(channel, node)
            {
                channels.push(json::animation::Channel {
                    sampler: Index::push(&mut samplers, sampler),
                    target,
                    extensions: None,
                    extras: None,
                });
            }
        }
        if !channels.is_empty() {
            let mut facts = animation.extras.clone();
            facts.insert("loop".into(), animation.looping.into());
            self.root.push(json::Animation {
                name: Some(animation.name.clone()),
                channels,
                samplers,
                extensions: None,
                extras: extras(&facts),
            });
        }
    }

    /// `None` if it has no keys, or nothing for them to change.
    fn channel(&mut self, channel: &Channel, node: Written) -> Option<(Target, Sampler)> {
        let (times, node, path, output) = match &channel.keys {
            Keys::Translation(values) | Keys::Scale(values) => {
                let (times, values) = rising(&channel.times, values)?;
                let path = match channel.keys {
                    Keys::Scale(_) => Property::Scale,
                    _ => Property::Translation,
                };
                let output = self.floats(values.iter().map(|value| value.to_array()), None);
                (times, node.outer, path, output)
            }
            Keys::Rotation(values) => {
                let (times, values) = rising(&channel.times, values)?;
                let output = self.floats(values.iter().map(|&&value| unit(value)), None);
                (times, node.outer, Property::Rotation, output)
            }
            Keys::Weights(values) => {
                let mesh = self.root.nodes[node.inner.value()].mesh?;
                let targets = self.root.meshes[mesh.value()].weights.as_ref()?.len();
                let (times, values) = rising(&channel.times, values)?;
                let weights = values.iter().flat_map(|key| padded(key, targets));
                let output = self.floats(weights.map(|weight| [weight]), None);
                (times, node.inner, Property::MorphTargetWeights, output)
            }
        };
        let target = Target {
            node,
            path: Valid(path),
            extensions: None,
            extras: None,
        };
        let sampler = Sampler {
            input: self.bounded_floats(times.into_iter().map(|time| [time]), None),
            output,
            interpolation: Valid(match channel.interpolation {
                Interpolation::Step => json::animation::Interpolation::Step,
                Interpolation::Linear => json::animation::Interpolation::Linear,
            }),
            extensions: None,
            extras: None,
        };
        Some((target, sampler))
    }
}

/// The keys that each come later than all before them, if there are any.
fn rising<'a, T>(times: &[f32], values: &'a [T]) -> Option<(Vec<f32>, Vec<&'a T>)> {
    let mut kept = (Vec::new(), Vec::new());
    for (&time, value) in times.iter().zip(values) {
        if (0.0..f32::INFINITY).contains(&time) && kept.0.last().is_none_or(|&last| time > last) {
            kept.extend([(time, value)]);
        }
    }
    (!kept.0.is_empty()).then_some(kept)
}
