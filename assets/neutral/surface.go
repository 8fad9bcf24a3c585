package neutral

import "sinew/solver/anim"

// surfaceOf gathers the character's visible triangles, and welds the vertices that seams split.
func surfaceOf(parts []Part, skins []Skin) *anim.Surface {
	surface := &anim.Surface{}
	firstJoint := map[int]int{} // by skin, or by -1 less the node of a rigid mesh
	welded := map[anim.SurfaceVertex]int32{}
	for i := range parts {
		part := &parts[i]
		if part.Hidden || part.Scenery || part.Topology != Triangles {
			continue
		}
		key := part.Skin
		if key < 0 {
			key = -1 - part.Node
		}
		if _, listed := firstJoint[key]; !listed {
			firstJoint[key] = len(surface.Joints)
			nodes, binds := binding(part, skins)
			for j, node := range nodes {
				surface.Joints = append(surface.Joints, anim.SurfaceJoint{Node: node, InverseBind: binds[j]})
			}
		}
		numbers := make([]int32, part.Vertices()) // one more than each has in the surface
		var triangle [3]int32
		for k, index := range part.Indices {
			if numbers[index] == 0 {
				vertex := part.surfaceVertex(int(index), firstJoint[key])
				if welded[vertex] == 0 {
					surface.Vertices = append(surface.Vertices, vertex)
					welded[vertex] = int32(len(surface.Vertices))
				}
				numbers[index] = welded[vertex]
			}
			triangle[k%3] = numbers[index] - 1
			if k%3 == 2 && triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0] {
				surface.Triangles = append(surface.Triangles, triangle)
				surface.Meshes = append(surface.Meshes, int32(part.Node))
			}
		}
	}
	return surface
}

func (p *Part) surfaceVertex(index, firstJoint int) anim.SurfaceVertex {
	v := anim.SurfaceVertex{Position: Vec3At(p.Positions, index)}
	if p.Skin < 0 {
		v.Joints[0], v.Weights[0] = int32(firstJoint), 1
		return v
	}
	for i := index * p.Influences; i < (index+1)*p.Influences; i++ {
		joint, weight := int32(firstJoint+int(p.Joints[i])), p.Weights[i]
		for k := range v.Weights { // an insertion sort, which drops the smallest
			if weight > v.Weights[k] || weight > 0 && weight == v.Weights[k] && joint < v.Joints[k] {
				joint, weight, v.Joints[k], v.Weights[k] = v.Joints[k], v.Weights[k], joint, weight
			}
		}
	}
	total := v.Weights[0] + v.Weights[1] + v.Weights[2] + v.Weights[3]
	for k := range v.Weights {
		v.Weights[k] /= total
	}
	return v
}
