package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sinew/assets/spec/internal/format"
	"sinew/solver/suggest"
)

// boneUse is one place where a spec needs a bone.
type boneUse struct{ bone, place string }

func (c *compiler) boneUses() (uses []boneUse) {
	add := func(names ...format.Name) {
		for _, name := range names {
			uses = append(uses, boneUse{name.Text, name.Path})
		}
	}
	for _, pose := range c.Poses {
		for _, bone := range pose.Bones {
			add(bone.Bone)
		}
	}
	for _, chain := range c.Chains {
		add(chain.Bones...)
	}
	for _, constraint := range c.Constraints {
		add(constraint.Bone)
	}
	for _, foot := range c.Feet {
		add(foot.Bones...)
	}
	for _, aim := range c.Aims {
		add(aim.Bone)
	}
	for _, twist := range c.Twists {
		add(twist.Source, twist.Target)
	}
	return uses
}

// checkBones reports every missing bone at once.
func (c *compiler) checkBones(uses []boneUse) error {
	places, seen := map[string][]string{}, map[boneUse]bool{}
	for _, use := range uses {
		if !seen[use] && !c.has(use.bone) {
			places[use.bone], seen[use] = append(places[use.bone], use.place), true
		}
	}
	if len(places) == 0 {
		return nil
	}
	const placesShown, mostHints = 3, 10
	var text, hints strings.Builder
	available := c.availableBones()
	for i, bone := range slices.Sorted(maps.Keys(places)) {
		where := strings.Join(places[bone][:min(placesShown, len(places[bone]))], ", ")
		if len(places[bone]) > placesShown {
			where += fmt.Sprintf(", ... (%d total)", len(places[bone]))
		}
		fmt.Fprintf(&text, "  - %s (referenced in: %s)\n", printable(bone), printable(where))
		if i >= mostHints {
			continue
		}
		// A bone that the spec uses as well, such as the other hand, is not what was meant.
		near, ok := suggest.Closest(bone, available)
		if ok && (strings.EqualFold(near, bone) ||
			!slices.ContainsFunc(uses, func(u boneUse) bool { return u.bone == near })) {
			fmt.Fprintf(&hints, "\nBy %q, did you mean %q?", bone, near)
		}
	}
	owner := "the model"
	if c.space.armature >= 0 {
		owner = fmt.Sprintf("the armature %q", c.armatureName())
	}
	return fmt.Errorf("%s: AnimationValidationError: %s lacks these bones:\n%sAvailable bones (%d): %s%s",
		c.File, owner, text.String(), len(available), printable(strings.Join(available, ", ")), hints.String())
}

// availableBones names the joints, or every node of a model that has none.
func (c *compiler) availableBones() []string {
	var joints, nodes []string
	for i, node := range c.skeleton.Nodes {
		nodes = append(nodes, c.skeleton.Label(i))
		if node.Joint {
			joints = append(joints, nodes[i])
		}
	}
	if joints == nil {
		joints = nodes
	}
	slices.Sort(joints)
	return joints
}

// printable keeps a name from breaking a line, or from steering a terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) {
		return fmt.Sprintf("%q", text)
	}
	return text
}
