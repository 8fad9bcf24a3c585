package preset

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/suggest"
)

// relation is how a preset names a bone: "@hips", or "@parent^1" for the parent of the chain's parent.
type relation struct {
	from string
	up   int
}

func relationNames() []string {
	return []string{"@owner", "@next", "@twin", "@parent", "@driver", "@root", "@hips", "@chest", "@head"}
}

func parseRelation(text string) (relation, error) {
	from, steps, climbs := strings.Cut(text, "^")
	if !slices.Contains(relationNames(), from) {
		return relation{}, fmt.Errorf("no relation %q; %s", from, suggest.Hint(from, relationNames()))
	}
	up, err := strconv.Atoi(steps)
	if climbs && (err != nil || up < 0) {
		return relation{}, fmt.Errorf("%q must end in a count of parents, as in %s^1", text, from)
	}
	return relation{from, up}, nil
}

func (r relation) String() string {
	if r.up == 0 {
		return r.from
	}
	return r.from + "^" + strconv.Itoa(r.up)
}

// related returns the node that stands in a relation to one of the chain's bones, or -1.
func (c chain) related(r relation, owner int) int {
	node := c.origin(r.from, owner)
	for step := 0; step < r.up && node >= 0 && c.Skeleton.Nodes[node].Parent >= 0; step++ {
		node = c.Skeleton.Nodes[node].Parent
	}
	return node
}

func (c chain) origin(name string, owner int) int {
	switch name {
	case "@owner":
		return owner
	case "@next":
		return first(slices.Concat(c.below(owner), c.Skeleton.Children(owner)))
	case "@twin":
		if owner < len(c.Body.Counterpart) && c.Body.Counterpart[owner] != owner {
			return c.Body.Counterpart[owner]
		}
	case "@parent":
		for c.above(owner) >= 0 {
			owner = c.above(owner)
		}
		return c.Skeleton.Nodes[owner].Parent
	case "@driver":
		return c.driver()
	case "@root":
		return c.Body.Root
	case "@hips":
		return c.Body.Hips
	case "@chest":
		return first(c.Body.Spine[max(len(c.Body.Spine)-1, 0):])
	case "@head":
		return c.Body.Head
	}
	return -1
}

func first(nodes []int) int {
	if len(nodes) == 0 {
		return -1
	}
	return nodes[0]
}

// driver is the bone that a new Copy Rotation would follow.
func (c chain) driver() int {
	suggested := rig.TypeOf(&rig.CopyRotation{}).NewFor(rig.Context{Skeleton: c.Skeleton, Clips: c.Clips,
		Bones: c.nodes})
	node, _ := c.Skeleton.Lookup(firstTarget(suggested))
	return node
}

// relate describes a node as a preset would, for some of the chain's bones that each name one.
// The relation must hold for them all.
func (c chain) relate(owners, nodes []int) (relation, bool) {
	candidates := []relation{{from: "@parent"}, {from: "@hips"}, {from: "@head"}, {from: "@chest"}, {from: "@root"}}
	if len(owners) > 1 {
		candidates = append(candidates, relation{from: "@next"}, relation{"@owner", 1}, relation{"@owner", 2})
	}
	if len(owners) == len(c.nodes) {
		candidates = append(candidates, relation{from: "@twin"})
	}
	for up := 1; up < c.Skeleton.Depth(owners[0]); up++ {
		candidates = append(candidates, relation{"@parent", up})
	}
	for _, r := range candidates {
		if slices.EqualFunc(owners, nodes, func(owner, node int) bool { return c.related(r, owner) == node }) {
			return r, true
		}
	}
	return relation{}, false
}

// nearestIndex returns the item of a list that stands at a position from 0 to 1.
func nearestIndex(position float64, count int) int {
	return int(math.Round(position * float64(count-1)))
}

// worldScale is the mean length of a matrix's axes.
func worldScale(m anim.Affine) float64 {
	scale := m.Scale()
	return (scale.X + scale.Y + scale.Z) / 3
}
