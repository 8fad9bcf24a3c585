// Package bakemark is how a take says which of a rig's work it holds, so that a second bake does not add that again.
package bakemark

import (
	"encoding/json"
	"slices"

	"sinew/solver/anim"
)

// Property names the take's user property. Its text is JSON, {TYPE: [BONE...]}, with bones by name.
const Property = "SinewBaked"

// FormerName names the take's user property that holds [anim.Clip.FormerName].
const FormerName = "SinewFormerName"

// Encode returns the property's text.
func Encode(baked []anim.Baked, name func(node int) string) string {
	bones := map[string][]string{}
	for _, entry := range baked {
		bones[entry.Type] = append(bones[entry.Type], name(entry.Node))
	}
	text, _ := json.Marshal(bones) // strings always can be
	return string(text)
}

// Decode returns what a text says of the nodes that are still there, given their numbers by name.
func Decode(text string, nodes map[string]int) (baked []anim.Baked, err error) {
	var bones map[string][]string
	if err := json.Unmarshal([]byte(text), &bones); err != nil {
		return nil, err
	}
	for kind, names := range bones {
		for _, name := range names {
			if node, ok := nodes[name]; ok {
				baked = append(baked, anim.Baked{Node: node, Type: kind})
			}
		}
	}
	return slices.Compact(anim.SortBaked(baked)), nil
}
