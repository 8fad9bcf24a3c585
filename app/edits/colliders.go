package edits

import (
	"cmp"
	"slices"

	"sinew/app"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// AddCollider adds a shape along the active bone, or in the world if there is none.
func AddCollider(d *app.Document, shape string) {
	s, collider := d.Skeleton(), rig.Default[rig.Collider]()
	collider.Shape, collider.Name, collider.Radius = shape, shape, s.Size()/12
	reach := anim.Vec3{Y: s.Size() / 4}
	if node := d.Selection.Active(); node >= 0 {
		collider.Bone, collider.Name, reach = s.Label(node), s.Label(node), s.Nodes[node].Tail
		collider.Radius = reach.Len() * max(0.4, s.Size()/25/max(s.Length(node), 1e-9))
	}
	switch shape {
	case "sphere":
		collider.Center = reach.Scale(0.5)
	case "capsule":
		collider.End = reach
	}
	collider.Name = app.UnusedName(collider.Name, d.Names(rig.RefersToCollider))
	d.Edit("Add "+shape, func(r *rig.Rig) { r.Colliders = append(r.Colliders, collider.Rounded()) })
}

// EditColliders is [Document.Edit] for the list of colliders. Springs that name one follow its
// renaming, and forget it when it goes.
func EditColliders(d *app.Document, name string, colliders []rig.Collider) {
	d.Edit(name, func(r *rig.Rig) {
		before := r.Colliders
		r.Colliders = slices.Clone(colliders)
		for i, old := range before {
			if old.Name == "" ||
				slices.ContainsFunc(colliders, func(c rig.Collider) bool { return c.Name == old.Name }) {
				continue
			}
			if len(before) == len(colliders) && colliders[i].Name != "" {
				r.Rename(rig.RefersToCollider, old.Name, colliders[i].Name)
			} else {
				r.Forget(rig.RefersToCollider, old.Name)
			}
		}
	})
}

// SelectedChains lists the first bone of each chain in the selection, in order across the cloth.
func SelectedChains(d *app.Document) []string {
	return d.Labels(chainsAcross(d.Skeleton(), d.Selection.Nodes()))
}

// chainsAcross lists the first node of each chain among some nodes: from the outermost, each time
// to the nearest that is left.
func chainsAcross(s *anim.Skeleton, nodes []int) []int {
	roots := slices.DeleteFunc(slices.Clone(nodes), func(node int) bool {
		return slices.Contains(nodes, s.Nodes[node].Parent)
	})
	tail := func(node int) anim.Vec3 { return s.RestWorld()[node].Point(s.Nodes[node].Tail) }
	var middle anim.Vec3
	for i, node := range roots {
		middle = middle.Lerp(tail(node), 1/float64(i+1))
	}
	slices.SortStableFunc(roots, func(a, b int) int { return cmp.Compare(tail(b).Dist(middle), tail(a).Dist(middle)) })
	for i := 1; i < len(roots); i++ {
		last := tail(roots[i-1])
		slices.SortStableFunc(roots[i:], func(a, b int) int {
			return cmp.Compare(tail(a).Dist(last), tail(b).Dist(last))
		})
	}
	return roots
}
