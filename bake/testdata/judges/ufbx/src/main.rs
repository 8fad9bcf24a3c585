//! Usage: ufbx-judge FILE.fbx [TIMES...]
//!
//! Reads an FBX file with ufbx, in metres with Y up, and prints it as JSON. Each TIMES lists the seconds, with
//! commas between, at which the take in the same place is played.

use ufbx::{CoordinateAxes, EvaluateOpts, LoadOpts, Node, Scene};

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn path(node: &Node) -> String {
    match &node.parent {
        Some(parent) if !parent.is_root => format!("{}/{}", path(parent), node.element.name),
        _ => node.element.name.to_string(),
    }
}

/// Every mesh's vertices, in the world.
fn meshes(scene: &Scene) -> String {
    list(scene.nodes.iter().filter_map(|node| {
        let mesh = node.mesh.as_ref()?;
        Some(list(mesh.skinned_position.values.iter().map(|&vertex| {
            let mut p = vertex;
            if mesh.skinned_is_local {
                p = ufbx::transform_position(&node.geometry_to_world, vertex);
            }
            format!(r#"{{"X":{},"Y":{},"Z":{}}}"#, p.x, p.y, p.z)
        })))
    }))
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let options = LoadOpts {
        strict: true,
        target_unit_meters: 1.0,
        target_axes: CoordinateAxes::right_handed_y_up(),
        ..Default::default()
    };
    let scene = ufbx::load_file(&args[1], options).expect("ufbx cannot read the file");
    let nodes = scene.nodes.iter().filter(|node| !node.is_root);
    let nodes = list(nodes.map(|node| format!(r#"{{"Path":{:?},"Bone":{}}}"#, path(node), node.bone.is_some())));
    let warnings = list(scene.metadata.warnings.iter().map(|w| format!("{:?}", w.description.to_string())));
    let clips = list(scene.anim_stacks.iter().zip(&args[2..]).map(|(take, times)| {
        list(times.split(',').map(|time| {
            let options = EvaluateOpts { evaluate_skinning: true, ..Default::default() };
            let time = time.parse().expect("a time is no number");
            meshes(&ufbx::evaluate_scene(&scene, &take.anim, time, options).expect("ufbx cannot play the take"))
        }))
    }));
    println!(r#"{{"Nodes":{nodes},"Warnings":{warnings},"Clips":{clips}}}"#);
}
