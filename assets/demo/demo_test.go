package demo

import (
	"bytes"
	"sinew/assets/gltf"
	"testing"
)

func TestSameBytesTwice(t *testing.T) {
	if data, err := gltf.Build(Model()); err != nil || !bytes.Equal(data, GLB()) {
		t.Error("two builds differ")
	}
}

func TestCallersOwnTheBytes(t *testing.T) {
	for _, get := range []func() []byte{GLB, Rig} {
		first := get()
		first[0]++
		if bytes.Equal(first, get()) {
			t.Error("editing one result changed the next")
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		build()
	}
}
