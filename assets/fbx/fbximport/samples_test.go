package fbximport

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"sinew/assets/internal/modeltest"
	"sinew/solver/testenv"
)

func TestSamplesOpenAndBuild(t *testing.T) {
	for _, path := range testenv.SharedGlob(t, "*/*.fbx") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			modeltest.CheckExports(t, decode(t, data))
		})
	}
}

func benchmarkDecode(b *testing.B, name string, data []byte) {
	b.Run(name, func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		b.ReportAllocs()
		for b.Loop() {
			if _, err := Decode(modeltest.File(data)); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkDecodeCharacter loads files of about 2 MB: one that is mostly takes, and two that are mostly mesh.
func BenchmarkDecodeCharacter(b *testing.B) {
	for _, name := range []string{"quaternius-dress", "makehuman-unreal", "seed-san"} {
		data, err := os.ReadFile(testenv.Shared(b, "characters", name+".fbx"))
		if err != nil {
			b.Fatal(err)
		}
		benchmarkDecode(b, name, data)
	}
}

// BenchmarkDecodeBySize should show the same speed, and the same memory for each byte, at each size.
func BenchmarkDecodeBySize(b *testing.B) {
	for _, bones := range []int{100, 1000, 10_000} {
		f := crowd(bones)
		benchmarkDecode(b, fmt.Sprint("binary/", bones), f.binary(7400))
		benchmarkDecode(b, fmt.Sprint("ASCII/", bones), f.ascii(7400))
	}
}
