package project

import (
	"os"
	"path/filepath"
	"testing"

	"sinew/assets"
	"sinew/assets/demo"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

func TestWriteNewRigLosesNothing(t *testing.T) {
	dir := testenv.WriteFiles(t, map[string][]byte{
		"a.glb": demo.GLB(), "a.rig.json": []byte("mine"), "a.rig.json.bak": []byte("older"),
	})
	m, path := must(assets.Load(filepath.Join(dir, "a.glb"))), filepath.Join(dir, "a.rig.json")
	equal(t, "the backup", must(WriteNewRig(m, rig.New(), path)), path+".bak2")
	equal(t, "the backups", string(must(os.ReadFile(path+".bak")))+" "+string(must(os.ReadFile(path+".bak2"))),
		"older mine")
	equal(t, "the model", must(rig.Load(path)).Model, "a.glb")
	equal(t, "the backup of the same rig", must(WriteNewRig(m, rig.New(), path)), "")
	_, err := WriteNewRig(m, rig.New(), m.Path)
	wantError(t, err, "must end in .json")
	testenv.Symlink(t, "a.glb", filepath.Join(dir, "link.json"))
	_, err = WriteNewRig(m, rig.New(), filepath.Join(dir, "link.json"))
	wantError(t, err, "the model itself")
}

func TestWriteNewRigLeavesANewerVersionsRig(t *testing.T) {
	const newer = `{"version": 2, "muscles": []}`
	dir := testenv.WriteFiles(t, map[string][]byte{"a.glb": demo.GLB(), "a.rig.json": []byte(newer)})
	path := filepath.Join(dir, "a.rig.json")
	_, err := WriteNewRig(must(assets.Load(filepath.Join(dir, "a.glb"))), rig.New(), path)
	wantError(t, err, "a newer Sinew")
	equal(t, "the rig", string(must(os.ReadFile(path))), newer)
}
