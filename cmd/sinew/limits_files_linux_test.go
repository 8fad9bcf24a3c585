package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const mib = 1 << 20

// piece is text that is written some times over. With no text, it is a hole of that many bytes.
type piece struct {
	text  string
	times int
}

func once(format string, args ...any) piece { return piece{fmt.Sprintf(format, args...), 1} }
func hole(size int) piece                   { return piece{times: size} }

func uint32s(numbers ...uint32) piece {
	data, _ := binary.Append(nil, binary.LittleEndian, numbers) // a fixed-size type never fails
	return piece{string(data), 1}
}

func seconds(time float32) piece { return uint32s(math.Float32bits(time)) }

// madeFile describes a file, which takes no memory and, for its holes, no disk.
type madeFile struct {
	name   string
	pieces []piece
}

func fileOf(name string, pieces ...piece) madeFile { return madeFile{name, pieces} }

func sizeOf(pieces []piece) (size int) {
	for _, p := range pieces {
		size += max(len(p.text), 1) * p.times
	}
	return size
}

func (f madeFile) write(t *testing.T, dir string) {
	t.Helper()
	file, err := os.Create(filepath.Join(dir, f.name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	out := bufio.NewWriterSize(file, mib) // which keeps its first error for Flush
	for _, p := range f.pieces {
		if p.text == "" {
			err = errors.Join(err, out.Flush())
			_, seekErr := file.Seek(int64(p.times), io.SeekCurrent)
			err = errors.Join(err, seekErr)
			continue
		}
		run := strings.Repeat(p.text, min(p.times, 4096))
		for left := p.times * len(p.text); left > 0; left -= len(run) {
			_, _ = out.WriteString(run[:min(left, len(run))])
		}
	}
	if err := errors.Join(err, out.Flush(), file.Truncate(int64(sizeOf(f.pieces)))); err != nil {
		t.Fatal(err)
	}
}

const gltfStart = `{"asset":{"version":"2.0"},`

// gltfOf makes a.gltf of its members.
func gltfOf(members ...piece) madeFile {
	return fileOf("a.gltf", append(append([]piece{once(gltfStart)}, members...), once("}"))...)
}

// listing makes a.gltf with an item repeated in place of the "…" in its members.
func listing(members, item string, count int) madeFile {
	before, after, _ := strings.Cut(members, "…")
	return gltfOf(piece{before, 1}, piece{item + ",", count - 1}, piece{item + after, 1})
}

// glbOf makes a.glb with one buffer, which is all in bufferView 0 unless the members list their own.
func glbOf(members string, data ...piece) madeFile {
	size := sizeOf(data)
	text := fmt.Sprintf(`%s"buffers":[{"byteLength":%d}],"bufferViews":[{"buffer":0,"byteLength":%[2]d}],%s}`,
		gltfStart, size, members)
	start := []piece{
		once("glTF"), uint32s(2, uint32(28+len(text)+size), uint32(len(text))), {"JSON" + text, 1},
		uint32s(uint32(size)), once("BIN\x00"),
	}
	return fileOf("a.glb", append(start, data...)...)
}

func sparseGLB(size int, members string) madeFile { return glbOf(members, hole(size)) }

// patched returns the file with one piece replaced.
func (f madeFile) patched(index int, with piece) madeFile {
	f.pieces[index] = with
	return f
}

func list(item string, count int) string { return strings.Repeat(item+",", count-1) + item }

// The component types that the files use.
const (
	bytes8   = 5121
	uints    = 5125
	float32s = 5126
)

// accessor spells one that starts bufferView 0.
func accessor(component, count int, shape string) string {
	return fmt.Sprintf(`{"bufferView":0,"componentType":%d,"count":%d,"type":%q}`, component, count, shape)
}

func accessors(items ...string) string { return `"accessors":[` + strings.Join(items, ",") + "]" }

// shown spells a mesh of one primitive, some nodes that show it, and accessors.
func shown(nodes int, primitive string, items ...string) string {
	return fmt.Sprintf(`"nodes":[%s],"meshes":[{"primitives":[%s]}],%s`, list(`{"mesh":0}`, nodes),
		primitive, accessors(items...))
}

// animated spells clips that each move a node by the times in accessor 0 and the values in accessor 1.
func animated(clips int, times, values string) string {
	const clip = `{"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}],"samplers":[{"input":0,"output":1}]}`
	return fmt.Sprintf(`"nodes":[{}],"animations":[%s],%s`, list(clip, clips), accessors(times, values))
}

// compressed spells a meshopt view, of count elements of 4 bytes, that is packed in the start of buffer 0.
func compressed(mode string, packed, length, count int) string {
	return fmt.Sprintf(`"nodes":[{}],"buffers":[{},{"byteLength":%d}],"bufferViews":[{"buffer":1,"byteLength":%[1]d,"extensions":
		{"KHR_meshopt_compression":{"buffer":0,"byteLength":%d,"count":%d,"byteStride":4,"mode":%q}}}]`, length, packed, count, mode)
}
