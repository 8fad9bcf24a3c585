package assets

import (
	"bytes"
	"image"
	"image/color/palette"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"sinew/solver/testenv"
)

func onePixel() []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewRGBA(image.Rect(0, 0, 1, 1))) // a buffer never fails
	return data.Bytes()
}

// folderContents maps the names of a folder's files to what they hold.
func folderContents(dir string) map[string]string {
	contents := map[string]string{}
	for _, entry := range must(os.ReadDir(dir)) {
		if !entry.IsDir() {
			contents[entry.Name()] = string(must(os.ReadFile(filepath.Join(dir, entry.Name()))))
		}
	}
	return contents
}

func TestBackupsNeverReplaceEachOther(t *testing.T) {
	t.Chdir(testenv.WriteFiles(t, map[string][]byte{"a.fbx": []byte("second"), "a.fbx.bak": []byte("first")}))
	for range 2 {
		equal(t, "backups", must(WriteOutputs(Output{"a.fbx", []byte("new")})), []Backup{{"a.fbx", "a.fbx.bak2"}})
		equal(t, "files", folderContents("."),
			map[string]string{"a.fbx": "new", "a.fbx.bak": "first", "a.fbx.bak2": "second"})
		if err := WriteFile("a.fbx", []byte("second")); err != nil {
			t.Fatal(err)
		}
	}
}

func TestOnlyUntouchedOutputsGoWithoutABackup(t *testing.T) {
	var movie bytes.Buffer
	if err := gif.Encode(&movie, image.NewPaletted(image.Rect(0, 0, 2, 2), palette.Plan9), nil); err != nil {
		t.Fatal(err)
	}
	model := must(Load(DemoPath))
	for name, file := range map[string]struct{ plain, signed []byte }{
		"glb": {must(Build(model)), must(model.EncodeGLB(nil, EncodeOptions{Signed: true}))},
		"png": {onePixel(), SignPicture(onePixel())},
		"gif": {movie.Bytes(), SignPicture(movie.Bytes())},
	} {
		if name == "glb" {
			must(Decode(file.signed, ""))
		} else if _, _, err := image.Decode(bytes.NewReader(file.signed)); err != nil {
			t.Errorf("a signed %s: %v", name, err)
		}
		edited := bytes.Clone(file.signed)
		edited[9]++
		t.Chdir(testenv.WriteFiles(t, map[string][]byte{"plain": file.plain, "signed": file.signed, "edited": edited,
			"cut": file.signed[:8]}))
		backups := must(WriteOutputs(Output{Path: "plain"}, Output{Path: "signed"}, Output{Path: "edited"},
			Output{Path: "cut"}))
		equal(t, name, backups, []Backup{{"plain", "plain.bak"}, {"edited", "edited.bak"}, {"cut", "cut.bak"}})
	}
}

func TestABatchIsUndoneWhenALateRenameFails(t *testing.T) {
	before := map[string][]byte{"theirs": []byte("art"), "ours": SignPicture(onePixel())}
	t.Chdir(testenv.WriteFiles(t, before))
	want := folderContents(".")
	var batch Batch
	for _, name := range []string{"theirs", "ours", "fresh", "blocked"} {
		if err := batch.Add(name, []byte("new")); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.MkdirAll("blocked/inside", 0o777); err != nil {
		t.Fatal(err)
	}
	_, err := batch.Commit()
	batch.Discard()
	wantError(t, err, "cannot write blocked")
	equal(t, "files", folderContents("."), want)
}

func TestTwoOutputsOfOneNameAreRefused(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	_, err := WriteOutputs(Output{Path: "a.json", Data: []byte("1")}, Output{Path: filepath.Join(folder, "a.json")})
	if left, _ := os.ReadDir(folder); err == nil || len(left) > 0 {
		t.Errorf("it gave %v, and left %v", err, left)
	}
}
