package gltf

import (
	"fmt"

	"sinew/assets/internal/jsontree"
)

// The limits on bytes.
const (
	maxJSONBytes      = 256 << 20
	maxConvertedBytes = 32 << 20 // of JSON that is not UTF-8
	maxUnpackedBytes  = 256 << 20
)

// A small file can declare a great deal, through compression, accessors without data, or many
// accessors over the same bytes. What it unpacks to is limited to an allowance plus a multiple
// of the bytes that are really there.
const (
	spareNumbers   = 64_000_000
	numbersPerByte = 2
	spareBytes     = 128 << 20
	bytesPerByte   = 8
)

// NumberBudget is how many numbers a reader may unpack from a document of this size.
// It is asked before [Document.Load].
func (d *Document) NumberBudget() int { return spareNumbers + numbersPerByte*d.storedBytes() }

// storedBytes counts the bytes in the buffers, once for those that several URIs lead to.
func (d *Document) storedBytes() int {
	total, seen := 0, map[*Blob]bool{}
	for _, blob := range d.blobs {
		if blob != nil && !seen[blob] {
			total += blob.size
			seen[blob] = true
		}
	}
	return total
}

// countLimits bounds the lists of objects that are read, each summed over the file.
var countLimits = []struct {
	name, path string
	most       int
}{
	{"accessors", "accessors", 500_000},
	{"buffer views", "bufferViews", 500_000},
	{"channels", "animations/*/channels", 500_000},
	{"samplers", "animations/*/samplers", 500_000},
	{"primitives", "meshes/*/primitives", 250_000},
	{"nodes", "nodes", 100_000},
	{"meshes", "meshes", 100_000},
	{"skins", "skins", 100_000},
	{"animations", "animations", 10_000},
	{"materials", "materials", 100_000},
	{"textures", "textures", 100_000},
	{"texture samplers", "samplers", 100_000},
	{"images", "images", 10_000},
	{"buffers", "buffers", 10_000},
}

// maxMembers bounds the objects in which members are looked up again and again. glTF gives none twenty.
const maxMembers = 256

func checkCounts(root jsontree.Value) error {
	crowded := func(v jsontree.Value) bool { return len(v.Members()) > maxMembers }
	if crowded(root) {
		return fmt.Errorf("the JSON has more members than the limit of %d; move them under extras", maxMembers)
	}
	for _, limit := range countLimits {
		count := 0
		root.Each(limit.path, func(list jsontree.Value) { count += list.Len() })
		if count > limit.most {
			return fmt.Errorf("it has %d %s, and the limit is %d; split it into smaller files", count, limit.name, limit.most)
		}
		if place, found := root.Find(limit.path+"/*", crowded); found {
			return fmt.Errorf("%s has more members than the limit of %d; move them under extras", place, maxMembers)
		}
	}
	return nil
}
