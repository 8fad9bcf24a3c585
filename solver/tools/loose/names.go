package loose

import (
	"cmp"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/internal/words"
)

// hardWords name what does not bend, whatever its shape.
var hardWords = []string{
	"armor", "armour", "plate", "tasset", "fauld", "pauldron", "helmet", "helm", "metal", "steel", "iron", "crown",
	"shield", "sword", "blade", "dagger", "knife", "axe", "spear", "staff", "wand", "hammer", "mace", "gun", "rifle",
	"crossbow", "arrow", "weapon", "sheath", "scabbard", "quiver", "backpack", "bag", "pouch", "prop", "book",
	"horn", "antler", "tusk", "spike", "claw", "shell", "wing", "fin", "saddle", "wood",
}

// label is what the names of some triangles' meshes and materials say of most of their area.
type label struct {
	kind anatomy.Kind
	word string
	hard bool
	// rigid is set if they have no skin, as a prop has none.
	rigid bool
}

func (c *Character) labelOf(triangles []int32) label {
	areas, total := make([]float64, len(c.Primitives)), 0.0
	for _, t := range triangles {
		areas[c.Primitive[t]] += c.Area(t)
		total += c.Area(t)
	}
	var found label
	var hard, rigid float64
	named := map[string]float64{}
	for i, p := range c.Primitives {
		if areas[i] == 0 {
			continue
		}
		mesh := c.skeleton.Nodes[p.Node].Name
		kind, word := anatomy.KindOf(mesh)
		if word == "" || words.Split(p.Material).Has("hair") {
			kind, word = anatomy.KindOf(p.Material)
		}
		if isHard(p.Material, word) || isHard(mesh, word) {
			hard += areas[i]
		}
		if p.Rigid {
			rigid += areas[i]
		}
		named[word] += areas[i]
		if word != "" && named[word] > total/2 {
			found.kind, found.word = kind, word
		}
	}
	found.hard, found.rigid = hard > total/2, rigid > total/2
	return found
}

// isHard lets "Armor_Cape" be a cape, and "Hair_Spikes" hair.
func isHard(name, looseWord string) bool {
	return words.Split(name).Has(hardWords...) && !slices.Contains([]string{"cape", "cloak", "hair"}, looseWord)
}

// because adds what the name says to a reason.
func (l label) because(shape string) string {
	if l.word == "" {
		return shape
	}
	return shape + `, and the name says "` + l.word + `"`
}

// nameOr returns the word if it is one of some kind, and else a default.
func (l label) nameOr(kind anatomy.Kind, otherwise string) string {
	if l.kind != kind {
		return otherwise
	}
	return cmp.Or(l.word, otherwise)
}
