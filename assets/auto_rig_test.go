package assets

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
)

func autoRig(t *testing.T, m *Model, from *rig.Rig) *rig.Rig {
	t.Helper()
	r, _, err := autorig.Build(from, autorig.Model{Skeleton: m.Skeleton, Clips: m.Clips, VRM: m.VRM},
		autorig.Body(m.Skeleton, m.VRM))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestVRM1SpringsBecomeARig(t *testing.T) {
	m := newSample().set("extensions/VRMC_springBone", `{
		"colliders": [{"node": 1, "shape": {"capsule": {"offset": [0, 0, 1], "tail": [0, 1, 1], "radius": 0.2}}}, {"node": 1, "shape": {"sphere": {}}}],
		"colliderGroups": [{"colliders": [0]}],
		"springs": [{"name": "braid", "center": 0, "colliderGroups": [0], "joints": [
			{"node": 2, "stiffness": 2, "dragForce": 0.2, "gravityPower": 1, "gravityDir": [1, 0, 0], "hitRadius": 0.1}, {"node": 3}]}]}`).load(t)
	r := autoRig(t, m, rig.New())
	spring := r.Stacks[0].Constraints[0].(*rig.Spring)
	got := fmt.Sprintln(r.Stacks[0].Name, r.Stacks[0].Bones, spring.WindDirection, spring.Wind.Value > 0, spring.Center, spring.Radius.Value, spring.Colliders, r.Colliders)
	equal(t, "the rig", got, "braid [tail] {1 0 0} true [armature] 0.05 [hips 1] [{hips 1 capsule hips {0 0 1} {0 1 1} {0 1 0} 0.2 false}]\n")
	if again := autoRig(t, m, r); !again.Equal(r) {
		t.Errorf("a second run made\n%s", again.Encode())
	}
}

func TestWriteNewRigLosesNothing(t *testing.T) {
	dir := writeFiles(t, map[string][]byte{"a.glb": must(Build(creature())), "a.rig.json": []byte("mine"), "a.rig.json.bak": []byte("older")})
	m, path := must(Load(filepath.Join(dir, "a.glb"))), filepath.Join(dir, "a.rig.json")
	equal(t, "the backup", must(m.WriteNewRig(rig.New(), path)), path+".bak2")
	equal(t, "the backups", string(must(os.ReadFile(path+".bak")))+" "+string(must(os.ReadFile(path+".bak2"))), "older mine")
	equal(t, "the model", must(rig.Load(path)).Model, "a.glb")
	equal(t, "the backup of the same rig", must(m.WriteNewRig(rig.New(), path)), "")
	_, err := m.WriteNewRig(rig.New(), m.Path)
	wantError(t, err, "must end in .json")
	symlink(t, "a.glb", filepath.Join(dir, "link.json"))
	_, err = m.WriteNewRig(rig.New(), filepath.Join(dir, "link.json"))
	wantError(t, err, "the model itself")
}

func TestWriteNewRigLeavesANewerVersionsRig(t *testing.T) {
	const newer = `{"version": 2, "muscles": []}`
	dir := writeFiles(t, map[string][]byte{"a.glb": must(Build(creature())), "a.rig.json": []byte(newer)})
	path := filepath.Join(dir, "a.rig.json")
	_, err := must(Load(filepath.Join(dir, "a.glb"))).WriteNewRig(rig.New(), path)
	wantError(t, err, "a newer Sinew")
	equal(t, "the rig", string(must(os.ReadFile(path))), newer)
}
