package meshopt

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
)

// vector is generated data, as npm's meshoptimizer 1.3 encodes it and decodes it again.
type vector struct {
	Name          string
	Mode          Mode
	Filter        Filter
	Count, Stride int
	Packed, Want  []byte
}

func vectors(t testing.TB) (all []vector) {
	t.Helper()
	data, err := os.ReadFile("testdata/vectors.json")
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// withinOne compares components, since the specification lets a filter be off by one unit.
func withinOne(got, want []byte, size int) bool {
	for i := 0; i < len(want); i += size {
		difference := int(int8(got[i] - want[i]))
		if size == 2 {
			difference = int(int16(uint16(got[i]) + uint16(got[i+1])<<8 - uint16(want[i]) - uint16(want[i+1])<<8))
		}
		if difference < -1 || difference > 1 {
			return false
		}
	}
	return true
}

func TestDecodeMatchesMeshoptimizer(t *testing.T) {
	for _, v := range vectors(t) {
		got, err := Decode(v.Packed, v.Count, v.Stride, v.Mode, v.Filter)
		exact := v.Filter == None || v.Filter == Exponential
		if err != nil || exact && !bytes.Equal(got, v.Want) || !exact && !withinOne(got, v.Want, v.Stride/4) {
			t.Errorf("%s: decoded differently, with error %v", v.Name, err)
		}
	}
}

func TestWrongLengthsAreRefused(t *testing.T) {
	for _, v := range vectors(t) {
		for name, data := range map[string][]byte{"empty": nil, "halved": v.Packed[:len(v.Packed)/2],
			"doubled": bytes.Repeat(v.Packed, 2)} {
			if _, err := Decode(data, v.Count, v.Stride, v.Mode, v.Filter); err == nil {
				t.Errorf("%s: accepted when %s", v.Name, name)
			}
		}
		if _, err := Decode(v.Packed, 3<<40, v.Stride, v.Mode, v.Filter); err == nil {
			t.Errorf("%s: accepted a count that it cannot hold", v.Name)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, v := range vectors(f) {
		f.Add(v.Packed, v.Count, v.Stride, string(v.Mode), string(v.Filter))
	}
	f.Fuzz(func(t *testing.T, data []byte, count, stride int, mode, filter string) {
		before := bytes.Clone(data)
		out, err := Decode(data, count, stride, Mode(mode), Filter(filter))
		if err == nil && len(out) != count*stride {
			t.Errorf("got %d bytes for %d elements of %d", len(out), count, stride)
		}
		if !bytes.Equal(data, before) || zeros != [maxBlock]byte{} {
			t.Error("decoding wrote to its input")
		}
	})
}
