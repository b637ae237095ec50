//! Files that SSX-Library or EA wrote, against what SSX-Library reads from them.

use levelwright_core::{Action, Edit, Field, Value};
use levelwright_ssx::Pbd;
use levelwright_testkit::sha256;
use serde_json::json;

use crate::harness::{Files, Table, assert_close, floats, numbers, word};

fn expected(files: &Files, path: &str) -> Value {
    serde_json::from_slice(&files.read(path)).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The numbers of these fields, as the 32-bit floats or integers that they stand for.
fn fields(record: &Value, names: &str) -> Vec<f64> {
    let values = names
        .split(' ')
        .map(|name| Field::from(name).get(record).unwrap());
    values
        .flat_map(numbers)
        .map(|number| {
            if number.fract() == 0.0 && number.abs() < 5e9 {
                number
            } else {
                (number as f32).into()
            }
        })
        .collect()
}

#[track_caller]
fn assert_same(ours: &Value, our_fields: &str, theirs: &Value, their_fields: &str) {
    assert_eq!(
        fields(ours, our_fields),
        fields(theirs, their_fields),
        "{their_fields}"
    );
}

/// Our lists, the peer's, and the fields that correspond; an empty name is the whole record.
const FIELDS: [[&str; 4]; 10] = [
    [
        "patches",
        "lightmap.tile uvs.0 unused.uv_fillers.0 uvs.1 unused.uv_fillers.1 uvs.2 unused.uv_fillers.2 uvs.3 unused.uv_fillers.3 derived unused.id_kinds texture lightmap.page unused.leftovers",
        "Patches",
        "LightMapPoint UVPoint1 UVPoint2 UVPoint3 UVPoint4 R4C4 R4C3 R4C2 R4C1 R3C4 R3C3 R3C2 R3C1 R2C4 R2C3 R2C2 R2C1 R1C4 R1C3 R1C2 R1C1 LowestXYZ HighestXYZ Point1 Point2 Point3 Point4 Unknown2 TextureAssigment LightmapID Unknown5 Unknown6",
    ],
    [
        "instances",
        "derived lighting.colours previous next unknown_e4 material_block unknown_f4 lighting.directions",
        "Instances",
        "ModelID matrix4X4 LowestXYZ HighestXYZ LightColour1 LightColour2 LightColour3 AmbentLightColour PrevInstance NextInstance UnknownInt26 UnknownInt27 UnknownInt28 ModelID2 UnknownInt30 UnknownInt31 UnknownInt32 LightVector1 LightVector2 LightVector3 AmbentLightVector",
    ],
    [
        "particle_instances",
        "derived.matrix model derived.bounds unknown_5c",
        "particleInstances",
        "",
    ],
    ["materials", "", "materials", ""],
    ["material_blocks", "", "materialBlocks", "ints"],
    ["flipbooks", "", "textureFlipbooks", "ImagePositions"],
    [
        "lights",
        "glow_size glow_brightness unknown_0c colour direction derived unknown_4c unknown_50 unknown_54 unknown_58",
        "lights",
        "spriteRes UnknownFloat1 UnknownInt1 Colour Direction Position LowestXYZ HighestXYZ UnknownFloat2 UnknownInt2 UnknownFloat3 UnknownInt3",
    ],
    [
        "splines",
        "derived.bounds unknown_18 derived.segment_count derived.first_segment unknown_24",
        "splines",
        "",
    ],
    ["segments", "", "splinesSegments", ""],
    [
        "particle_models",
        "unknown_0c unknown_14 nodes.0.cloud",
        "particleModels",
        "U1 U3 U4 U5 ParticleObjectHeaders.0.ParticleObject.LowestXYZ ParticleObjectHeaders.0.ParticleObject.HighestXYZ ParticleObjectHeaders.0.ParticleObject.U1 ParticleObjectHeaders.0.ParticleObject.animationFrames",
    ],
];

/// `pairs` lines our records up with those that the peer's JSON holds.
fn compare_records(dump: &Value, peer: &Value, pairs: impl Fn(&[Value]) -> Vec<&Value>) {
    let both = |ours: &str, theirs: &str| {
        let ours = pairs(list(&dump[ours]));
        assert_eq!(ours.len(), list(&peer[theirs]).len(), "{theirs}");
        ours.into_iter().zip(list(&peer[theirs]))
    };
    for [ours, our_fields, theirs, their_fields] in
        FIELDS.into_iter().filter(|row| peer.get(row[2]).is_some())
    {
        both(ours, theirs)
            .for_each(|(ours, theirs)| assert_same(ours, our_fields, theirs, their_fields));
    }
    for (ours, theirs) in both("patches", "Patches") {
        assert_eq!(ours["show_off_only"], theirs["PatchVisablity"] != 0);
    }
    both("models", "modelData").for_each(|(ours, theirs)| compare_model(dump, ours, theirs));
}

fn compare_model(dump: &Value, model: &Value, peer: &Value) {
    assert_same(
        model,
        "material_block flags animation_frames position_range totals",
        peer,
        "MaterialBlockID Unknown3 AnimTime Scale TotalMeshCount VertexCount TriStripCount Unknown4 NonTriCount",
    );
    assert_eq!(
        list(&model["nodes"]).len(),
        list(&peer["ModelObjects"]).len()
    );
    for (node, object) in list(&model["nodes"])
        .iter()
        .zip(list(&peer["ModelObjects"]))
    {
        assert_eq!(node["parent"], object["ParentID"]);
        if object["IncludeMatrix"] == true {
            assert_same(node, "matrix", object, "matrix4X4");
        }
        if object["IncludeAnimation"] == true {
            let (ours, theirs) = (&node["animation"], &object["objectAnimation"]);
            assert_same(
                ours,
                "position rotation mask channels",
                theirs,
                "U1 U2 U3 U4 U5 U6 AnimationAction animationEntries.0.animationMaths animationEntries.1.animationMaths",
            );
        }
        if let Some(mesh) = node["meshes"][0].as_u64() {
            compare_mesh(
                dump,
                &numbers(&model["position_range"]),
                &model["meshes"][mesh as usize],
                &object["objectData"],
            );
        }
    }
}

fn compare_mesh(dump: &Value, range: &[f64], mesh: &Value, peer: &Value) {
    assert_same(
        mesh,
        "bounds flags faces",
        peer,
        "LowestXYZ HighestXYZ Flags FaceCount",
    );
    for (at, theirs) in list(&peer["MeshOffsets"]).iter().enumerate() {
        let part = &mesh["parts"][at];
        assert_same(
            part,
            "",
            theirs,
            "EntryLength MaterialBlockPos MeshDataLength StartPos Length1 Length2 Length3",
        );
        let chain = list(&dump["mesh_data"]["chains"])
            .iter()
            .find(|chain| chain["offset"] == part["data_offset"])
            .unwrap();
        for (at, chunk) in list(&theirs["FullMesh"]["meshChunk"]).iter().enumerate() {
            let batch = &chain["batches"][at];
            let scaled = |name: &str, units: &[f64], steps: f64| -> Vec<f64> {
                numbers(&batch[name])
                    .iter()
                    .zip(units.iter().cycle())
                    .map(|(value, unit)| value * unit / steps)
                    .collect()
            };
            assert_eq!(batch["strips"], chunk["Tristrip"]);
            assert_close(
                &scaled("positions", range, 32768.0),
                &numbers(&chunk["vertices"]),
                1e-3,
            );
            assert_close(
                &scaled("normals", &[1.0], 32768.0),
                &numbers(&chunk["normals"]),
                1e-6,
            );
            assert_close(
                &scaled("uvs", &[1.0], 4096.0),
                &numbers(&chunk["TextureCords"]),
                1e-6,
            );
        }
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn every_sample_round_trips() {
    let files = Files::samples();
    let mut count = 0;
    for entry in files.0.walk("").map(Result::unwrap) {
        if entry.container.is_some() {
            assert_eq!(files.0.round_trip(&entry.path).unwrap(), None);
        } else if [".pbd", ".ssh", ".ltg", ".ssf", ".map"]
            .iter()
            .any(|suffix| entry.path.to_lowercase().ends_with(suffix))
        {
            files.assert_round_trips(&entry.path);
        } else {
            continue;
        }
        count += 1;
    }
    assert_eq!(count, 35);
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn small_courses_read_as_the_peer_reads_them() {
    let files = Files::samples();
    for name in ["knoll.pbd", "knoll-filled.pbd", "knoll_sky.pbd"] {
        let (dump, all) = (
            files.dump(&format!("knoll/{name}")),
            expected(&files, &format!("knoll/expected/{name}.json")),
        );
        let peer = &all["pbd"];
        compare_records(&dump, peer, |records| records.iter().collect());
        assert_eq!(dump["texture_count"], peer["NumTextures"]);
        for (patch, points) in list(&dump["patches"])
            .iter()
            .zip(list(&all["patchControlPoints"]))
        {
            assert_close(&numbers(&patch["control_points"]), &numbers(points), 2e-3);
        }
        let segments = list(&dump["splines"])
            .iter()
            .flat_map(|spline| list(&spline["points"]).windows(4).step_by(3));
        assert_close(
            &segments.flatten().flat_map(numbers).collect::<Vec<_>>(),
            &numbers(&all["segmentControlPoints"]),
            2e-3,
        );
        for (ours, theirs) in list(&dump["cameras"]).iter().zip(list(&peer["Cameras"])) {
            let our_fields = "position rotation kind focal_length aspect aperture near far target up animation_frames animation.position animation.rotation animation.channels.1";
            let their_fields = "Translation Rotation Type FocalLength AspectRatio Aperture ClipPlane IntrestPoint UpVector AnimTime AnimationInitial.InitialPosition AnimationInitial.InitalRotation AnimationInitial.AnimationHeaders.1.AnimationDatas";
            assert_same(ours, our_fields, theirs, their_fields);
        }
        if name != "knoll_sky.pbd" {
            assert_same(
                &dump["hashes"],
                "instances lights cameras",
                &peer["hashData"],
                "InstanceHash LightsHash CameraHash",
            );
            assert_eq!(
                fields(&dump, "cameras.0.animation.mask cameras.1.animation.mask"),
                [0x21, 0x807].map(f64::from)
            );
            assert_eq!(dump["patches"][0]["surface"], "powder");
            assert_eq!(
                Pbd::parse(&files.read(&format!("knoll/{name}")))
                    .unwrap()
                    .triangle_count(),
                193
            );
        }
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_large_course_reads_as_the_peer_reads_it() {
    let (files, path) = (Files::samples(), "large/large.big/data/models/large.pbd");
    let (bytes, peer) = (
        files.read(path),
        expected(&files, "large/large.expected.json"),
    );
    assert_eq!(sha256(&bytes), peer["sha256"]);
    assert_eq!(
        Pbd::parse(&bytes).unwrap().triangle_count(),
        peer["triangles"]
    );
    let dump = files.dump(path);
    assert_same(
        &dump["as_read"],
        "patches instances splines lights particle_instances",
        &peer,
        "NumPatches NumInstances NumSplines NumLights NumParticleInstances",
    );
    compare_records(&dump, &peer["firstAndLast"], |records| {
        vec![&records[0], &records[records.len() - 1]]
    });
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn archives_hold_what_the_peer_put_in_them() {
    let files = Files::samples();
    for name in ["knoll.big", "knoll-bigf.big"] {
        let members = expected(&files, &format!("knoll/expected/{name}.json"));
        assert_eq!(
            files.0.files(&format!("knoll/{name}")).count(),
            list(&members).len()
        );
        for member in list(&members) {
            let path = format!("knoll/{name}/{}", member["name"].as_str().unwrap());
            assert_eq!(files.0.entry(&path).unwrap().size, member["size"]);
            assert_eq!(sha256(&files.read(&path)), member["sha256"]);
        }
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_grid_lists_what_the_peer_reads_from_it() {
    let files = Files::samples();
    let (dump, peer) = (
        files.dump("knoll/knoll.ltg"),
        expected(&files, "knoll/expected/knoll.ltg.json"),
    );
    assert!(
        !dump.to_string().contains("exact"),
        "our layout should be the peer's"
    );
    assert_same(
        &dump,
        "world cell_size sub_cell_size columns rows",
        &peer,
        "WorldBounds1 WorldBounds2 WorldBounds3 mainBboxSize nodeBoxSize pointerCount pointerListCount",
    );
    for (cell, sub) in (0..4).flat_map(|cell| (0..16).map(move |sub| (cell, sub))) {
        let (ours, theirs) = (
            &dump["cells"][cell]["sub_cells"][sub],
            &peer["mainBboxes"][cell % 2][cell / 2]["nodeBBoxes"][sub % 4][sub / 4],
        );
        let our_lists = "bounds patches instances race_instances show_off_instances segments lights_inside lights_crossing particle_instances";
        let their_lists = "WorldBounds1 PatchIndex InstanceIndex RaceInstanceIndex GemIndex SplineIndex LightIndex LightCrossingIndex ParticleIndex";
        for (our_list, their_list) in our_lists
            .replacen("bounds", "bounds.min", 1)
            .split(' ')
            .zip(their_lists.split(' '))
        {
            assert_same(ours, our_list, theirs, their_list);
        }
    }
}

/// Pixels with their colours as stored, which is how the peer gives them.
fn pictures(files: &Files, path: &str, is_half_strength: bool) -> Vec<(u32, u32, Vec<u8>)> {
    let images = Files::format(path)
        .pictures(files.file(path), &files.read(path))
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect::<Vec<_>>();
    let stored = |pixel: &[u8; 4]| {
        if is_half_strength {
            [
                pixel[0].div_ceil(2),
                pixel[1].div_ceil(2),
                pixel[2].div_ceil(2),
                pixel[3],
            ]
        } else {
            *pixel
        }
    };
    images
        .iter()
        .map(|(_, image)| {
            (
                image.width(),
                image.height(),
                image.pixels().iter().flat_map(stored).collect(),
            )
        })
        .collect()
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn banks_decode_to_the_peers_pixels() {
    let files = Files::samples();
    for (folder, name, is_half_strength) in [
        ("knoll", "knoll.ssh", true),
        ("knoll", "knoll_sky.ssh", true),
        ("knoll", "knoll_L.ssh", false),
        ("real-ssh", "FE_1.SSH", false),
        ("real-ssh", "merquery_city_sky.ssh", false),
    ] {
        let ours = pictures(&files, &format!("{folder}/{name}"), is_half_strength);
        let ours: Vec<Value> = ours
            .iter()
            .map(|(width, height, rgba)| json!([width, height, sha256(rgba)]))
            .collect();
        let peer = expected(&files, &format!("{folder}/expected/{name}.json"));
        let theirs: Vec<Value> = list(&peer["images"])
            .iter()
            .map(|image| json!([image["width"], image["height"], image["rgbaSha256"]]))
            .collect();
        assert_eq!(ours, theirs, "{name}");
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_banks_that_the_peer_fails_on_decode() {
    let files = Files::samples();
    let all = [
        pictures(&files, "real-ssh/DBGIRAD.SSH", false),
        pictures(&files, "real-ssh/FLEX16.SSH", false),
    ]
    .concat();
    assert_eq!(
        all.iter()
            .map(|(width, height, _)| [*width, *height])
            .collect::<Vec<_>>(),
        [[128; 2], [128; 2], [64; 2]]
    );
    // The first is a television test card, whose white square is white only with the palette unshuffled.
    assert_eq!(all[0].2[4 * (115 * 128 + 32)..][..4], [255; 4]);
    // Every palette entry is opaque, and anything past a palette is not.
    assert!(
        all.iter()
            .all(|(.., rgba)| rgba.chunks(4).all(|pixel| pixel[3] == 255))
    );
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn what_we_work_out_afresh_is_what_the_peer_stored() {
    let files = Files::unpacked(&Files::samples().0, "knoll/knoll.big");
    let old = files.read("knoll.pbd");
    let resets = [
        "patches.0",
        "patches.5",
        "instances.0",
        "instances.2",
        "splines.0",
    ];
    files
        .edit(
            "knoll.pbd",
            &resets.map(|record| Edit::new(format!("{record}.derived"), Action::Reset)),
        )
        .unwrap();
    let new = files.read("knoll.pbd");
    // The peer's distance cubic is fitted to other points, so it agrees only roughly.
    for (table, offset, count, tolerance) in [
        (Table::PATCHES, 0, 106, 0.01),
        (Table::INSTANCES, 0, 48, 1e-4),
        (Table::INSTANCES, 0xCC, 6, 0.1),
        (Table::SEGMENTS, 0, 20, 0.01),
    ] {
        for (old, new) in table.records(&old).into_iter().zip(table.records(&new)) {
            assert_close(
                &floats(new, offset, count),
                &floats(old, offset, count),
                tolerance,
            );
        }
    }
    assert_eq!(word(&new, 0x84), word(&old, 0x84));
    assert_eq!(
        files.findings("knoll.pbd"),
        [
            "ssx-approximate-box instances.1",
            "ssx-texture-count texture_count"
        ]
    );
    assert_eq!(files.get("knoll.pbd", "instances.4.listed"), "show_off");
    assert_eq!(
        files.get("knoll.pbd", "instances.0.name"),
        "Mdl_Tree_knoll_0_inst0"
    );
}
