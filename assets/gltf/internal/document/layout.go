package document

import (
	"cmp"
	"sinew/assets/gltf/internal/jsontree"
	"slices"
	"sort"
)

// packing places spans end to end. Those that overlap stay overlapped, so shared bytes are
// written once.
type packing struct {
	runs []run
	size int
}

type run struct {
	span
	at int
}

func compareSpans(a, b span) int { return cmp.Or(a.buffer-b.buffer, a.offset-b.offset) }

// pack keeps every span's offset the same modulo unit.
func pack(spans []span, unit int) packing {
	slices.SortFunc(spans, compareSpans)
	var p packing
	for _, s := range spans {
		if n := len(p.runs); n > 0 && p.runs[n-1].buffer == s.buffer && s.offset <= p.runs[n-1].end() {
			last := &p.runs[n-1]
			last.length = max(last.length, s.end()-last.offset)
			p.size = last.at + last.length
			continue
		}
		at := p.size + ((s.offset-p.size)%unit+unit)%unit
		p.runs, p.size = append(p.runs, run{s, at}), at+s.length
	}
	return p
}

// offset returns where one of the packed spans went.
func (p *packing) offset(s span) int {
	r := p.runs[sort.Search(len(p.runs), func(i int) bool { return compareSpans(p.runs[i].span, s) > 0 })-1]
	return r.at + s.offset - r.offset
}

// trimViews cuts the data of dead accessors out of the views that they share with live ones,
// and returns which views are still needed.
func (d *Document) trimViews(liveAccessors, wholeViews []bool) []bool {
	live, stale := slices.Clone(wholeViews), make([]bool, len(d.views))
	for i := range d.accessors {
		for _, r := range d.accessors[i].regions() {
			if r.size > 0 {
				live[r.view] = live[r.view] || liveAccessors[i]
				stale[r.view] = stale[r.view] || !liveAccessors[i]
			}
		}
	}
	tenants := make([][]tenant, len(d.views))
	for i := range d.accessors {
		for part, r := range d.accessors[i].regions() {
			if r.count > 0 && liveAccessors[i] && stale[r.view] && !wholeViews[r.view] {
				tenants[r.view] = append(tenants[r.view], tenant{r, i, part})
			}
		}
	}
	if slices.ContainsFunc(tenants, func(list []tenant) bool { return list != nil }) {
		d.accessors, d.views = slices.Clone(d.accessors), slices.Clone(d.views) // other documents share them
	}
	for i := range tenants {
		if len(tenants[i]) > 0 {
			d.trimView(&d.views[i], tenants[i])
		}
	}
	return live
}

// tenant is one of an accessor's regions.
type tenant struct {
	region
	accessor, part int
}

func (t tenant) span() span { return span{0, t.offset, t.end() - t.offset} }

func (d *Document) trimView(v *view, tenants []tenant) {
	spans, unit := make([]span, len(tenants)), 4
	for i, t := range tenants {
		spans[i] = t.span()
	}
	if v.stride > 0 && v.stride%4 == 0 {
		unit = v.stride // loaders slice interleaved data into whole strides
	}
	packed := pack(spans, unit)
	data := make([]byte, alignUp(packed.size, unit))
	for _, t := range tenants {
		at := packed.offset(t.span())
		for i := range t.count {
			copy(data[at+i*t.stride:][:t.size], v.data[t.offset+i*t.stride:])
		}
		a := &d.accessors[t.accessor]
		if !a.JSON.Exists() {
			a.JSON = a.spell(t.view)
		}
		if t.part == 0 {
			a.JSON = withOffset(a.JSON, at)
			continue
		}
		path := [...]string{1: "sparse/indices", 2: "sparse/values"}[t.part]
		a.JSON = a.JSON.Rewrite(path, func(json jsontree.Value) jsontree.Value { return withOffset(json, at) })
	}
	json := v.json.Rewrite("extensions", func(all jsontree.Value) jsontree.Value {
		return all.Without(v.codec).OmitEmpty()
	})
	*v = d.plainView(json, data)
}

func withOffset(json jsontree.Value, offset int) jsontree.Value {
	if offset == 0 && json.Get("byteOffset").IntOr(0) == 0 {
		return json
	}
	return json.WithInt("byteOffset", offset)
}

// chunk is the layout of a GLB's binary chunk, buffer 0. Views that exist only compressed
// point into a buffer 1 that has a size and no data.
type chunk struct {
	packing
	fallbackSize int
	codecs       []string
}

func (d *Document) layOut(live []bool, wholeBuffer bool) *chunk {
	var spans []span
	if wholeBuffer {
		spans = append(spans, span{0, 0, len(d.buffers[0])})
	}
	for i := range d.views {
		v := &d.views[i]
		if live[i] && !d.compressedOnly(v) {
			spans = append(spans, v.own)
		}
		if live[i] && v.codec != "" {
			spans = append(spans, v.packed)
		}
	}
	return &chunk{packing: pack(spans, 4)}
}

// place returns a view's JSON, pointing at where its bytes go.
func (c *chunk) place(d *Document, v *view) jsontree.Value {
	json := v.json
	if v.codec != "" {
		extensions := json.Get("extensions")
		moved := withOffset(extensions.Get(v.codec).WithInt("buffer", 0), c.offset(v.packed))
		json = json.With("extensions", extensions.With(v.codec, moved))
	}
	if !d.compressedOnly(v) {
		return withOffset(json.WithInt("buffer", 0), c.offset(v.own)).WithInt("byteLength", v.own.length)
	}
	offset := c.fallbackSize
	c.fallbackSize += alignUp(v.own.length, 4)
	if !slices.Contains(c.codecs, v.codec) {
		c.codecs = append(c.codecs, v.codec)
	}
	return withOffset(json.WithInt("buffer", 1), offset)
}

// buffers returns the output's buffers. The first keeps the name and extras of the source's.
func (c *chunk) buffers(root jsontree.Value) jsontree.Value {
	if c.size == 0 {
		return jsontree.Value{}
	}
	first := root.Get("buffers").At(0)
	first = first.If(!isFallback(first)).Without("uri").WithInt("byteLength", c.size)
	if len(c.codecs) == 0 {
		return jsontree.Array(first)
	}
	marker := jsontree.Object(jsontree.Bool(true).As("fallback")).As(c.codecs[0])
	return jsontree.Array(first, jsontree.Object(jsontree.Int(c.fallbackSize).As("byteLength"),
		jsontree.Object(marker).As("extensions")))
}

func (c *chunk) fill(d *Document, dst []byte) {
	for _, r := range c.runs {
		copy(dst[r.at:], d.bytes(r.span))
	}
}
