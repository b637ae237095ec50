//! A level's lights, as markers. They light nothing, as its colours are baked.

use std::collections::HashSet;

use levelwright_scene::glam::{Quat, Vec3, Vec4};
use levelwright_scene::{Content, Marker, Node, Origin, Scene, Transform};

use super::files::SceneFile;
use super::rig::{sample, turn};
use crate::ccs::{Body, LightTracks};

/// Adds each light where the first animation that has it starts it. A distant one has no place, and
/// stands at the origin.
pub(super) fn add(scene: &mut Scene, file: &SceneFile<'_>) {
    let mut seen = HashSet::new();
    for (chunk, body) in file.ccs.bodies().enumerate() {
        let Body::Animation(anime) = body else {
            continue;
        };
        for (index, record) in anime.records.iter().enumerate() {
            if let Body::Other(other) = &record.body
                && let Some(light) = LightTracks::of(other)
                && let Some(row) = file.ccs.objects.get(light.row as usize)
                && seen.insert(light.row)
            {
                let color = sample(&light.color, 0.0, |it| it, |first, _, _| first);
                let [red, green, blue, _] = color.unwrap_or([255; 4]);
                let shown = Vec4::from([red, green, blue, 255].map(f32::from)) / 255.0;
                let place = Transform::rigid(
                    sample(&light.position, 0.0, Vec3::from, Vec3::lerp).unwrap_or_default(),
                    sample(&light.rotation, 0.0, turn, Quat::slerp).unwrap_or_default(),
                );
                let field = format!("chunks.{chunk}.records.{index}");
                let marker = Content::Marker(Marker::new("light", shown));
                let node = Node::new(row.name.to_string(), scene.hidden_layer("lights"), marker)
                    .with_transform(place)
                    .with_origin(Origin::new(file.path, field))
                    .with_extra("light", if light.is_distant { "distant" } else { "omni" })
                    .with_extra("colour", [red, green, blue].as_slice())
                    .with_extra("animation", anime.name.name());
                scene.add_node(node);
            }
        }
    }
}
