package document

import (
	"sinew/assets/gltf/internal/jsontree"
	"slices"
)

// What fills a slot that is no longer used, when later slots may not move.
var (
	vacantAccessor = jsontree.Object(jsontree.Int(int(Uint8)).As("componentType"), jsontree.Int(1).As("count"),
		jsontree.String("SCALAR").As("type"))
	vacantView = jsontree.Object(jsontree.Int(0).As("buffer"), jsontree.Int(1).As("byteLength"))
)

// GLB returns the document as one file with one buffer of data. Accessors and views that edits
// have left unused are dropped with their bytes. The rest are renumbered only if nothing that we
// do not understand could refer to them.
func (d *Document) GLB() ([]byte, error) {
	used, err := d.usage()
	if err != nil {
		return nil, err
	}
	d = d.Clone()
	liveViews := d.trimViews(used.accessors, used.wholeViews)
	accessorNumbers, viewNumbers := d.number("accessors", used.accessors), d.number("bufferViews", liveViews)
	chunk := d.layOut(liveViews, used.wholeBuffer)

	accessors := arrange(accessorNumbers, vacantAccessor, func(i int) jsontree.Value {
		a := &d.accessors[i]
		if !a.JSON.Exists() {
			return a.spell(viewNumbers[a.dense.view])
		}
		return Renumber(a.JSON, viewNumbers, "bufferView", "sparse/indices/bufferView", "sparse/values/bufferView")
	})
	views := arrange(viewNumbers, vacantView, func(i int) jsontree.Value { return chunk.place(d, &d.views[i]) })
	root := Renumber(Renumber(d.Root, accessorNumbers, accessorPaths...), viewNumbers, viewPaths...)
	root = root.With("accessors", accessors).With("bufferViews", views).With("buffers", chunk.buffers(root))
	root = d.declareExtensions(root, chunk.codecs)
	text := root.Append(make([]byte, 0, 4096+256*accessors.Len()))
	return container(text, chunk.size, func(dst []byte) { chunk.fill(d, dst) })
}

// number gives each live item of a top-level array its index in the output, and the others -1.
func (d *Document) number(array string, live []bool) []int {
	fixed := 0
	if d.source.fixed() {
		fixed = d.Root.Get(array).Len()
	}
	numbers, next := make([]int, len(live)), 0
	for i := range live {
		switch {
		case !live[i]:
			numbers[i] = -1
		case i < fixed:
			numbers[i] = i
		default:
			for next < fixed && live[next] {
				next++
			}
			numbers[i] = next
			next++
		}
	}
	return numbers
}

// arrange builds an array with each live item at its new index.
func arrange(numbers []int, vacant jsontree.Value, item func(old int) jsontree.Value) jsontree.Value {
	if len(numbers) == 0 {
		return jsontree.Value{}
	}
	items := slices.Repeat([]jsontree.Value{vacant}, slices.Max(numbers)+1)
	for old, number := range numbers {
		if number >= 0 {
			items[number] = item(old)
		}
	}
	return jsontree.Array(items...).OmitEmpty()
}

// declareExtensions stops declaring those whose last use has gone, and requires those without
// which the data cannot be read.
func (d *Document) declareExtensions(root jsontree.Value, required []string) jsontree.Value {
	if len(d.source.extensions) == 0 {
		return root
	}
	present := map[string]bool{}
	EachExtension(root, func(extension jsontree.Value) { present[extension.Key()] = true })
	for _, list := range []string{"extensionsUsed", "extensionsRequired"} {
		root = root.Rewrite(list+"/*", func(name jsontree.Value) jsontree.Value {
			return name.If(present[name.Text()] || !d.source.extensions[name.Text()])
		})
		for _, name := range required {
			root = Declare(root, list, name)
		}
		root = root.Rewrite(list, jsontree.Value.OmitEmpty)
	}
	return root
}

// Declare adds an extension to "extensionsUsed" or "extensionsRequired" if it is not there.
func Declare(root jsontree.Value, list, extension string) jsontree.Value {
	names := root.Get(list).Items()
	if slices.ContainsFunc(names, func(name jsontree.Value) bool { return name.Text() == extension }) {
		return root
	}
	return root.With(list, jsontree.Array(append(slices.Clip(names), jsontree.String(extension))...))
}
