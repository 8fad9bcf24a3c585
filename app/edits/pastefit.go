package edits

import (
	"math"
	"slices"

	"sinew/app"
	"sinew/solver/rig"
)

// respell gives the pasted rig this model's spelling of each name that it has in another form.
func (p *pasting) respell() {
	for _, lost := range app.MissingFrom(p.doc.Model(), p.part) {
		known := app.NamesIn(p.doc.Model(), p.rig, lost.Kind)
		if to := app.SameBareName(lost, known); to != "" && !slices.Contains(known, lost.Name) {
			p.part.Rename(lost.Kind, lost.Name, to)
		}
	}
}

// moveOnto puts the first pasted stack on the bones of another. Lists for each bone are stretched along
// the new chain, and a name of one of its own bones becomes that of the bone in the same place.
func (p *pasting) moveOnto(onto *rig.Stack) {
	pasted := &p.part.Stacks[0]
	old, places := pasted.Bones, onto.Places(p.doc.Program().Skeleton())
	if slices.Equal(old, onto.Bones) {
		return
	}
	p.From, p.Onto = len(old), len(onto.Bones)
	pasted.Bones = nil
	// Controls that the rig has already are its own, and stay where they are.
	following := rig.Rig{Stacks: p.part.Stacks, Controls: p.part.Controls}
	for _, use := range following.Uses() {
		if at := slices.Index(old, *use.Name); at >= 0 && use.Kind == rig.RefersToNode && len(onto.Bones) > 0 {
			*use.Name = nearest(onto.Bones, float64(at)/float64(max(len(old)-1, 1)))
		}
	}
	for _, field := range constraintFields(&rig.Rig{Stacks: []rig.Stack{*pasted}}) {
		if field.Number != nil && len(field.Number.PerBone) > 0 && len(field.Number.PerBone) != len(places) {
			field.Number.PerBone = along(places, field.Number.PerBone, between)
		} else if field.Target != nil && len(*field.Target) > 1 && len(*field.Target) != len(places) {
			*field.Target = along(places, *field.Target, nearest)
		}
	}
	pasted.Bones = slices.Clone(onto.Bones)
	if !overlap(old, onto.Bones) {
		p.moveLinks(onto.Bones)
		// A tail or an IK limit holds for the axes of its own bone alone.
		p.part.Bones = leaveOut(p, p.part.Bones, boneSettingsPart, Unfit, func(rig.Bone) bool { return true })
	}
}

// moveLinks ties the chains among some bones as the first pasted link tied its own.
func (p *pasting) moveLinks(bones []string) {
	s := p.doc.Program().Skeleton()
	var nodes []int
	for _, name := range bones {
		if node, found := s.Lookup(name); found {
			nodes = append(nodes, node)
		}
	}
	links, roots := p.part.Links, chainsAcross(s, nodes)
	p.part.Links = nil
	if len(links) > 0 && len(roots) > 1 {
		link := links[0]
		link.Chains = nil
		for _, root := range roots {
			link.Chains = append(link.Chains, s.Label(root))
		}
		p.part.Links, links = []rig.Link{link}, links[1:]
	}
	leaveOut(p, links, linkPart, Unfit, func(rig.Link) bool { return true })
}

func along[T any](places []rig.Place, values []T, at func([]T, float64) T) (stretched []T) {
	for _, place := range places {
		stretched = append(stretched, at(values, place.Position))
	}
	return stretched
}

func nearest[T any](values []T, position float64) T {
	return values[int(math.Round(position*float64(len(values)-1)))]
}

func between(values []float64, position float64) float64 {
	whole, fraction := math.Modf(position * float64(len(values)-1))
	from, to := values[int(whole)], values[min(int(whole)+1, len(values)-1)]
	return rig.Round(from+(to-from)*fraction, 6)
}

// dropMissing takes out the names that the model lacks, and the parts that mean nothing without them.
func (p *pasting) dropMissing() {
	lacking := slices.DeleteFunc(app.MissingFrom(p.doc.Model(), p.part), func(m app.Missing) bool {
		return slices.Contains(app.NamesIn(p.doc.Model(), p.rig, m.Kind), m.Name)
	})
	var bones []string
	for _, lost := range lacking {
		if lost.Kind == rig.RefersToClip {
			p.note(Lacking, Part{"clip", lost.Name})
			continue
		}
		bones = append(bones, lost.Name)
		p.note(Lacking, Part{"bone", lost.Name})
	}
	p.part.Colliders = leaveOut(p, p.part.Colliders, colliderPart, Lacking, func(c rig.Collider) bool {
		return slices.Contains(bones, c.Bone)
	})
	p.part.Links = leaveOut(p, p.part.Links, linkPart, Lacking, func(l rig.Link) bool {
		return len(filter(l.Chains, func(name string) bool { return !slices.Contains(bones, name) })) < 2
	})
	app.Remap(p.part, lacking)
}

// dropOversized takes out the colliders that would swallow the character, as one in other units does.
func (p *pasting) dropOversized() {
	s := p.doc.Program().Skeleton()
	p.part.Colliders = leaveOut(p, p.part.Colliders, colliderPart, Unfit, func(c rig.Collider) bool {
		node, carried := s.Lookup(c.Bone)
		return carried && c.Shape != "plane" && max(c.Radius, c.EndRadius)*s.RestWorld()[node].X.Len() > s.Size() &&
			!slices.ContainsFunc(p.rig.Colliders, sameAs(c))
	})
}

// forgetAbsentColliders takes out of the pasted springs' lists the names that no collider of the rig has.
func (p *pasting) forgetAbsentColliders() {
	var absent []string
	for _, use := range p.part.Uses() {
		named := func(c rig.Collider) bool { return c.Name == *use.Name }
		if use.Kind == rig.RefersToCollider && !slices.ContainsFunc(p.rig.Colliders, named) {
			absent = append(absent, *use.Name)
		}
	}
	for _, name := range absent {
		p.note(Lacking, Part{"collider", name})
		p.part.Forget(rig.RefersToCollider, name)
	}
}
