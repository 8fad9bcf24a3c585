package project

import (
	"fmt"
	"slices"

	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/retarget"
	"sinew/solver/retarget/figure"
	"sinew/solver/rig"
)

// corrections is a clip file's bones, by number.
type corrections struct {
	source, target []figure.Correction
	pairs          []retarget.Pair
}

// pairBones finds both figures with the user's corrections, and maps one to the other.
func (c *ClipMap) pairBones(model *assets.Model, bones []rig.BoneMatch, body rig.Body) error {
	given := corrections{target: bodyCorrections(model.Skeleton, body)}
	for i, match := range bones {
		err := given.add(match, c.Source.Skeleton, model.Skeleton)
		if err != nil {
			return fmt.Errorf("bones[%d]: %w", i, err)
		}
	}
	from, err := figure.Find(Character(c.Source), given.source...)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Source.Path, err)
	}
	c.From = func() *figure.Figure { return from }
	to, err := figure.Find(Character(model), given.target...)
	if err != nil {
		return fmt.Errorf("%s: %w", model.Path, err)
	}
	c.To = func() *figure.Figure { return to }
	c.Bones, err = retarget.NewMap(from, to, given.pairs...)
	return err
}

func (c *corrections) add(match rig.BoneMatch, from, to *anim.Skeleton) error {
	source, err := boneOrNone(from, match.Source)
	if err != nil {
		return fmt.Errorf("the clip file has %w", err)
	}
	target, err := boneOrNone(to, match.Bone)
	if err != nil {
		return fmt.Errorf("the model has %w", err)
	}
	switch {
	case match.Part == "" && target == figure.None:
	case match.Part == "" && match.Off:
		c.pairs = append(c.pairs, retarget.Pair{Source: figure.None, Target: target})
	case match.Part == "":
		c.pairs = append(c.pairs, retarget.Pair{Source: source, Target: target})
	case match.Off:
		c.target = corrected(c.target, match.Part, figure.None)
	default:
		if source != figure.None {
			c.source = corrected(c.source, match.Part, source)
		}
		if target != figure.None {
			c.target = corrected(c.target, match.Part, target)
		}
	}
	return nil
}

func boneOrNone(s *anim.Skeleton, name string) (int, error) {
	if name == "" {
		return figure.None, nil
	}
	return s.Find(name)
}

// corrected adds a correction, which overrules earlier ones for its part or its bone.
func corrected(list []figure.Correction, part string, bone int) []figure.Correction {
	list = slices.DeleteFunc(list, func(c figure.Correction) bool {
		return c.Part == part || c.Bone == bone && bone != figure.None
	})
	return append(list, figure.Correction{Part: part, Bone: bone})
}

// bodyCorrections returns what the rig says of the model's own trunk and limbs.
func bodyCorrections(s *anim.Skeleton, body rig.Body) (list []figure.Correction) {
	add := func(part, name string) {
		bone, found := s.Lookup(name)
		if found {
			list = corrected(list, part, bone)
		}
	}
	add("hips", body.Hips)
	add("head", body.Head)
	if len(body.Spine) > 0 {
		add("chest", body.Spine[len(body.Spine)-1])
	}
	addPair := func(pair []rig.Limb, kind, end string) {
		for i, side := range []string{"left", "right"} {
			add(side+"Upper"+kind, pair[i].Upper)
			add(side+"Lower"+kind, pair[i].Lower)
			add(side+end, pair[i].End)
		}
	}
	if len(body.Legs) >= 2 {
		addPair(body.Legs[len(body.Legs)/2*2-2:], "Leg", "Foot")
	}
	if len(body.Legs) >= 4 {
		addPair(body.Legs, "Foreleg", "Forefoot")
	}
	if len(body.Arms) >= 2 {
		addPair(body.Arms, "Arm", "Hand")
	}
	return list
}
