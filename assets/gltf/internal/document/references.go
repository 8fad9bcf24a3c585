package document

import (
	"fmt"
	"sinew/assets/gltf/internal/jsontree"
	"slices"
	"strings"
)

// accessorPaths lists where glTF and the extensions that we know refer to accessors.
var accessorPaths = []string{
	"meshes/*/primitives/*/attributes/*",
	"meshes/*/primitives/*/indices",
	"meshes/*/primitives/*/targets/*/*",
	"skins/*/inverseBindMatrices",
	"animations/*/samplers/*/input",
	"animations/*/samplers/*/output",
	"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*",
}

// viewPaths lists where they refer to whole views.
var viewPaths = []string{
	"images/*/bufferView",
	"meshes/*/primitives/*/extensions/" + Draco + "/bufferView",
}

// references lists the places that hold an index into each top-level array.
var references = []struct {
	array string
	paths []string
}{
	{"accessors", accessorPaths},
	{"bufferViews", viewPaths},
	{
		"nodes", []string{"scenes/*/nodes/*", "nodes/*/children/*", "skins/*/joints/*", "skins/*/skeleton",
			"animations/*/channels/*/target/node"},
	},
	{"meshes", []string{"nodes/*/mesh"}},
	{"skins", []string{"nodes/*/skin"}},
	{"materials", []string{"meshes/*/primitives/*/material"}},
	{"images", []string{"textures/*/source"}},
	{"samplers", []string{"textures/*/sampler"}},
	{"scenes", []string{"scene"}},
}

func (d *Document) checkReferences() error {
	// Nothing follows a camera's index, so one that is out of range is only carried.
	d.dropNones("nodes/*/camera")
	for _, reference := range references {
		count := d.Root.Get(reference.array).Len()
		var value jsontree.Value
		outOfRange := func(v jsontree.Value) bool {
			value = v
			index := v.IntOr(-1)
			return index < 0 || index >= count
		}
		for _, path := range reference.paths {
			place, found := d.Root.Find(path, outOfRange)
			if found && meansNone(value) {
				d.dropNones(path)
				place, found = d.Root.Find(path, outOfRange)
			}
			if found {
				return fmt.Errorf("%s: %.20s is not the index of one of the file's %d %s; export it again", place,
					value, count, reference.array)
			}
		}
	}
	return nil
}

func (d *Document) dropNones(path string) {
	var none jsontree.Value
	place, found := d.Root.Find(path, func(v jsontree.Value) bool {
		none = v
		return meansNone(v)
	})
	if found {
		d.Root = d.Root.Rewrite(path, func(v jsontree.Value) jsontree.Value { return v.If(!meansNone(v)) })
		d.Warnings = append(d.Warnings, fmt.Sprintf("%s is %s, which was taken to mean none.", place, none))
	}
}

// meansNone reports whether a member is -1 or null, as some exporters write what they should omit.
func meansNone(v jsontree.Value) bool { return v.Key() != "" && (!v.Exists() || v.IntOr(0) == -1) }

// knownExtensions refer to no accessor, view or node, except where this module remaps it.
// A name that ends in "_" stands for its family.
var knownExtensions = []string{
	"KHR_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_dds", "MSFT_lod",
	"KHR_lights_punctual", "KHR_mesh_quantization", "KHR_node_visibility", "KHR_xmp", "KHR_xmp_json_ld",
	"KHR_animation_pointer", "KHR_meshopt_compression", "EXT_meshopt_compression", Draco,
	"EXT_mesh_gpu_instancing", "FB_ngon_encoding",
	"VRM", "VRMC_vrm", "VRMC_springBone", "VRMC_springBone_extended_collider", "VRMC_node_constraint",
	"VRMC_materials_",
}

// Known reports whether we know everything that an extension can refer to.
func Known(extension string) bool {
	return slices.ContainsFunc(knownExtensions, func(known string) bool {
		return known == extension || strings.HasSuffix(known, "_") && strings.HasPrefix(extension, known)
	})
}

// EachExtension visits every extension object in the JSON, whether or not it is declared.
func EachExtension(root jsontree.Value, visit func(extension jsontree.Value)) {
	root.Descendants("extensions", "extras", func(extensions jsontree.Value) {
		for _, extension := range extensions.Members() {
			visit(extension)
		}
	})
}

// mark returns which of count things the indices at some paths refer to.
func mark(root jsontree.Value, paths []string, count int) []bool {
	used := make([]bool, count)
	for _, path := range paths {
		root.Each(path, func(v jsontree.Value) { used[v.IntOr(0)] = true })
	}
	return used
}

// Renumber rewrites the indices at some paths. One that maps to -1 is removed, and one that is
// out of range is left alone.
func Renumber(root jsontree.Value, numbers []int, paths ...string) jsontree.Value {
	for _, path := range paths {
		root = root.Rewrite(path, func(v jsontree.Value) jsontree.Value {
			old := v.IntOr(-1)
			if old < 0 || old >= len(numbers) || numbers[old] == old {
				return v
			}
			return jsontree.Int(numbers[old]).If(numbers[old] >= 0)
		})
	}
	return root
}
