package fbx

import (
	"cmp"
	"slices"

	"sinew/assets/fbx/internal/curve"
	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// node is what becomes of one of the skeleton's nodes.
type node struct {
	name string
	id   objectID
	// bone is set for a joint, for what lies between joints, and for what is animated under one:
	// importers animate nothing else inside a skeleton.
	bone bool
	// mesh is the mesh that it carries itself, if any.
	mesh *mesh
	// order is its rotation order, as an index into [curve.Orders].
	order int
	// merged is set if the file has no node for it. It then has the name and the id of its [scene.host].
	merged bool
}

// The subclasses of a Model.
const (
	boneModel  = "LimbNode"
	emptyModel = "Null"
	meshModel  = "Mesh"
)

// How a node takes its parent's scale.
const (
	inheritWholeMatrix  = 1
	inheritWithoutScale = 2
)

// planNodes names the nodes, and settles which are bones and where the meshes go.
func (s *scene) planNodes(takes []Take) {
	skeleton := s.model.Skeleton
	moves := make([]bool, len(s.nodes))
	for _, take := range takes {
		for _, track := range take.Clip.Tracks {
			moves[track.Node] = moves[track.Node] || track.Path != anim.Weights
		}
	}
	s.markBones(moves)
	s.nameNodes()
	s.gatherMeshes()
	for _, m := range s.meshes {
		// A skin ignores its node's transform in glTF and not in FBX, so a skinned mesh stands at
		// the root. It takes its node along unless something depends on where that is.
		// One from FBX stays where it was, since engines find its blend shapes by that path.
		owner := &s.nodes[s.host(m.node)]
		pinned := moves[m.node] || len(skeleton.Children(m.node)) > 0 || s.carriesCameraOrLight(m.node)
		if owner.bone || owner.mesh != nil || m.skinned() && pinned && !s.fromFBX() {
			m.name = s.nodeNames.claim(owner.name+"_mesh", "")
		} else {
			m.name, m.inPlace, owner.mesh = owner.name, s.fromFBX(), m
		}
	}
}

// nameNodes lets bones choose first, since animations find them by name. A model from FBX keeps even its repeats.
func (s *scene) nameNodes() {
	nodes := s.model.Skeleton.Nodes
	for _, bones := range [...]bool{true, false} {
		var chosen []int
		var wanted []string
		for i, n := range nodes {
			if s.nodes[i].bone == bones && !s.nodes[i].merged {
				chosen, wanted = append(chosen, i), append(wanted, n.Name)
			}
		}
		for i, name := range s.nodeNames.claimAll(wanted, map[bool]string{true: "Bone", false: "Node"}[bones]) {
			if s.fromFBX() {
				name = cmp.Or(clean(wanted[i]), name)
			}
			s.nodes[chosen[i]].name = name
		}
	}
}

func (s *scene) fromFBX() bool { return s.model.Convention != nil }

func (s *scene) carriesCameraOrLight(node int) bool {
	return slices.ContainsFunc(s.model.Scene.Cameras,
		func(c neutral.Camera) bool { return slices.Contains(c.Nodes, node) }) ||
		slices.ContainsFunc(s.model.Scene.Lights, func(l neutral.Light) bool { return slices.Contains(l.Nodes, node) })
}

func (s *scene) markBones(moves []bool) {
	skeleton := s.model.Skeleton
	underJoint := make([]bool, len(s.nodes))
	for _, i := range skeleton.Order() {
		parent := skeleton.Nodes[i].Parent
		underJoint[i] = skeleton.Nodes[i].Joint || parent >= 0 && underJoint[parent]
	}
	for _, i := range slices.Backward(skeleton.Order()) {
		n := &skeleton.Nodes[i]
		s.nodes[i].bone = s.nodes[i].bone || n.Joint || moves[i] && underJoint[i]
		if parent := skeleton.Nodes[i].Parent; s.nodes[i].bone && parent >= 0 && underJoint[parent] {
			s.nodes[parent].bone = true
		}
	}
	for parent, helper := range s.scaleHelpers {
		bone := s.nodes[parent].bone || s.nodes[helper].bone
		s.nodes[parent].bone, s.nodes[helper].bone = bone, bone
	}
	for i, n := range skeleton.Nodes {
		if n.Mesh && s.fromFBX() { // as its file had it, even inside a skeleton
			s.nodes[s.host(i)].bone = false
		}
	}
}

func (s *scene) addNodes() {
	skeleton := s.model.Skeleton
	for _, i := range skeleton.Order() {
		n, parent, rest := &s.nodes[i], objectID(0), s.restInFile(i)
		if p := skeleton.Nodes[i].Parent; p >= 0 {
			parent = s.nodes[p].id
		}
		inherit := inheritWholeMatrix
		if _, escapes := s.escapedScale(i); escapes {
			inherit = inheritWithoutScale
		}
		var p properties
		switch {
		case n.merged:
			n.id = parent
			if host := s.host(i); host >= 0 {
				n.name = s.nodes[host].name
			}
			continue
		case n.bone:
			n.id, p = s.addModel(n.name, boneModel, parent, rest, n.order, inherit)
			s.addAttribute(n, boneModel, "Skeleton")
		case n.mesh == nil:
			n.id, p = s.addModel(n.name, emptyModel, parent, rest, n.order, inherit)
			s.addAttribute(n, emptyModel, "Null")
		case n.mesh.skinned() && !n.mesh.inPlace:
			n.id, p = s.addModel(n.name, s.meshSubclass(), 0, anim.IdentityTransform(), 0, inheritWholeMatrix)
		default:
			n.id, p = s.addModel(n.name, s.meshSubclass(), parent, rest, n.order, inherit)
		}
		s.addVisibility(p, n.id, i)
		s.addExtras(p, neutral.Object{Kind: neutral.NodeObject, Index: i})
		if n.mesh != nil {
			n.mesh.id = n.id
		}
	}
	for _, m := range s.meshes {
		if m.id != 0 {
			continue
		}
		parent := s.nodes[m.node].id
		if m.skinned() {
			parent = 0
		}
		var p properties
		m.id, p = s.addModel(m.name, s.meshSubclass(), parent, anim.IdentityTransform(), 0, inheritWholeMatrix)
		s.addVisibility(p, m.id, m.node)
	}
}

func (s *scene) meshSubclass() string {
	if s.noMesh {
		return emptyModel
	}
	return meshModel
}

// transformProperties has a model's property for each path but the weights.
var transformProperties = [...]string{
	anim.Translation: "Lcl Translation", anim.Rotation: "Lcl Rotation", anim.Scale: "Lcl Scaling",
}

// factor returns what a path's values are multiplied by in the file.
func (s *scene) factor(path anim.Path) float64 {
	const percent = 100
	return [...]float64{anim.Translation: s.unit, anim.Rotation: degreesInRadian, anim.Scale: 1,
		anim.Weights: percent}[path]
}

func (s *scene) addModel(
	name, subclass string, parent objectID, rest anim.Transform, order, inherit int,
) (objectID, properties) {
	model, id := s.object("Model", "Model", subclass, name)
	model.Add("Version", record.Int(232))
	p := addProperties(model)
	p.choice("RotationOrder", order)
	p.on("RotationActive")
	p.choice("InheritType", inherit)
	p.integer("DefaultAttributeIndex", 0)
	values := [...]anim.Vec3{
		anim.Translation: rest.Translation, anim.Rotation: curve.Orders[order].Angles(rest.Rotation.Unit()),
		anim.Scale: rest.Scale,
	}
	for path, property := range transformProperties {
		p.vector(property, property, values[path].Scale(s.factor(anim.Path(path))))
	}
	model.Add("Shading", record.Flag(true))
	model.Add("Culling", record.Text("CullingOff"))
	s.connect(id, parent)
	return id, p
}

func (s *scene) addAttribute(n *node, subclass, flags string) {
	attribute, id := s.object("NodeAttribute", "NodeAttribute", subclass, n.name)
	attribute.Add("TypeFlags", record.Text(flags))
	s.connect(id, n.id)
}
