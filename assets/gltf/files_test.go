package gltf

import (
	"bytes"
	"encoding/base64"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/solver/testenv"
)

func withURIs(buffer, image string) []byte {
	return newSample().set("buffers/0/uri", jsontree.String(buffer).String()).
		set("images/0/bufferView", "").set("images/0/uri", jsontree.String(image).String()).text()
}

func TestURIsAsExportersWriteThem(t *testing.T) {
	png := onePixel()
	for uri, name := range map[string]string{
		"my fur.png": "my fur.png", "my%20fur.png": "my fur.png", "a%20b.png": "a%20b.png", "100%.png": "100%.png",
		`maps\fur.png`: "maps/fur.png", "./Maps/FUR.png": "maps/fur.png", `C:\Users\kim\fur.png`: "fur.png",
		"%E6%AF%9B.png": "毛.png",
	} {
		files := map[string][]byte{"a.gltf": withURIs("a.bin", uri), "a.bin": newSample().bin, name: png}
		dir := testenv.WriteFiles(t, files)
		m := must(loadPath(filepath.Join(dir, "a.gltf")))
		equal(t, uri, load(t, export(t, m)).Images[0].Data, png)
		for _, input := range []string{"a.gltf", "a.bin", name} {
			equal(t, input+" is an input", m.IsInput(filepath.Join(dir, input)), true)
		}
		equal(t, "the folder is an input", m.IsInput(dir), false)
	}
}

func TestMissingTextureKeepsItsReference(t *testing.T) {
	dir := testenv.WriteFiles(t, map[string][]byte{"a.gltf": withURIs("a.bin", "fur.jpg"), "a.bin": newSample().bin})
	m := must(loadPath(filepath.Join(dir, "a.gltf")))
	wantWarning(t, m, `"fur.jpg" was not found`)
	equal(t, "the material's image", m.Images[m.Materials[0].BaseColorTexture.Image].URI, "fur.jpg")
	reduced, _, err := WithFourInfluences(m)
	if err != nil {
		t.Fatal(err)
	}
	blank := newSample().set("images/0/extras", `{"sinewMissing":"fur.jpg"}`).set("buffers/0/uri", `"a.bin"`).text()
	for name, m := range map[string]*neutral.Model{"as loaded": m, "derived": reduced,
		"once blank": must(decode(blank, m.Path))} {
		image := unpack(export(t, m)).get("images/0")
		equal(t, name+": uri", image.Get("uri").Text(), "fur.jpg")
		equal(t, name+": embedded", image.Get("bufferView").Exists(), false)
	}
}

func TestAnExportThatRefersOutsideItsFolderOpens(t *testing.T) {
	dir := testenv.WriteFiles(t, map[string][]byte{"model/a.bin": newSample().bin})
	path := filepath.Join(dir, "model", "a.gltf")
	m := must(decodeFile(modelfile.New(withURIs("a.bin", "../fur.png"), path, true)))
	exported := must(m.EncodeGLB(nil, neutral.EncodeOptions{Signed: true}))
	if err := os.WriteFile(filepath.Join(dir, "fur.png"), onePixel(), 0o600); err != nil {
		t.Fatal(err)
	}
	again := must(decode(exported, path))
	wantWarning(t, again, "--allow-outside")
	equal(t, "uri", again.Images[0].URI, "../fur.png")
	equal(t, "what was read", again.Images[0].Data, nil)
}

func TestFilesOutsideTheFolderNeedPermission(t *testing.T) {
	png := onePixel()
	dir := testenv.WriteFiles(t, map[string][]byte{"private.png": png, "model/a.bin": newSample().bin})
	path := filepath.Join(dir, "model", "a.gltf")
	testenv.Symlink(t, "../private.png", filepath.Join(dir, "model", "link.png"))
	testenv.Symlink(t, "..", filepath.Join(dir, "model", "up"))
	allowed := func(uri string) (*neutral.Model, error) {
		return decodeFile(modelfile.New(withURIs("a.bin", uri), path, true))
	}
	for _, uri := range []string{"../private.png", "%2e%2e%2fprivate.png", `..\private.png`, "link.png",
		"up/private.png"} {
		_, err := decode(withURIs("a.bin", uri), path)
		wantError(t, err, "--allow-outside")
		if !errors.Is(err, modelfile.ErrOutsideFolder) {
			t.Errorf("%s: the error does not wrap ErrOutsideFolder", uri)
		}
		equal(t, uri, must(allowed(uri)).Images[0].Data, png)
	}
	absolute := filepath.Join(dir, "private.png")
	for _, uri := range []string{absolute, "file://" + filepath.ToSlash(absolute)} {
		m := must(allowed(uri))
		wantWarning(t, m, "never opened")
		equal(t, uri, m.Images[0].Data, nil)
		_, err := decode(withURIs(uri, "fur.png"), path)
		wantError(t, err, "never opened")
	}
}

func TestATruncatedBufferIsRefused(t *testing.T) {
	dir := testenv.WriteFiles(t, map[string][]byte{
		"a.gltf": []byte(`{"asset": {"version": "2.0"}, "nodes": [{}], "buffers": [{"uri": "a.bin", "byteLength": 9000}]}`),
		"a.bin":  make([]byte, 8000),
	})
	_, err := loadPath(filepath.Join(dir, "a.gltf"))
	wantError(t, err, "buffers[0] should have 9000 bytes and has 8000")
}

func TestEmbeddedDataOfAnyLength(t *testing.T) {
	data := make([]byte, 1000)
	for i := range data {
		data[i] = byte(i % 251)
	}
	for cut := range 3 {
		text := base64.StdEncoding.EncodeToString(data[cut:])
		for _, payload := range []string{text, text[:76] + "\r\n" + text[76:], strings.ReplaceAll(text, "+", "%2B")} {
			if got := must(modelfile.New(nil, "", false).Open("data:;base64," + payload)); !bytes.Equal(got,
				data[cut:]) {
				t.Errorf("%d bytes read back differently, as %d", len(data)-cut, len(got))
			}
		}
	}
}
