package bake

import (
	"fmt"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/rootmotion"
)

// ensureRootBone returns the model's root bone, and first adds one if it has none. No other node's number, and no
// clip, changes. The motions must have been sampled.
func (p *prepared) ensureRootBone() (int, error) {
	s := p.model.Skeleton
	site := rootmotion.FindSite(s, p.anatomy())
	if site.Bone >= 0 {
		return site.Bone, nil
	}
	taken := map[string]bool{}
	for _, node := range s.Nodes {
		unique(node.Name, taken)
	}
	name := "root"
	if taken[name] {
		name = "root_motion"
	}
	model, err := p.model.WithParentJoint(unique(name, taken), site.Children)
	if err != nil {
		return -1, fmt.Errorf("cannot add a root bone to %s: %w", p.source.Path, err)
	}
	written := slices.ContainsFunc(site.Children, func(node int) bool { return p.written[node] })
	p.model, p.written = model, append(p.written, written)
	return len(s.Nodes), nil
}

// anatomy returns the model's body, with the rig's corrections for as long as its nodes keep their numbers.
func (p *prepared) anatomy() *anatomy.Body {
	if len(p.renumberings) == 0 {
		return p.program.Body()
	}
	return anatomy.Find(p.model.Skeleton)
}
