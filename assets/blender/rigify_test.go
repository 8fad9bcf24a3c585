package blender_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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
