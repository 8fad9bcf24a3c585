package blender_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/bake"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

var rigifyScenes = flag.String("rigify", "", "test every kind of Rigify rig, and keep the scenes in this folder")

func TestRigifyArrivesWhole(t *testing.T) {
	generator := testenv.Shared(t, "tools", "rigify_scene.py")
	kinds, variants, scenes := []string{"basic_human"}, []string{"stretch"}, t.TempDir()
	if *rigifyScenes != "" {
		kinds = []string{"basic_human", "human", "wolf", "cat", "horse"}
		variants, scenes = []string{"plain", "root", "stretch"}, *rigifyScenes
	}
	for _, kind := range kinds {
		for _, variant := range variants {
			t.Run(kind+"-"+variant, func(t *testing.T) {
				s, blend := newStudio(t, program(t)), filepath.Join(scenes, kind+"-"+variant+".blend")
				if _, err := os.Stat(blend); err != nil {
					s.blender("-P", generator, "--", kind, blend, "--"+variant)
				}
				got := s.export(blend)
				opened := s.open()
				compareBake(t, opened, got)
				expect(t, got.Notes, "bendy bones")
				checkLimbs(t, opened.Rig)
				checkPosing(t, opened)
			})
		}
	}
}

// checkLimbs wants four limbs with live IK, each with a switch of its own that is at IK.
func checkLimbs(t *testing.T, r *rig.Rig) {
	limbs, switches := 0, 0
	for _, stack := range r.Stacks {
		isIK := func(c rig.Constraint) bool { return rig.TypeOf(c).Name == "ik" }
		if strings.Contains(stack.Name, "_ik") && slices.ContainsFunc(stack.Constraints, isIK) {
			limbs++
		}
	}
	for _, property := range r.Properties {
		if strings.HasSuffix(property.Name, " IK_FK") && property.Value == 0 {
			switches++
		}
	}
	if limbs < 4 || switches != 4 {
		t.Errorf("%d limbs have live IK, and %d have an IK_FK of 0", limbs, switches)
	}
}

// checkPosing lifts a foot's control, as a drag in the window does, and wants the bake's skin to go with it.
func checkPosing(t *testing.T, opened *project.Project) {
	s := opened.Model.Skeleton
	control := slices.IndexFunc(s.Nodes, func(n anim.Node) bool {
		return strings.HasSuffix(n.Name, "foot_ik.L") && !strings.HasPrefix(n.Name, "MCH")
	})
	places := func(r *rig.Rig) (world []anim.Affine) {
		pose := s.RestPose()
		must(bake.Bake(t.Context(), opened.Model, r, bake.OptionsFor(r))).Clips[0].Reduced.Sample(s, 0.5, pose, nil)
		world = make([]anim.Affine, len(s.Nodes))
		s.ToWorld(world, pose.Local)
		return world
	}
	posed, key := opened.Rig.Clone(), rig.Default[rig.PoseKey]()
	key.Translation = s.RestWorld()[control].Decompose().Rotation.Inverse().Rotate(anim.Vec3{Y: s.Size() / 20})
	settings := rig.NewClipSettings(opened.Model.Clips[0].Name)
	settings.Tracks = []rig.NodeTrack{{Node: s.Label(control), Keys: []rig.PoseKey{key}}}
	posed.Clips = []rig.ClipSettings{settings}
	before, after, farthest := places(opened.Rig), places(posed), 0.0
	for node, n := range s.Nodes {
		if strings.HasPrefix(n.Name, "DEF-") {
			farthest = max(farthest, after[node].T.Dist(before[node].T))
		}
	}
	if moved := after[control].T.Dist(before[control].T); moved < s.Size()/40 || farthest < 0.9*moved {
		t.Errorf("the control moved by %.3f, and the deform bones by %.3f at most", moved, farthest)
	}
}
