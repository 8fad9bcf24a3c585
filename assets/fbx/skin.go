package fbx

import (
	"math"
	"slices"

	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// bindPose is one pose in which every skinned mesh is undeformed. A glTF skin may keep its vertices
// in any space, and FBX importers expect them in the world, around the bones.
type bindPose struct {
	world []anim.Affine // of each node
	bound []bool        // a skin says where the node is
	nudge []anim.Vec3   // what was added to world; see [scene.disconnect]
	// places takes each skin's vertices into the world.
	places map[int]anim.Affine
}

func (s *scene) findBindPose() *bindPose {
	skeleton := s.model.Skeleton
	pose := &bindPose{
		make([]anim.Affine, len(s.nodes)), make([]bool, len(s.nodes)), make([]anim.Vec3, len(s.nodes)),
		map[int]anim.Affine{},
	}
	for _, m := range s.meshes {
		if _, done := pose.places[m.skin]; done || !m.skinned() {
			continue
		}
		skin := &s.model.Skins[m.skin]
		place := s.placeSkin(skin, m.node, pose)
		pose.places[m.skin] = place
		for i, joint := range skin.Joints {
			bind, ok := skin.InverseBind[i].Inverse()
			bind = place.Mul(bind)
			switch {
			case !ok:
			case s.isPlaceholder(bind, joint):
			case !pose.bound[joint]:
				pose.world[joint], pose.bound[joint] = bind, true
			case s.gap(bind, pose.world[joint], joint) > skeleton.Size()/1000:
				s.warn("the skins are bound in different poses; "+
					"the FBX keeps each, but an importer with one bind pose for "+
					"a skeleton, such as Blender, will deform %q wrongly", m.name)
			}
		}
	}
	for parent, helper := range s.scaleHelpers {
		unscale, ok := skeleton.Nodes[helper].Rest.Affine().Inverse()
		if ok && pose.bound[helper] && !pose.bound[parent] {
			pose.world[parent], pose.bound[parent] = pose.world[helper].Mul(unscale), true
		}
	}
	s.poseUnbound(pose)
	s.disconnect(pose)
	return pose
}

// isPlaceholder tells the inverse bind that some exporters give a joint without weights, by its wrong scale.
func (s *scene) isPlaceholder(bind anim.Affine, joint int) bool {
	rest := s.model.Skeleton.RestWorld()[joint].Scale()
	return s.model.Skeleton.Nodes[joint].Skin.Weight == 0 && bind.Scale().Dist(rest) > rest.Len()/100
}

// poseUnbound leaves the other nodes at rest in their parents. A bone drops its scale if no skin needs
// that, since Blender keeps a bone's scale only where it differs from the bind pose.
func (s *scene) poseUnbound(pose *bindPose) {
	skeleton, carries := s.model.Skeleton, slices.Clone(pose.bound)
	markAncestors(skeleton, carries)
	for _, i := range skeleton.Order() {
		if pose.bound[i] {
			continue
		}
		rest := skeleton.Nodes[i].Rest
		if s.nodes[i].bone && !carries[i] {
			rest.Scale = anim.IdentityTransform().Scale
		}
		pose.world[i] = rest.Affine()
		if parent := skeleton.Nodes[i].Parent; parent >= 0 {
			pose.world[i] = pose.world[parent].Mul(pose.world[i])
		}
	}
}

func markAncestors(skeleton *anim.Skeleton, marked []bool) {
	for _, i := range slices.Backward(skeleton.Order()) {
		if parent := skeleton.Nodes[i].Parent; marked[i] && parent >= 0 {
			marked[parent] = true
		}
	}
}

// disconnect moves each bone that lies on its parent's Y axis a hair off it. Blender would import
// such a bone as connected, and then ignore its translation.
func (s *scene) disconnect(pose *bindPose) {
	skeleton := s.model.Skeleton
	hair := skeleton.Size() / 200_000
	for _, i := range skeleton.Order() {
		parent := skeleton.Nodes[i].Parent
		if parent < 0 || s.nodes[i].merged || !s.nodes[i].bone || !s.nodes[parent].bone {
			continue
		}
		head, along := &pose.world[i].T, pose.world[parent].Y.Unit()
		if head.Sub(pose.world[parent].T).Reject(along).Len() < hair/2 {
			pose.nudge[i] = along.Perpendicular().Scale(hair)
			*head = head.Add(pose.nudge[i])
		}
	}
}

// placeSkin returns the matrix that puts a skin around its bones: where another skin has bound
// them already, or else as near as can be to their rest.
func (s *scene) placeSkin(skin *neutral.Skin, meshNode int, pose *bindPose) anim.Affine {
	rest := s.model.Skeleton.RestWorld()
	candidates, binds := []anim.Affine{anim.IdentityAffine(), rest[meshNode]}, make([]anim.Affine, len(skin.Joints))
	usual := len(candidates)
	for i, joint := range skin.Joints {
		var ok bool
		binds[i], ok = skin.InverseBind[i].Inverse()
		if ok && pose.bound[joint] && s.model.Skeleton.Nodes[joint].Skin.Weight > 0 {
			return pose.world[joint].Mul(skin.InverseBind[i])
		}
		candidates = append(candidates, rest[joint].Mul(skin.InverseBind[i]))
	}
	best, least := anim.IdentityAffine(), math.Inf(1)
	for c, place := range candidates {
		gaps := 0.0
		for i, joint := range skin.Joints {
			if s.model.Skeleton.Nodes[joint].Skin.Weight > 0 {
				gaps += s.gap(place.Mul(binds[i]), rest[joint], joint)
			}
		}
		if c >= usual {
			// A model whose rest is a pose must not be tilted to suit one bone, nor moved for rounding.
			gaps = 2*gaps + float64(len(binds))*s.model.Skeleton.Size()/1e5
		}
		if _, invertible := place.Inverse(); invertible && gaps < least {
			best, least = place, gaps
		}
	}
	return best
}

// gap measures how far apart two matrices put a bone's surroundings.
func (s *scene) gap(a, b anim.Affine, bone int) float64 {
	return a.T.Dist(b.T) + s.model.Skeleton.Nodes[bone].Tail.Len()*max(a.X.Dist(b.X), a.Y.Dist(b.Y), a.Z.Dist(b.Z))
}

// cluster is the vertices that one joint moves.
type cluster struct {
	indices []int32
	weights []float64
}

func clustersOf(m *mesh, joints int) []cluster {
	clusters, first := make([]cluster, joints), 0
	for _, part := range m.parts {
		for i, weight := range part.Weights {
			c, vertex := &clusters[part.Joints[i]], int32(first+i/part.Influences)
			switch last := len(c.indices) - 1; {
			case weight == 0:
			case last >= 0 && c.indices[last] == vertex:
				c.weights[last] += float64(weight)
			default:
				c.indices, c.weights = append(c.indices, vertex), append(c.weights, float64(weight))
			}
		}
		first += part.Vertices()
	}
	return clusters
}

// addSkin gives even a joint without weights a cluster, which is where importers find its bind pose.
func (s *scene) addSkin(m *mesh, geometry objectID, pose *bindPose) {
	deformer, id := s.object("Deformer", "Deformer", "Skin", m.name)
	deformer.Add("Version", record.Int(101))
	deformer.Add("Link_DeformAcuracy", record.Double(50))
	deformer.Add("SkinningType", record.Text("Linear"))
	s.connect(id, geometry)
	skin := &s.model.Skins[m.skin]
	unplace, _ := pose.places[m.skin].Inverse()
	for i, c := range clustersOf(m, len(skin.Joints)) {
		joint := skin.Joints[i]
		if joint == m.node && m.inPlace {
			continue // in FBX, what has no weight follows the mesh's own node
		}
		object, clusterID := s.object("Deformer", "SubDeformer", "Cluster", s.nodes[joint].name)
		object.Add("Version", record.Int(100))
		object.Add("UserData", record.Text(""), record.Text(""))
		if c.indices != nil {
			object.Add("Indexes", record.Array(c.indices))
			object.Add("Weights", record.Array(c.weights))
		}
		link := pose.world[joint]
		if own, ok := skin.InverseBind[i].Mul(unplace).Inverse(); ok && c.indices != nil {
			link = own
			link.T = link.T.Add(pose.nudge[joint])
		}
		toJoint, _ := link.Inverse()
		object.Add("Transform", s.matrix(toJoint.Mul(m.world)))
		object.Add("TransformLink", s.matrix(link))
		object.Add("TransformAssociateModel", s.matrix(s.armature(joint, pose)))
		s.connect(clusterID, id)
		s.connect(s.nodes[joint].id, clusterID)
	}
}

// armature returns the matrix of the node that a bone's skeleton hangs from. Blender places the mesh by it.
func (s *scene) armature(bone int, pose *bindPose) anim.Affine {
	for ; bone >= 0; bone = s.model.Skeleton.Nodes[bone].Parent {
		if !s.nodes[bone].bone {
			return pose.world[bone]
		}
	}
	return anim.IdentityAffine()
}

// addBindPose lists the skinned meshes, their bones and every ancestor of those.
func (s *scene) addBindPose(pose *bindPose) {
	if !slices.ContainsFunc(s.nodes, func(n node) bool { return n.bone }) {
		return
	}
	skeleton, entries := s.model.Skeleton, &record.Record{}
	add := func(id objectID, world anim.Affine) {
		entry := entries.Add("PoseNode")
		entry.Add("Node", id.value())
		entry.Add("Matrix", s.matrix(world))
	}
	for _, m := range s.meshes {
		if m.skinned() {
			add(m.id, m.world)
		}
	}
	listed := make([]bool, len(s.nodes))
	for i, n := range s.nodes {
		listed[i] = n.bone || skeleton.Nodes[i].Joint
	}
	markAncestors(skeleton, listed)
	for _, i := range skeleton.Order() {
		helper, helped := s.scaleHelpers[i]
		switch {
		case !listed[i] || s.nodes[i].merged || s.nodes[i].mesh != nil && s.nodes[i].mesh.skinned():
		case helped:
			add(s.nodes[i].id, pose.world[helper])
		default:
			add(s.nodes[i].id, pose.world[i])
		}
	}
	object, _ := s.object("Pose", "Pose", "BindPose", "BindPose")
	object.Add("Type", record.Text("BindPose"))
	object.Add("Version", record.Int(100))
	object.Add("NbPoseNodes", record.Int(len(entries.Children)))
	object.Children = append(object.Children, entries.Children...)
}
