//! The scene model and its export, through the public API.

use levelwright_scene::glam::{Mat4, Quat, Vec2, Vec3, Vec4};
use levelwright_scene::*;
use levelwright_testkit::{glb_json, validate_glb};
use serde_json::{Value, json};

fn triangle(material: MaterialId) -> Primitive {
    let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Y];
    Primitive::new(material, corners, vec![[0, 1, 2]])
}

fn channel(node: NodeId, times: &[f32], keys: Keys) -> Channel {
    Channel::new(node, times.to_vec(), keys, Interpolation::Linear)
}

/// One of everything, with `odd` in every place where a damaged file could put a number.
fn sampler(odd: f32) -> Scene {
    let mut scene = Scene::new("sampler", UpAxis::Z);
    let (props, triggers) = (scene.layer("props"), scene.hidden_layer("triggers"));
    let image = Image::from_fn(2, 2, |x, y| [x as u8 * 255, y as u8 * 255, 0, 255]);
    let texture = scene.add_texture(Texture::new("check", image));
    let mut glow = Material::new("glow");
    (glow.texture, glow.lightmap) = (Some(texture), Some(texture));
    (glow.blend, glow.unlit, glow.scroll) = (Blend::Add, true, Vec2::X);
    let mut sheet = triangle(scene.add_material(glow));
    sheet.positions[0].z = odd;
    sheet.normals = vec![Vec3::splat(odd); 3];
    sheet.colors = vec![Vec4::splat(odd); 3];
    sheet.morphs = vec![vec![Vec3::splat(odd); 3]];
    sheet.triangles.push([0, 1, 9]);
    let mut water = Mesh::new("water", vec![sheet]);
    water.morph_targets = vec!["swell".into(), "ebb".into()];
    let water = Content::Mesh(scene.add_mesh(water));
    let mut fence = Material::flat("fence", Vec4::splat(odd));
    fence.blend = Blend::Cutout(odd);
    let fence = triangle(scene.add_material(fence));
    let fence = Content::Mesh(scene.add_mesh(Mesh::new("fence", vec![fence])));
    let nothing = Content::Mesh(scene.add_mesh(Mesh::new("nothing", vec![])));

    let origin = Origin::new("town.bin", "pools.0");
    let pool = scene.add_node(Node::new("pool", props, water.clone()).with_origin(origin));
    let shear = Mat4::from_scale(Vec3::new(odd, 1.0, 3.0)) * Mat4::from_rotation_y(0.5);
    scene.add_node(Node::new("pond", props, water).with_transform(Transform::Matrix(shear)));
    let trigger = scene.add_node(Node::new("trigger", triggers, fence));
    scene.add_node(Node::new("its child", props, Content::Group).with_parent(trigger));
    let (min, max) = (Vec3::ZERO, Vec3::splat(odd));
    let mut lamp = Light::new(LightKind::Point, max);
    lamp.range = Some(odd);
    let [fov_y, aspect, near, far] = [odd; 4];
    for content in [
        nothing,
        Content::Curve(Curve::new(vec![min, max], Vec4::ONE)),
        Content::Box(Bounds { min, max }),
        Content::Light(lamp),
        Content::Light(Light::new(LightKind::Ambient, max)),
        Content::Camera(Camera::new(fov_y, aspect, near, far)),
        Content::Marker(Marker::new("start", Vec4::ONE)),
    ] {
        scene.add_node(Node::new("thing", props, content).at(max));
    }
    let turns = vec![Quat::from_xyzw(odd, 0.0, 0.0, 0.0); 2];
    let channels = vec![
        channel(
            pool,
            &[0.0, 1.0, 1.0, 0.5],
            Keys::Weights(vec![vec![odd]; 4]),
        ),
        channel(pool, &[0.0, odd], Keys::Rotation(turns)),
        channel(pool, &[], Keys::Scale(vec![])),
        channel(trigger, &[0.0], Keys::Translation(vec![max])),
    ];
    scene.animations.push(Animation::new("tide", channels));
    scene
}

fn export(scene: &Scene) -> Value {
    glb_json(&scene.to_glb().unwrap())
}

fn named<'a>(list: &'a Value, name: &str) -> Option<&'a Value> {
    list.as_array()?.iter().find(|item| item["name"] == name)
}

#[test]
fn the_root_turns_the_level_y_up_and_scales_it() {
    let gltf = export(&sampler(2.0));
    let root = &gltf["nodes"][0];
    assert_eq!(root["scale"], json!([0.01, 0.01, 0.01]));
    let turn: Quat = serde_json::from_value(root["rotation"].clone()).unwrap();
    let turned = turn * Vec3::new(1.0, 2.0, 3.0);
    assert!(turned.abs_diff_eq(Vec3::new(1.0, 3.0, -2.0), 1e-5));
}

#[test]
fn a_hidden_layer_and_what_only_it_uses_are_left_out_until_asked_for() {
    let mut scene = sampler(2.0);
    let has = |scene: &Scene| {
        let gltf = export(scene);
        [
            ("nodes", "its child"),
            ("meshes", "fence"),
            ("materials", "fence"),
        ]
        .map(|(list, name)| named(&gltf[list], name).is_some())
    };
    assert_eq!(has(&scene), [false; 3]);
    scene.set_visible("Triggers", true).unwrap();
    assert_eq!(has(&scene), [true; 3]);
    let error = scene.set_visible("tigers", true).unwrap_err();
    assert!(error.to_string().ends_with("props, triggers"));
}

#[test]
fn instances_share_a_mesh_and_keep_their_origin() {
    let gltf = export(&sampler(2.0));
    let pool = named(&gltf["nodes"], "pool").unwrap();
    let pond = named(&gltf["nodes"], "pond (shear)").unwrap();
    assert_eq!((&pool["mesh"], &pond["mesh"]), (&json!(0), &json!(0)));
    let origin = json!({"file": "town.bin", "field": "pools.0"});
    assert_eq!(pool["extras"]["origin"], origin);
}

#[test]
fn keys_that_repeat_or_go_back_are_dropped() {
    let gltf = export(&sampler(2.0));
    let weights = &gltf["animations"][0]["samplers"][0];
    let count = |side: &str| &gltf["accessors"][weights[side].as_u64().unwrap() as usize]["count"];
    assert_eq!((count("input"), count("output")), (&json!(2), &json!(4)));
}

#[test]
fn a_picture_survives_png() {
    let image = Image::from_fn(5, 3, |x, y| [x as u8, y as u8, 200, 7 * x as u8]);
    let png = image.to_png();
    assert_eq!(Image::from_png(&png).unwrap(), image);
    assert!(Image::from_png(&png[..png.len() / 2]).is_err());
}

#[test]
#[ignore = "needs gltf-validator"]
fn exports_are_valid_whatever_numbers_the_scene_holds() {
    validate_glb(&Scene::new("empty", UpAxis::Y).to_glb().unwrap());
    for odd in [2.0, 0.0, -1.0, f32::NAN, f32::INFINITY, 1e-30] {
        let mut scene = sampler(odd);
        scene.set_visible("triggers", true).unwrap();
        validate_glb(&scene.to_glb().unwrap());
    }
}

#[test]
#[ignore = "needs gltf-validator"]
#[should_panic(expected = "GLB_UNEXPECTED_END_OF_CHUNK_DATA")]
fn the_validator_refuses_a_cut_file() {
    let glb = sampler(2.0).to_glb().unwrap();
    validate_glb(&glb[..glb.len() - 8]);
}
