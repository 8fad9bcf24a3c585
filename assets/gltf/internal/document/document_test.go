package document

import (
	"math/rand/v2"
	"slices"
	"testing"

	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/modelfile"
)

// reread writes a document whose only mesh uses some accessors, and returns it with their new numbers.
func reread(t *testing.T, d *Document, accessors []int) (*Document, []int) {
	t.Helper()
	primitives := jsontree.ArrayOf(accessors, func(i int) jsontree.Value {
		return jsontree.Object().WithInt("indices", i)
	})
	d.Root = d.Root.With("meshes", jsontree.Array(jsontree.Object(primitives.As("primitives"))))
	data, err := d.GLB()
	if err == nil {
		d, err = Open(modelfile.New(data, "", false))
	}
	if err != nil {
		t.Fatal(err)
	}
	var numbers []int
	d.Root.Each("meshes/*/primitives/*/indices", func(v jsontree.Value) { numbers = append(numbers, v.IntOr(-1)) })
	return d, numbers
}

// everyFormat pools an array in each format, padded matrices included.
func everyFormat(d *Document, random *rand.Rand) (accessors []int, arrays [][]float32) {
	pool := d.NewPool()
	for shape := range Mat4 + 1 {
		for _, component := range []Component{signed8, Uint8, Int16, Uint16, Uint32, Float32} {
			format := Format{shape, component, component.size() < 4 && random.IntN(2) == 0}
			values := make([]float32, (1+random.IntN(5))*shape.Width())
			for i := range values {
				values[i] = float32(random.IntN(100))
				if format.Normalized {
					values[i] = float32(component.quantize(values[i]/100)) / component.full()
				}
				if !component.Unsigned() && i%2 == 1 {
					values[i] = -values[i]
				}
			}
			accessors, arrays = append(accessors, pool.Add(values, format, Data)), append(arrays, values)
		}
	}
	return accessors, arrays
}

func TestSurvivorsOfASharedViewKeepTheirData(t *testing.T) {
	for seed := range uint64(20) {
		random, d := rand.New(rand.NewPCG(seed, 0)), New("test")
		fixed := seed%2 == 1
		d.Root = d.Root.With("extensions", jsontree.Object(jsontree.Object().As("ACME")).If(fixed))
		accessors, arrays := everyFormat(d, random)
		for round := 0; len(accessors) > 0; round++ {
			var numbers []int
			d, numbers = reread(t, d, accessors)
			if fixed && round > 0 && !slices.Equal(numbers, accessors) {
				t.Fatalf("seed %d: accessors %v moved to %v under an unknown extension", seed, accessors, numbers)
			}
			if !fixed && len(d.accessors) != len(numbers) {
				t.Fatalf("seed %d: %d accessors remain, and %d are used", seed, len(d.accessors), len(numbers))
			}
			for i, number := range numbers {
				if got := d.Floats(number); !slices.Equal(got, arrays[i]) {
					t.Fatalf("seed %d: %+v reads %v, not %v", seed, d.Accessor(number).Format, got, arrays[i])
				}
			}
			drop := random.IntN(len(numbers))
			accessors, arrays = slices.Delete(numbers, drop, drop+1), slices.Delete(arrays, drop, drop+1)
		}
	}
}

func TestOverlappingSpansArePackedOnce(t *testing.T) {
	p := pack([]span{{1, 6, 2}, {0, 100, 50}, {0, 120, 41}, {0, 100, 4}}, 4)
	if got, want := []int{p.size, p.offset(span{0, 120, 41}), p.offset(span{1, 6, 2})},
		[]int{64, 20, 62}; !slices.Equal(got, want) {
		t.Errorf("got size and offsets %v, want %v", got, want)
	}
}
