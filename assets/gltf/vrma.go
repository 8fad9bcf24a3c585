package gltf

import (
	"sinew/assets/gltf/internal/jsontree"
	"sinew/solver/anim"
)

// vrmAnimation returns the extension that makes a file a VRMA: a clip for any humanoid, on a skeleton of its own.
func vrmAnimation(root jsontree.Value) jsontree.Value {
	return root.Get("extensions").Get("VRMC_vrm_animation")
}

// completeVRMA makes joints of a VRMA's human bones, which no skin lists, and names its clip.
func (l *loader) completeVRMA(nodes []anim.Node) {
	extension := vrmAnimation(l.doc.Root)
	if !extension.Exists() {
		return
	}
	extension.Each("humanoid/humanBones/*/node", func(reference jsontree.Value) {
		if node := reference.IntOr(-1); node >= 0 && node < len(nodes) {
			nodes[node].Joint = true
		}
	})
	l.model.NameLoneClip(l.file.Stem())
}
