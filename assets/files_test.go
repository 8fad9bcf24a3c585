package assets

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
)

func withURIs(buffer, image string) []byte {
	return newSample().set("buffers/0/uri", jsontree.String(buffer).String()).
		set("images/0/bufferView", "").set("images/0/uri", jsontree.String(image).String()).text()
}

func symlink(t *testing.T, target, link string) {
	t.Helper()
	if err := os.Symlink(target, link); err != nil {
		t.Skip("this system makes no symbolic links:", err)
	}
}

func TestURIsAsExportersWriteThem(t *testing.T) {
	png := onePixel()
	for uri, name := range map[string]string{
		"my fur.png": "my fur.png", "my%20fur.png": "my fur.png", "a%20b.png": "a%20b.png", "100%.png": "100%.png",
		`maps\fur.png`: "maps/fur.png", "./Maps/FUR.png": "maps/fur.png", `C:\Users\kim\fur.png`: "fur.png", "%E6%AF%9B.png": "毛.png",
	} {
		dir := writeFiles(t, map[string][]byte{"a.gltf": withURIs("a.bin", uri), "a.bin": newSample().bin, name: png})
		m := must(Load(filepath.Join(dir, "a.gltf")))
		equal(t, uri, load(t, export(t, m)).Images[0].Data, png)
		for _, input := range []string{"a.gltf", "a.bin", name} {
			equal(t, input+" is an input", m.IsInput(filepath.Join(dir, input)), true)
		}
		equal(t, "the folder is an input", m.IsInput(dir), false)
	}
}

func TestMissingTextureKeepsItsReference(t *testing.T) {
	dir := writeFiles(t, map[string][]byte{"a.gltf": withURIs("a.bin", "fur.jpg"), "a.bin": newSample().bin})
	m := must(Load(filepath.Join(dir, "a.gltf")))
	wantWarning(t, m, `"fur.jpg" was not found`)
	equal(t, "the material's image", m.Images[m.Materials[0].BaseColorTexture.Image].URI, "fur.jpg")
	reduced, _, err := m.WithFourInfluences()
	if err != nil {
		t.Fatal(err)
	}
	blank := newSample().set("images/0/extras", `{"sinewMissing":"fur.jpg"}`).set("buffers/0/uri", `"a.bin"`).text()
	for name, m := range map[string]*Model{"as loaded": m, "derived": reduced, "once blank": must(Decode(blank, m.Path))} {
		image := unpack(export(t, m)).get("images/0")
		equal(t, name+": uri", image.Get("uri").Text(), "fur.jpg")
		equal(t, name+": embedded", image.Get("bufferView").Exists(), false)
	}
}

func TestAnExportThatRefersOutsideItsFolderOpens(t *testing.T) {
	dir := writeFiles(t, map[string][]byte{"model/a.bin": newSample().bin})
	path := filepath.Join(dir, "model", "a.gltf")
	m := must(LoadOptions{AllowOutside: true}.read(gltf.BlobOf(withURIs("a.bin", "../fur.png")), path))
	exported := must(m.EncodeGLB(nil, EncodeOptions{Signed: true}))
	if err := os.WriteFile(filepath.Join(dir, "fur.png"), onePixel(), 0o600); err != nil {
		t.Fatal(err)
	}
	again := must(Decode(exported, path))
	wantWarning(t, again, "--allow-outside")
	equal(t, "uri", again.Images[0].URI, "../fur.png")
	equal(t, "what was read", again.Images[0].Data, nil)
}

func TestFilesOutsideTheFolderNeedPermission(t *testing.T) {
	png := onePixel()
	dir := writeFiles(t, map[string][]byte{"private.png": png, "model/a.bin": newSample().bin})
	path := filepath.Join(dir, "model", "a.gltf")
	symlink(t, "../private.png", filepath.Join(dir, "model", "link.png"))
	symlink(t, "..", filepath.Join(dir, "model", "up"))
	allowed := func(uri string) (*Model, error) {
		return LoadOptions{AllowOutside: true}.read(gltf.BlobOf(withURIs("a.bin", uri)), path)
	}
	for _, uri := range []string{"../private.png", "%2e%2e%2fprivate.png", `..\private.png`, "link.png", "up/private.png"} {
		_, err := Decode(withURIs("a.bin", uri), path)
		if wantError(t, err, "--allow-outside"); !errors.Is(err, ErrOutsideFolder) {
			t.Errorf("%s: the error does not wrap ErrOutsideFolder", uri)
		}
		equal(t, uri, must(allowed(uri)).Images[0].Data, png)
	}
	absolute := filepath.Join(dir, "private.png")
	for _, uri := range []string{absolute, "file://" + filepath.ToSlash(absolute)} {
		m := must(allowed(uri))
		wantWarning(t, m, "never opened")
		equal(t, uri, m.Images[0].Data, nil)
		_, err := Decode(withURIs(uri, "fur.png"), path)
		wantError(t, err, "never opened")
	}
}

func TestWrongFilesGetAdvice(t *testing.T) {
	const pointer = "version https://git-lfs.github.com/spec/v1\n"
	dir := writeFiles(t, map[string][]byte{
		"wolf.glb": nil, "a.fbx": []byte("Kaydara FBX Binary"), "renamed.glb": []byte("BLENDER-v304"), "lfs.glb": []byte(pointer),
		"page.glb": []byte("<!DOCTYPE html>"), "notes.glb": []byte("hello"), "rig.json": []byte(`{"version":1}`), "pack/fox.glb": nil,
		"lone.gltf": withURIs("gone.bin", "x"), "half.gltf": withURIs("half.bin", "x"), "half.bin": []byte(pointer), "typo.gltf": []byte("{\n\"a\" 1}"),
		"noted.gltf": []byte("// by Kim\r\n{}"),
	})
	t.Chdir(dir)
	for name, want := range map[string]string{
		"wolf.glb": "empty", "a.fbx": "FBX2glTF", "renamed.glb": ".blend", "lfs.glb": "git lfs pull", "page.glb": "web page",
		"notes.glb": "not a glTF file", "rig.json": "JSON but not glTF", "pack": `fox.glb"?`, "lone.gltf": `"gone.bin" was not found`,
		"half.gltf": "git lfs pull", "typo.gltf": "line 2, column 5", "wlof.glb": `did you mean "wolf.glb"?`, "Wolf": `did you mean "wolf.glb"?`,
		"deno": `did you mean "demo"?`, "gone/a.glb": "nor does its folder", "noted.gltf": `starts with "// by Kim"`,
	} {
		_, err := Load(name)
		wantError(t, err, name+": ")
		wantError(t, err, want)
	}
	if _, err := Load("zebra.glb"); !errors.Is(err, fs.ErrNotExist) || err.Error() != "zebra.glb: file does not exist" {
		t.Errorf("got %v", err)
	}
}

func TestATruncatedBufferIsRefusedUnread(t *testing.T) {
	dir := writeFiles(t, map[string][]byte{
		"a.gltf": []byte(`{"asset": {"version": "2.0"}, "nodes": [{}], "buffers": [{"uri": "a.bin", "byteLength": 9000}]}`),
		"a.bin":  make([]byte, 8000),
	})
	_, err := Load(filepath.Join(dir, "a.gltf"))
	wantError(t, err, `"a.bin" is truncated: it should have 9000 bytes and has 8000`)
}

func TestAFileThatChangesMidwayIsRefused(t *testing.T) {
	path := filepath.Join(writeFiles(t, map[string][]byte{"a.glb": must(Build(creature()))}), "a.glb")
	file := must(findModelFile(path))
	if err := os.Truncate(path, 100); err != nil {
		t.Fatal(err)
	}
	_, err := LoadOptions{}.read(file, path)
	wantError(t, err, "changed while it was being read")
}

func TestEmbeddedDataOfAnyLength(t *testing.T) {
	data := make([]byte, 2<<20) // more than is decoded at a time
	for i := range data {
		data[i] = byte(i % 251)
	}
	for cut := range 3 {
		text := base64.StdEncoding.EncodeToString(data[cut:])
		for _, payload := range []string{text, text[:76] + "\r\n" + text[76:], strings.ReplaceAll(text, "+", "%2B")} {
			if got := must(dataURI("data:;base64," + payload).Bytes()); !bytes.Equal(got, data[cut:]) {
				t.Errorf("%d bytes read back differently, as %d", len(data)-cut, len(got))
			}
		}
	}
}

func TestWriteFileKeepsModeAndLinks(t *testing.T) {
	dir := writeFiles(t, map[string][]byte{"real.glb": []byte("old")})
	target, link := filepath.Join(dir, "real.glb"), filepath.Join(dir, "link.glb")
	symlink(t, "real.glb", link)
	if err := errors.Join(os.Chmod(target, 0o660), WriteFile(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	equal(t, "contents", string(must(os.ReadFile(target))), "new")
	equal(t, "link", must(os.Readlink(link)), "real.glb")
	equal(t, "files", len(must(os.ReadDir(dir))), 2)
	if runtime.GOOS != "windows" {
		equal(t, "mode", must(os.Stat(target)).Mode().Perm(), 0o660)
	}
}

func TestWriteFileFailsCleanly(t *testing.T) {
	dir := writeFiles(t, map[string][]byte{"locked.glb": []byte("old")})
	locked := filepath.Join(dir, "locked.glb")
	if err := os.Chmod(locked, 0o444); err != nil {
		t.Fatal(err)
	}
	wantError(t, WriteFile(locked, nil), "writable")
	wantError(t, WriteFile(dir, nil), "folder")
	wantError(t, WriteFile(filepath.Join(dir, "gone", "a.glb"), nil), "create its folder")
	equal(t, "contents", string(must(os.ReadFile(locked))), "old")
	equal(t, "files", len(must(os.ReadDir(dir))), 1)
}
