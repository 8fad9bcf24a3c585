package gltf

import (
	"fmt"
	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"slices"
	"strconv"
	"strings"
)

// neededNodePaths lists where known extensions name a node that they cannot do without.
var neededNodePaths = []string{
	"extensions/VRM/humanoid/humanBones/*/node",
	"extensions/VRM/firstPerson/firstPersonBone",
	"extensions/VRM/secondaryAnimation/boneGroups/*/center",
	"extensions/VRM/secondaryAnimation/colliderGroups/*/node",
	"extensions/VRMC_vrm/humanoid/humanBones/*/node",
	"extensions/VRMC_vrm/firstPerson/meshAnnotations/*/node",
	"extensions/VRMC_vrm/expressions/*/*/morphTargetBinds/*/node",
	"extensions/VRMC_springBone/colliders/*/node",
	"extensions/VRMC_springBone/springs/*/center",
	"nodes/*/extensions/VRMC_node_constraint/constraint/*/source",
	"nodes/*/extensions/MSFT_lod/ids/*",
}

// optionalNodePaths lists the other places that name nodes, from which a removed one just goes.
var optionalNodePaths = []string{
	"scenes/*/nodes/*", "nodes/*/children/*", "skins/*/joints/*", "skins/*/skeleton",
	"animations/*/channels/*/target/node",
	"extensions/VRM/secondaryAnimation/boneGroups/*/bones/*",
	springsPath + "/*/joints/*/node",
}

const springsPath = "extensions/VRMC_springBone/springs"

// NeededNodes lists the nodes that a model's extensions cannot do without, such as a VRM's humanoid and springs.
func NeededNodes(m *neutral.Model) (nodes []int) {
	if doc := sourceOf(m).doc; doc != nil {
		for _, path := range neededNodePaths {
			doc.Root.Find(path, func(v jsontree.Value) bool {
				nodes = append(nodes, v.IntOr(-1))
				return false
			})
		}
	}
	if m.VRM != nil {
		for _, chain := range m.VRM.Springs {
			nodes = append(nodes, chain.End)
			for _, joint := range chain.Joints {
				nodes = append(nodes, joint.Node)
			}
		}
	}
	return slices.DeleteFunc(nodes, func(node int) bool { return node < 0 || node >= len(m.Skeleton.Nodes) })
}

// checkJSON makes sure that nothing in the file depends on a removed node.
func (r *removal) checkJSON() error {
	doc := sourceOf(r.model).doc
	if unknown := doc.UnknownExtensions(); len(unknown) > 0 {
		return fmt.Errorf("nodes cannot be removed, since the extension %.80q may refer to them by number; "+
			"export with every bone", unknown[0])
	}
	for i, json := range doc.Root.Get("nodes").Items() {
		light := json.Get("extensions").Get("KHR_lights_punctual")
		if r.removed(i) && (json.Get("mesh").Exists() || json.Get("camera").Exists() || light.Exists()) {
			return r.refuse(i, "it carries a mesh, a camera or a light")
		}
	}
	for _, path := range neededNodePaths {
		node := -1
		place, found := doc.Root.Find(path, func(v jsontree.Value) bool {
			node = v.IntOr(-1)
			return r.removed(node)
		})
		if found {
			return r.refuse(node, "%s needs it", place)
		}
	}
	return nil
}

func (r *removal) pointsAtRemoved(target jsontree.Value) bool {
	node, _ := splitNodePointer(pointerOf(target))
	return r.removed(node) || r.removed(target.Get("node").IntOr(-1))
}

// rewriteNodes takes the nodes out of the JSON, and renumbers every reference to the rest.
func (r *removal) rewriteNodes(root jsontree.Value) jsontree.Value {
	var nodes []jsontree.Value
	for i, json := range root.Get("nodes").Items() {
		if r.orphan(i) {
			json = withTransform(json, r.rest(i))
		}
		if !r.removed(i) {
			nodes = append(nodes, json.Rewrite("children", r.promote))
		}
	}
	root = root.With("nodes", jsontree.Array(nodes...)).Rewrite("scenes/*/nodes", r.promote)
	root = document.Renumber(root, r.numbers, slices.Concat(neededNodePaths, optionalNodePaths)...)
	root = root.Rewrite("animations/*/channels/*/target/extensions/KHR_animation_pointer/pointer", r.renumberPointer)
	for _, labels := range []string{"driven/*", "clips/*/bones/*/*"} {
		root = root.Rewrite("asset/extras/"+bakedKey+"/"+labels, r.renumberLabel)
	}
	return root.Rewrite(springsPath+"/*", withoutLostJoints).Rewrite(springsPath, jsontree.Value.OmitEmpty)
}

// promote replaces each removed node in a list with what remains below it.
func (r *removal) promote(list jsontree.Value) jsontree.Value {
	var pending, remaining []int
	for _, item := range slices.Backward(list.Items()) {
		pending = append(pending, item.IntOr(0))
	}
	for len(pending) > 0 {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !r.removed(node) {
			remaining = append(remaining, node)
			continue
		}
		for _, child := range slices.Backward(r.model.Skeleton.Children(node)) {
			pending = append(pending, child)
		}
	}
	return jsontree.ArrayOf(remaining, jsontree.Int).OmitEmpty()
}

func (r *removal) renumberPointer(pointer jsontree.Value) jsontree.Value {
	node, rest := splitNodePointer(pointer.Text())
	if node < 0 || node >= len(r.numbers) {
		return pointer
	}
	return jsontree.String(fmt.Sprintf("/nodes/%d/%s", r.numbers[node], rest))
}

func (r *removal) renumberLabel(label jsontree.Value) jsontree.Value {
	node, found := r.model.Skeleton.Lookup(label.Text())
	if found && strings.HasPrefix(label.Text(), "#") && label.Text() != r.model.Skeleton.Nodes[node].Name {
		label = jsontree.String("#" + strconv.Itoa(r.numbers[node]))
	}
	return label.If(found && !r.removed(node))
}

// withoutLostJoints drops a VRM 1.0 spring's joints that no longer have a node, and the spring if that is all of them.
func withoutLostJoints(spring jsontree.Value) jsontree.Value {
	spring = spring.Rewrite("joints/*", func(joint jsontree.Value) jsontree.Value {
		return joint.If(joint.Get("node").Exists())
	})
	return spring.If(spring.Get("joints").Len() > 0)
}

func (r *removal) rewriteSkins(doc *document.Document) error {
	skins := slices.Clone(doc.Root.Get("skins").Items())
	slots := make([][]uint16, len(skins))
	for i, old := range r.model.Skins {
		skin := old
		if slices.ContainsFunc(old.Joints, r.removed) {
			var err error
			if skin, slots[i], err = r.shrinkSkin(i); err != nil {
				return err
			}
			skins[i] = withSkin(skins[i], skin, doc)
		}
		if len(skin.Joints) == 0 || r.splits(skin.Joints) {
			return fmt.Errorf("%s would be left without a root joint; keep the node above its joints",
				describe(doc.Root, "skins", i))
		}
	}
	doc.Root = doc.Root.With("skins", jsontree.Array(skins...).OmitEmpty())
	return reweight(r.model, doc, slots, neutral.MaxInfluences)
}

// splits reports whether joints hang from several nodes that are about to become roots.
func (r *removal) splits(joints []int) bool {
	top := func(node int) int {
		for r.heirs[node] >= 0 {
			node = r.heirs[node]
		}
		return node
	}
	first := top(joints[0])
	return r.orphan(first) && slices.ContainsFunc(joints, func(joint int) bool { return top(joint) != first })
}

// shrinkSkin returns a skin without its removed joints, and where each old joint's weights go.
func (r *removal) shrinkSkin(index int) (skin neutral.Skin, slots []uint16, err error) {
	old, world := &r.model.Skins[index], r.model.Skeleton.RestWorld()
	slotOf := map[int]int{}
	for i, joint := range old.Joints {
		if !r.removed(joint) {
			slotOf[joint] = len(skin.Joints)
			skin.Joints, skin.InverseBind = append(skin.Joints, joint), append(skin.InverseBind, old.InverseBind[i])
		}
	}
	slots = make([]uint16, len(old.Joints))
	for i, weighted := range weightedJoints(r.model, index) {
		joint := old.Joints[i]
		heir := joint
		if r.removed(joint) {
			heir = r.heirs[joint]
		}
		if _, listed := slotOf[heir]; weighted && !listed {
			if heir < 0 {
				return skin, nil, r.refuse(joint, "it moves vertices, and has no parent to give them to")
			}
			// The heir joins the skin, bound so that these vertices stay where they rest.
			toHeir, _ := world[heir].Inverse()
			slotOf[heir] = len(skin.Joints)
			skin.Joints, skin.InverseBind = append(skin.Joints, heir),
				append(skin.InverseBind, toHeir.Mul(world[joint]).Mul(old.InverseBind[i]))
		}
		slots[i] = uint16(slotOf[heir])
	}
	return skin, slots, nil
}

// weightedJoints returns which of a skin's joints move a vertex.
func weightedJoints(m *neutral.Model, skin int) []bool {
	weighted := make([]bool, len(m.Skins[skin].Joints))
	for _, part := range m.Parts {
		for i := 0; part.Skin == skin && i < len(part.Weights); i++ {
			if part.Weights[i] > 0 {
				weighted[part.Joints[i]] = true
			}
		}
	}
	return weighted
}
