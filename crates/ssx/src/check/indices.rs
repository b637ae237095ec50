//! Indices from one record to another.

use super::Findings;
use crate::bytes::pick;
use crate::course::LightKind;
use crate::pbd::{Model, Pbd};
use crate::surface::Surface;

pub(super) fn check(pbd: &Pbd, found: &mut Findings) {
    for (at, patch) in pbd
        .patches
        .iter()
        .enumerate()
        .filter(|(_, patch)| Surface(patch.surface).name().is_none())
    {
        let message = format!("the game has no surface type {}", patch.surface);
        found.error(
            "ssx-index-out-of-range",
            format!("patches.{at}.surface"),
            message,
            "choose one from 0 to 18",
        );
    }
    for (at, light) in pbd
        .lights
        .iter()
        .enumerate()
        .filter(|(_, light)| LightKind(light.kind).name().is_none())
    {
        let message = format!("the game has no kind of light {}", light.kind);
        found.error(
            "ssx-index-out-of-range",
            format!("lights.{at}.kind"),
            message,
            "choose one from 0 to 3",
        );
    }
    for (at, instance) in pbd.particle_instances.iter().enumerate() {
        found.index(
            instance.model,
            "particle model",
            pbd.particle_models.len(),
            || format!("particle_instances.{at}.model"),
        );
    }
    for (at, material) in pbd.materials.iter().enumerate().filter(|_| !pbd.is_sky()) {
        found.optional_index(material.flipbook, "flipbook", pbd.flipbooks.len(), || {
            format!("materials.{at}.flipbook")
        });
    }
    for (at, block) in pbd.material_blocks.iter().enumerate() {
        for (slot, &material) in block.iter().enumerate() {
            found.index(material, "material", pbd.materials.len(), || {
                format!("material_blocks.{at}.{slot}")
            });
        }
    }
    if pbd.texture_count > 0 {
        textures(pbd, pbd.texture_count as usize, found);
    }
    instances(pbd, found);
    pbd.models
        .iter()
        .enumerate()
        .for_each(|(at, each)| model(pbd, at, each, found));
    hashes(pbd, found);
}

pub(super) fn textures(pbd: &Pbd, count: usize, found: &mut Findings) {
    for (at, patch) in pbd.patches.iter().enumerate() {
        found.optional_index(patch.texture, "texture", count, || {
            format!("patches.{at}.texture")
        });
    }
    for (at, material) in pbd.materials.iter().enumerate() {
        found.optional_index(material.texture, "texture", count, || {
            format!("materials.{at}.texture")
        });
    }
    for (at, flipbook) in pbd.flipbooks.iter().enumerate() {
        for (frame, &texture) in flipbook.iter().enumerate() {
            found.index(texture, "texture", count, || {
                format!("flipbooks.{at}.{frame}")
            });
        }
    }
}

fn instances(pbd: &Pbd, found: &mut Findings) {
    let last_slots: Vec<Option<u32>> = pbd
        .models
        .iter()
        .map(|model| model.parts().map(|part| part.slot).max())
        .collect();
    for (at, instance) in pbd.instances.iter().enumerate() {
        found.index(instance.model, "model", pbd.models.len(), || {
            format!("instances.{at}.model")
        });
        let Some(&Some(last_slot)) = pick(&last_slots, instance.model) else {
            continue;
        };
        let field = || format!("instances.{at}.material_block");
        found.index(
            instance.material_block,
            "material block",
            pbd.material_blocks.len(),
            field,
        );
        if let Some(block) = pick(&pbd.material_blocks, instance.material_block)
            .filter(|block| block.len() <= last_slot as usize)
        {
            let message = format!(
                "its model draws with slot {last_slot}, but block {} has {} materials",
                instance.material_block,
                block.len()
            );
            found.error(
                "ssx-index-out-of-range",
                field(),
                message,
                "use the model's own block, or lengthen this one",
            );
        }
    }
}

fn model(pbd: &Pbd, at: usize, model: &Model, found: &mut Findings) {
    found.optional_index(
        model.material_block,
        "material block",
        pbd.material_blocks.len(),
        || format!("models.{at}.material_block"),
    );
    for (index, node) in model.nodes.iter().enumerate() {
        found.optional_index(node.parent, "earlier node", index, || {
            format!("models.{at}.nodes.{index}.parent")
        });
        if let Some(animation) = node
            .animation
            .as_ref()
            .filter(|animation| animation.mask.count_ones() as usize != animation.channels.len())
        {
            let message = format!(
                "the mask names {} channels, but there are {}",
                animation.mask.count_ones(),
                animation.channels.len()
            );
            found.error(
                "ssx-index-out-of-range",
                format!("models.{at}.nodes.{index}.animation"),
                message,
                "give one channel for each bit",
            );
        }
    }
}

fn hashes(pbd: &Pbd, found: &mut Findings) {
    let Some(hashes) = &pbd.hashes else { return };
    for (list, entries, count) in [
        ("patches", &hashes.patches, pbd.patches.len()),
        ("instances", &hashes.instances, pbd.instances.len()),
        (
            "models",
            &hashes.models,
            pbd.models.len().max(pbd.particle_instances.len()),
        ),
        ("lights", &hashes.lights, pbd.lights.len()),
        ("splines", &hashes.splines, pbd.splines.len()),
        ("cameras", &hashes.cameras, pbd.cameras.len()),
    ] {
        for (at, entry) in entries.iter().enumerate() {
            found.index(entry.index, "record", count, || {
                format!("hashes.{list}.{at}.index")
            });
        }
        if !entries.is_sorted_by_key(|entry| entry.hash) {
            let message =
                "the list is not in order of hash, so a search by halves would miss names";
            found.warning(
                "ssx-hashes-unsorted",
                format!("hashes.{list}"),
                message,
                "sort it in a dump",
            );
        }
    }
}
