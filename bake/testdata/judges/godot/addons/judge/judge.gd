# Only Godot's editor imports models. Once it has, this plays what asked.json lists, and writes
# answer.json.
tool
extends EditorPlugin


func _enter_tree() -> void:
	var files = get_editor_interface().get_resource_filesystem()
	files.connect("resources_reimported", self, "judge", [], CONNECT_DEFERRED | CONNECT_ONESHOT)


func judge(_imported: PoolStringArray) -> void:
	var file = File.new()
	file.open("res://asked.json", File.READ)
	var answers = []
	for asked in parse_json(file.get_as_text()):
		answers.append(play(asked))
	file.open("res://answer.json", File.WRITE)
	file.store_string(to_json(answers))
	file.close()
	OS.kill(OS.get_process_id())  # the headless editor hangs when it quits


func play(asked: Dictionary) -> Dictionary:
	var scene = load("res://" + asked.File).instance()
	add_child(scene)
	var player = scene.get_node("AnimationPlayer")
	var answer = {"Clips": [], "Loops": [], "Warnings": []}
	for clip in asked.Clips:
		if not player.has_animation(clip.Name):
			answer.Warnings.append("%s is not among %s" % [clip.Name, player.get_animation_list()])
			continue
		answer.Loops.append(player.get_animation(clip.Name).loop)
		player.play(clip.Name)
		var poses = []
		for time in clip.Times:
			player.seek(time, true)
			poses.append(meshes(scene))
		answer.Clips.append(poses)
	return answer


# Every mesh's vertices in the world, without blend shapes. The headless build skins nothing itself.
func meshes(node: Node) -> Array:
	var found = []
	if node is BoneAttachment:  # it would follow its bone a frame later
		var skeleton: Skeleton = node.get_parent()
		node.transform = skeleton.get_bone_global_pose(skeleton.find_bone(node.bone_name))
	if node is MeshInstance:
		found.append(vertices(node))
	for child in node.get_children():
		found += meshes(child)
	return found


func vertices(node: MeshInstance) -> Array:
	var palette = matrices(node)
	var points = []
	for surface in node.mesh.get_surface_count():
		var arrays = node.mesh.surface_get_arrays(surface)
		var positions = arrays[Mesh.ARRAY_VERTEX]
		var bones = arrays[Mesh.ARRAY_BONES]
		var weights = arrays[Mesh.ARRAY_WEIGHTS]
		for v in positions.size():
			var p = positions[v]
			if palette:
				p = Vector3()
				for i in range(4 * v, 4 * v + 4):
					p += palette[bones[i]].xform(positions[v]) * weights[i]
			p = node.global_transform.xform(p)
			points.append({"X": p.x, "Y": p.y, "Z": p.z})
	return points


func matrices(node: MeshInstance) -> Array:
	var palette = []
	for bind in node.skin.get_bind_count() if node.skin else 0:
		var skeleton = node.get_node(node.skeleton)
		var name = node.skin.get_bind_name(bind)
		var bone = skeleton.find_bone(name) if name else node.skin.get_bind_bone(bind)
		palette.append(skeleton.get_bone_global_pose(bone) * node.skin.get_bind_pose(bind))
	return palette
