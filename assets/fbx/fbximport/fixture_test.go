package fbximport

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/assets/internal/modeltest"
	"sinew/assets/neutral"
)

// record is a record to write. Its values are ints, floats, strings, letters, names, blobs and arrays.
type record struct {
	name     string
	values   []any
	children []*record
}

type (
	letter     byte
	objectName struct{ class, name string }
)

func rec(name string, items ...any) *record {
	r := &record{name: name}
	for _, item := range items {
		child, ok := item.(*record)
		if ok {
			r.children = append(r.children, child)
		} else {
			r.values = append(r.values, item)
		}
	}
	return r
}

func (r *record) text(out *strings.Builder) {
	var values []string
	for _, value := range r.values {
		switch v := value.(type) {
		case string:
			values = append(values, quoted(v))
		case objectName:
			values = append(values, quoted(v.class+"::"+v.name))
		case letter:
			values = append(values, string(rune(v)))
		case []byte:
			values = append(values, base64Pieces(v))
		case []float32: // only key attributes, which are printed as their bits
			bits := make([]int32, len(v))
			for i := range v {
				bits[i] = int32(math.Float32bits(v[i]))
			}
			values = append(values, arrayText(bits))
		case []float64, []int32, []int64:
			values = append(values, arrayText(v))
		default:
			values = append(values, fmt.Sprint(v))
		}
	}
	fmt.Fprintf(out, "%s: %s", r.name, strings.Join(values, ", "))
	if r.children != nil || r.values == nil {
		out.WriteString(" { ; a comment\n")
		for _, child := range r.children {
			child.text(out)
		}
		out.WriteString("}")
	}
	out.WriteString("\n")
}

func quoted(text string) string { return `"` + strings.ReplaceAll(text, `"`, "&quot;") + `"` }

func base64Pieces(data []byte) string {
	return fmt.Sprintf(",\n%q,\n%q", base64.StdEncoding.EncodeToString(data[:4]),
		base64.StdEncoding.EncodeToString(data[4:]))
}

func arrayText(array any) string {
	numbers := strings.Fields(strings.Trim(fmt.Sprint(array), "[]"))
	return fmt.Sprintf("*%d {\na: %s\n}", len(numbers), strings.Join(numbers, ","))
}

func put(out []byte, values ...any) []byte {
	for _, value := range values {
		out, _ = binary.Append(out, binary.LittleEndian, value) // they all have fixed sizes
	}
	return out
}

// binary appends the record. Wide files also get their arrays deflated.
func (r *record) binary(out []byte, wide bool) []byte {
	words := func(a, b, c int) []byte {
		if wide {
			return put(nil, uint64(a), uint64(b), uint64(c))
		}
		return put(nil, uint32(a), uint32(b), uint32(c))
	}
	start := len(out)
	out = append(append(append(out, words(0, 0, 0)...), byte(len(r.name))), r.name...)
	first := len(out)
	for _, value := range r.values {
		out = appendValue(out, value, wide)
	}
	size := len(out) - first
	for _, child := range r.children {
		out = child.binary(out, wide)
	}
	if r.children != nil {
		out = append(append(out, words(0, 0, 0)...), 0)
	}
	copy(out[start:], words(len(out), len(r.values), size))
	return out
}

func appendValue(out []byte, value any, deflate bool) []byte {
	array := func(kind byte, count int) []byte {
		data, encoding := put(nil, value), uint32(0)
		if deflate {
			var packed bytes.Buffer
			w := zlib.NewWriter(&packed)
			_, _ = w.Write(data) // a buffer never fails
			_ = w.Close()
			data, encoding = packed.Bytes(), 1
		}
		return put(out, kind, uint32(count), encoding, uint32(len(data)), data)
	}
	switch v := value.(type) {
	case int:
		return put(out, byte('L'), int64(v))
	case float64:
		return put(out, byte('D'), v)
	case letter:
		return put(out, byte('C'), v)
	case string:
		return put(out, byte('S'), uint32(len(v)), []byte(v))
	case objectName:
		return appendValue(out, v.name+"\x00\x01"+v.class, deflate)
	case []byte:
		return put(out, byte('R'), uint32(len(v)), v)
	case []float64:
		return array('d', len(v))
	case []float32:
		return array('f', len(v))
	case []int32:
		return array('i', len(v))
	}
	return array('l', len(value.([]int64)))
}

// file is a scene to write. Unless its settings say otherwise it is Y up, in metres, at 10 frames a second.
type file struct {
	settings             []any
	objects, connections *record
	more                 []*record
}

const second = 46186158000

func newFile(settings ...any) *file {
	usual := []any{prop("UnitScaleFactor", 100), prop("TimeMode", 14), prop("CustomFrameRate", 10)}
	return &file{settings: append(usual, settings...), objects: rec("Objects"), connections: rec("Connections")}
}

func prop(name string, values ...any) *record {
	return rec("P", append([]any{name, "", "", "A"}, values...)...)
}

func props(list ...any) *record { return rec("Properties70", list...) }

// add adds an object, connected to a target unless that is negative, and returns its number.
func (f *file) add(kind, subclass, name string, target int, content ...any) int {
	// Real numbers are too large for a float to hold.
	id := 1<<60 + len(f.objects.children)
	f.objects.children = append(f.objects.children,
		rec(kind, append([]any{id, objectName{kind, name}, subclass}, content...)...))
	if target >= 0 {
		f.connect(id, target, "")
	}
	return id
}

func (f *file) connect(source, target int, property string) {
	connection := rec("C", "OO", source, target)
	if property != "" {
		connection = rec("C", "OP", source, target, property)
	}
	f.connections.children = append(f.connections.children, connection)
}

func (f *file) bone(name string, parent int, properties ...any) int {
	return f.add("Model", "LimbNode", name, parent, props(properties...))
}

// square adds a mesh of one unit square in XY, and returns its geometry.
func (f *file) square(node int, content ...any) int {
	return f.add("Geometry", "Mesh", "", node, append([]any{
		rec("Vertices", []float64{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}), rec("PolygonVertexIndex", []int32{0, 1, 2, ^3}),
	}, content...)...)
}

// take adds a take, and returns it and its base layer.
func (f *file) take(name string, start, end int) (stack, layer int) {
	stack = f.add("AnimationStack", "", name, -1, props(prop("LocalStart", start*second),
		prop("LocalStop", end*second)))
	return stack, f.add("AnimationLayer", "", "", stack)
}

// curve is keys a second apart, from 0, that share their attributes.
type curve struct {
	values []float64
	flags  int32
	data   [4]float32
	more   []any
}

const constantKeys, linearKeys, userKeys, autoKeys, tcbKeys = 0x2, 0x4, 0x408, 0x108, 0x208

func linear(values ...float64) curve { return curve{values: values, flags: linearKeys} }

// animate gives a property's first numbers a curve each.
func (f *file) animate(layer, owner int, property string, curves ...curve) {
	node := f.add("AnimationCurveNode", "", "", layer)
	f.connect(node, owner, property)
	for axis, c := range curves {
		times := make([]int64, len(c.values))
		for i := range times {
			times[i] = int64(i) * second
		}
		f.connect(f.add("AnimationCurve", "", "", -1, append([]any{
			rec("KeyTime", times), rec("KeyValueFloat", c.values), rec("KeyAttrFlags", []int32{c.flags}),
			rec("KeyAttrDataFloat", c.data[:]), rec("KeyAttrRefCount", []int32{int32(len(times))}),
		}, c.more...)...), node, "d|"+"XYZ"[axis:axis+1])
	}
}

func (f *file) records(version int) []*record {
	return slices.Concat([]*record{
		rec("FBXHeaderExtension", rec("FBXVersion", version)), rec("GlobalSettings", props(f.settings...)),
		f.objects, f.connections,
	}, f.more)
}

func (f *file) ascii(version int) []byte {
	var out strings.Builder
	for _, r := range f.records(version) {
		r.text(&out)
	}
	return []byte(out.String())
}

func (f *file) binary(version int) []byte {
	out := put([]byte("Kaydara FBX Binary  \x00\x1a\x00"), uint32(version))
	for _, r := range f.records(version) {
		out = r.binary(out, version >= 7500)
	}
	return append(out, make([]byte, 25)...)
}

func decode(t testing.TB, data []byte) *neutral.Model {
	t.Helper()
	m, err := Decode(modeltest.File(data))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// each checks the model of a file in each of version 7's encodings.
func (f *file) each(t *testing.T, check func(t *testing.T, m *neutral.Model)) {
	t.Helper()
	for name, data := range map[string][]byte{"ASCII": f.ascii(7700), "7400": f.binary(7400), "7500": f.binary(7500)} {
		t.Run(name, func(t *testing.T) {
			m := decode(t, data)
			check(t, m)
		})
	}
}

func checkWarns(t *testing.T, m *neutral.Model, about string) {
	t.Helper()
	if !strings.Contains(strings.Join(m.Warnings, "\n"), about) {
		t.Errorf("no warning has %q: %q", about, m.Warnings)
	}
}
