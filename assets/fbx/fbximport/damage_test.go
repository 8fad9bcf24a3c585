package fbximport

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"sinew/assets/internal/modeltest"
)

func TestASCIIIsReadHoweverItWasSaved(t *testing.T) {
	text := character().ascii(7400)
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	for _, data := range [][]byte{
		utf16, append([]byte("\ufeff"), text...),
		bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")), bytes.ReplaceAll(text, []byte("\n"), []byte("\r")),
		bytes.ReplaceAll(text, []byte(","), []byte("\n,")),
	} {
		m := decode(t, data)
		modeltest.Near(t, "the shared corner", posedVertex(m, 0, 1, 1), 1, 0.5, 0)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for _, data := range [][]byte{bytes.TrimSpace(character().ascii(7400)), character().binary(7500)} {
		for size := range len(data) {
			if _, err := Decode(modeltest.File(data[:size])); err == nil {
				t.Fatalf("the first %d of %d bytes were accepted", size, len(data))
			}
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	with := func(build func(f *file)) []byte {
		f := newFile()
		build(f)
		return f.binary(7500)
	}
	edit := func(data []byte, old, replacement string) []byte {
		return bytes.Replace(data, []byte(old), []byte(replacement), 1)
	}
	text, deflated := character().ascii(7400), character().binary(7500)
	nested := rec("Deep", 1)
	for range 100 {
		nested = rec("Deep", nested)
	}
	for _, c := range []struct {
		want string
		data []byte
	}{
		{"not an FBX file", []byte("solid cube")},
		{"saved or sent as text", bytes.ReplaceAll(deflated, []byte{0}, []byte(" "))},
		{"version 5800", character().binary(5800)},
		{"has no nodes", newFile().ascii(7400)},
		{"line 12: this is not UTF-8", edit(text, "hips", "h\xfcfte")},
		{`line 18 is damaged: "0.5.1" is not a number`, edit(text, "0.5", "0.5.1")},
		{"an array of 4000000000 numbers ends after 12", edit(text, "*12", "*4000000000")},
		{`"Vertices" misstates its size`, edit(deflated, "Verticesd\x0c\x00\x00\x00", "Verticesd\xff\xff\xff\x7f")},
		{`"Vertices" cannot be inflated`, edit(deflated, "Verticesd\x0c", "Verticesd\x0f")},
		{`"Vertices" cannot be inflated`, edit(deflated, "Verticesd\x0c", "Verticesd\x09")},
		{`("Vertices") misstates its values`, edit(deflated, "Verticesd", "Vertices?")},
		{"uses vertex 9 of 4", edit(text, "0,1,2,-4", "0,1,9,-4")},
		{"go back in time", edit(text, "0,46186158000", "46186158000,0")},
		{"nested too deeply", with(func(f *file) { f.more = []*record{nested} })},
		{"nested too deeply", []byte("FBXHeaderExtension: {" + strings.Repeat("A: {", 1<<20))},
		{"form a circle", with(func(f *file) {
			a := f.bone("a", -1)
			f.connect(a, f.bone("b", a), "")
		})},
		{"too large to be a transform", with(func(f *file) {
			f.bone("a", 0, prop("Lcl Scaling", 1e30, 1, 1), prop("ScalingPivot", 1e30, 0, 0))
		})},
		{"MiB of memory", with(func(f *file) {
			_, layer := f.take("endless", 0, math.MaxInt64/second)
			endless := linear(0, 1)
			endless.more = []any{rec("Post-Extrapolation", rec("Type", letter('R')))}
			f.animate(layer, f.bone("a", 0), "Lcl Rotation", endless)
		})},
	} {
		_, err := Decode(modeltest.File(c.data))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestAccepts(t *testing.T) {
	accepts := func(data []byte) bool { return Accepts(modeltest.File(data)) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(character().ascii(7400))
	if !accepts(character().binary(7400)) || !accepts(utf16) || accepts([]byte("glTF")) {
		t.Error("FBX is not told from glTF")
	}
}

func FuzzDecode(f *testing.F) {
	for _, scene := range []*file{character(), face(), layered(), textured("a.png", rec("Content", []byte(somePNG)))} {
		f.Add(scene.ascii(7400))
		f.Add(scene.binary(7400))
	}
	f.Add(character().binary(7500))
	f.Add(crowd(3).ascii(7400))
	f.Add(version6().ascii(6100))
	f.Add(version6().binary(6100))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Decode(modeltest.Starved(data, 8<<20)); err == nil {
			modeltest.CheckExports(t, m)
		}
	})
}

// crowd has a chain of animated bones, each with a skinned strip of its own.
func crowd(bones int) *file {
	f := newFile()
	_, layer := f.take("sway", 0, 4)
	var positions []float64
	var corners, points []int32
	for i := range int32(8 * bones) {
		positions, points = append(positions, float64(i/2), float64(i%2), math.Sin(float64(i))), append(points, i)
		if i >= 3 && i%2 == 1 {
			corners = append(corners, i-3, i-1, i, ^(i - 2))
		}
	}
	geometry := f.add("Geometry", "Mesh", "", f.add("Model", "Mesh", "strip", 0),
		rec("Vertices", positions), rec("PolygonVertexIndex", corners),
		layerElement("Normal", "ByVertice", "Direct", rec("Normals", positions)))
	skin, bone := f.add("Deformer", "Skin", "", geometry), 0
	for i := range bones {
		bone = f.bone(fmt.Sprint("bone", i), bone, prop("Lcl Translation", 4, 0, 0), prop("InheritType", 2))
		f.cluster(skin, bone, float64(4*i), points[8*i:][:8], slices.Repeat([]float64{1}, 8))
		f.animate(layer, bone, "Lcl Rotation", curve{values: []float64{0, 9, -9, 9, 0}, flags: autoKeys})
		f.animate(layer, bone, "Lcl Scaling", linear(1, 1.5, 1))
	}
	return f
}
