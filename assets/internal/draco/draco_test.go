package draco

import (
	"errors"
	"math"
	"os"
	"slices"
	"testing"

	"sinew/assets/modelfile"
)

// The files in testdata are one torus, from Google's encoder. See generate.mjs.
const columns, rows = 30, 20

var tori = []struct {
	name       string
	attributes int
	hole       bool
	// checksum is of the indices that Google's decoder gives.
	checksum uint32
}{
	{"smallest", 5, true, 879906736},
	{"small", 5, false, 3390022852},
	{"usual", 5, true, 879906736},
	{"fast", 5, false, 1697130413},
	{"sequential", 5, false, 2638887936},
	{"positions", 1, false, 1304052860},
	{"exact", 1, false, 1304052860},
}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".drc")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// torusPoint returns the position, normal, UV, weights and joints at a place in the grid.
func torusPoint(column, row float64) [][]float64 {
	a, b := 2*math.Pi*column/columns, 2*math.Pi*row/rows
	normal := []float64{math.Cos(a) * math.Cos(b), math.Sin(b), math.Sin(a) * math.Cos(b)}
	return [][]float64{
		{2*math.Cos(a) + normal[0], normal[1], 2*math.Sin(a) + normal[2]}, normal,
		{column / columns, row / rows}, {row / rows, 1 - row/rows, 0, 0}, {column, row, 0, 0},
	}
}

// placeOf finds a point in the grid: by its joints, or failing those by its position.
func placeOf(m *Mesh, point int) (column, row float64) {
	joints := m.Attribute(4)
	if joints != nil {
		return float64(joints.Values[4*point]), float64(joints.Values[4*point+1])
	}
	p := m.Attribute(0).Values[3*point:]
	x, y, z := float64(p[0]), float64(p[1]), float64(p[2])
	return math.Round(math.Atan2(z, x) / (2 * math.Pi) * columns),
		math.Round(math.Atan2(y, math.Hypot(x, z)-2) / (2 * math.Pi) * rows)
}

func TestDecodesWhatGoogleEncoded(t *testing.T) {
	tolerances := []float64{6.0 / (1 << 14), 0.005, 1.0 / (1 << 12), 1.0 / (1 << 12), 0}
	for _, torus := range tori {
		t.Run(torus.name, func(t *testing.T) {
			m, err := Decode(fixture(t, torus.name), modelfile.New(nil, "", false))
			if err != nil {
				t.Fatal(err)
			}
			faces := 2 * columns * rows
			if torus.hole {
				faces -= 2
			}
			sum := uint32(0)
			for _, index := range m.Indices {
				sum = 31*sum + index
			}
			if len(m.Indices) != 3*faces || sum != torus.checksum || len(m.Attributes) != torus.attributes {
				t.Fatalf("%d indices with checksum %d, and %d attributes", len(m.Indices), sum, len(m.Attributes))
			}
			for point := range m.Points {
				for id, want := range torusPoint(placeOf(m, point))[:torus.attributes] {
					got := m.Attribute(id).Values[point*len(want):][:len(want)]
					near := func(a float32, b float64) bool { return math.Abs(float64(a)-b) <= tolerances[id] }
					if !slices.EqualFunc(got, want, near) {
						t.Fatalf("attribute %d of point %d is %v, want %v", id, point, got, want)
					}
				}
			}
		})
	}
}

func TestSkipsMetadataAndReadsCodedIndices(t *testing.T) {
	data := slices.Concat(
		[]byte("DRACO\x02\x02\x01\x00\x00\x80"),
		[]byte("\x01\x00\x01\x01k\x01v\x00"),        // an attribute's metadata, with one entry
		[]byte("\x00\x01\x03sub\x00\x00"),           // the file's, with an empty child
		[]byte{1, 4, 0},                             // a face, four points, coded
		[]byte{1, 2, 3, 7, 1, 64, 1, 0},             // a table in which every symbol is 2, a step of +1
		[]byte{1, 1, 4, 1, 1, 0, 9, byte(verbatim)}, // one attribute of signed bytes
		[]byte{0, 1, 0xfe, 3},
	)
	m, err := Decode(data, modelfile.New(nil, "", false))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(m.Indices, []uint32{1, 2, 3}) || !slices.Equal(m.Attribute(9).Values, []float32{0, 1, -2, 3}) {
		t.Errorf("got %+v", m)
	}
}

func TestRefusesTruncatedData(t *testing.T) {
	data := fixture(t, "smallest")
	for size := 0; size < len(data); size += 1 + size/16 {
		if _, err := Decode(data[:size], modelfile.New(nil, "", false)); err == nil {
			t.Errorf("the first %d of %d bytes were accepted", size, len(data))
		}
	}
}

func TestRefusesCountsBeyondTheBudget(t *testing.T) {
	hugeCount := "\xff\xff\xff\xff\x01"
	_, err := Decode([]byte("DRACO\x02\x02\x01\x00\x00\x00"+hugeCount+"\x03\x01"), modelfile.New(nil, "", false))
	if !errors.Is(err, modelfile.ErrOverBudget) {
		t.Errorf("got %v", err)
	}
}

// smallBudget keeps each of the fuzzer's runs short.
type smallBudget struct{ left int }

func (b *smallBudget) Spend(count, size int) error {
	if count < 0 || size > 0 && count > b.left/size {
		return modelfile.ErrOverBudget
	}
	b.left -= count * size
	return nil
}

func FuzzDecode(f *testing.F) {
	for _, torus := range tori {
		f.Add(fixture(f, torus.name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Decode(data, &smallBudget{32 << 20})
		if err != nil {
			return
		}
		if len(m.Indices)%3 != 0 || len(m.Indices) > 0 && int(slices.Max(m.Indices)) >= m.Points {
			t.Error("the indices are not triangles of its points")
		}
		for _, a := range m.Attributes {
			if len(a.Values) != m.Points*a.Components {
				t.Errorf("attribute %d has %d numbers for %d points", a.ID, len(a.Values), m.Points)
			}
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	data := fixture(b, "usual")
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, err := Decode(data, modelfile.New(nil, "", false)); err != nil {
			b.Fatal(err)
		}
	}
}
