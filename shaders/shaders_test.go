package shaders

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sinew/solver/testenv"
)

// The reference compiler is stricter than Mesa, and stands in for drivers that tests cannot run.
func TestShadersPassTheReferenceCompiler(t *testing.T) {
	validator := testenv.Tool(t, "glslangValidator")
	const deformed = " SKIN MORE_INFLUENCES MORPHS NORMALS"
	for program, variants := range map[Program][]string{
		Backdrop: {""}, Blur: {"", "FROM_DEPTH"}, FloorShadow: {""}, Bone: {""}, Capsule: {""}, Stroke: {""},
		Triangle: {""},
		Mesh: {
			"SHADED", "SHADED UNLIT MASK", "SHADED NO_SURFACE", "SHADOW BLEND", "DEPTH BLEND", "GHOST", "WIRE",
			"TERRAIN",
			"SHADED BASE_COLOR_MAP METAL_ROUGH_MAP NORMAL_MAP OCCLUSION_MAP EMISSIVE_MAP COLORS FINE_SHADOW" + deformed,
			"WEIGHTS", "WEIGHTS" + deformed, "DISTANCE" + deformed,
		},
	} {
		for _, macros := range variants {
			vertex, fragment := program.Sources(strings.Fields(macros))
			command := exec.CommandContext(t.Context(), validator, "-l", "s.vert", "s.frag")
			command.Dir = t.TempDir()
			for name, source := range map[string]string{"s.vert": vertex, "s.frag": fragment} {
				if err := os.WriteFile(filepath.Join(command.Dir, name), []byte(source), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if said, err := command.CombinedOutput(); err != nil || strings.Contains(string(said), "WARNING") {
				t.Errorf("%s %s: %s", program, macros, said)
			}
		}
	}
}
