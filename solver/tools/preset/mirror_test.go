package preset_test

import (
	"strings"
	"testing"

	"sinew/solver/anim"
	m "sinew/solver/internal/bodytest"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
)

// rightRolled gives the right side other axes than a plain mirror would.
func rightRolled(degrees anim.Vec3) func(string, anim.Vec3) anim.Quat {
	return func(name string, along anim.Vec3) anim.Quat {
		if strings.HasSuffix(name, ".R") {
			return m.AlongY(name, along).Mul(rig.EulerQuat(degrees))
		}
		return m.AlongY(name, along)
	}
}

func TestAMirroredStackMovesAsAMirrorImage(t *testing.T) {
	const local = `"owner_space": "local", "target_space": "local"`
	constraints := []string{
		`"limit_rotation", "owner_space": "local", "use_limit_x": true, "min_x": 5, "max_x": 9, "use_limit_y": true, "min_y": 20, "max_y": 30, "use_limit_z": true, "min_z": -50, "max_z": -40`,
		`"copy_rotation", "target": "head", "invert_y": true, ` + local,
		`"copy_rotation", "target": "thigh.L", "use_x": false, "mix_mode": "add", ` + local,
		`"damped_track", "target": "grip.L", "track_axis": "track_x"`,
		`"damped_track", "target": "grip.L", "track_axis": "track_negative_z"`,
		`"child_of", "target": "grip.L", "influence": 0.5`,
		`"ik", "target": "grip.L", "pole_target": "elbow", "pole_angle": 30, "chain_count": 2`,
		`"spring", "gravity": 3`,
		`"hinge", "axis": "z", "min": 40, "max": 60`,
		`"ball", "min_x": 5, "max_x": 10, "min_z": -50, "max_z": -40`,
		`"aim", "target": "grip.L", "min_pitch": -5, "max_pitch": 20, "min_yaw": -10, "max_yaw": 25`,
		`"limit_location", "use_min_x": true, "min_x": 0.6`,
		`"limit_location", "owner_space": "local", "use_max_x": true, "max_x": -0.1, "use_min_z": true, "min_z": 0.05`,
		`"floor", "target": "elbow", "floor_location": "floor_x", "offset": 0.2`,
		`"transform", "target": "head", "map_from": "rotation", "map_to": "rotation", "from_min_y_rot": -10, "from_max_y_rot": 60, ` +
			`"map_to_z_from": "y", "to_min_z_rot": 5, "to_max_z_rot": 50, ` + local,
	}
	left := map[string]anim.Vec3{"head": m.V(0.2, 0.3, 0.1), "chest": m.V(0, 0.2, 0.1), "thigh.L": m.V(0.3, -0.2, 0.4),
		"forearm.L": m.V(0.1, -0.3, 0.2)}
	right := map[string]anim.Vec3{}
	for name, turn := range left {
		right[strings.Replace(name, ".L", ".R", 1)] = turn.Mul(m.V(1, -1, -1))
	}
	for convention, turn := range map[string]func(string, anim.Vec3) anim.Quat{
		"Blender's": m.AlongY, "reversed": rightRolled(m.V(180, 0, 0)), "rolled": rightRolled(m.V(0, 180, 0)),
	} {
		s := m.Build(m.Person(), m.Style{Turn: turn, Unit: 100})
		for _, constraint := range constraints {
			r := parse(`"controls": [{"name": "grip.L", "parent": "chest", "translation": [0.004, 0.001, 0.002], "rotation": [10, 20, 30]},
				{"name": "elbow", "translation": [0.4, 1.2, -0.5]}], "stacks": [{"bones": ["forearm.L"], "constraints": [{"type": ` + constraint + `}]}]`)
			mirrored := edited(preset.Mirror(r, character(s, r), 0))
			want := tip(s, r, turning(s, left), "hand.L", m.V(0, 0.1, 0.1)).Mul(m.V(-1, 1, 1))
			if got := tip(s, mirrored, turning(s, right), "hand.R", m.V(0, 0.1, 0.1)); got.Dist(want) > 1e-4 {
				t.Errorf("%s axes, %s: off by %.4f", convention, constraint, got.Dist(want))
			}
		}
	}
}

func TestMirroringAgainCarriesChangesOver(t *testing.T) {
	s := m.Build(m.Beast(), m.Style{Rename: func(name string) string {
		return strings.NewReplacer(".L", "A", ".R", "B").Replace(name)
	}})
	r := parse(`"properties": {"flop_l": 0.5}, "bones": {"ear3A": {"tail": [0.1, 0.1, 0]}}, "stacks": [
		{"name": "left ear", "bones": ["ear1A", "ear2A", "ear3A"], "constraints": [{"type": "spring", "influence": {"property": "flop_l"}}]},
		{"name": "tail", "bones": ["tail1"]}]`)
	r = edited(preset.Mirror(r, character(s, r), 0))
	r.Stacks[0].Constraints[0].(*rig.Spring).Damping = rig.Constant(0.2)
	r = edited(preset.Mirror(r, character(s, r), 0))
	last := r.Stacks[len(r.Stacks)-1]
	spring := last.Constraints[0].(*rig.Spring)
	if len(r.Stacks) != 3 || last.Name != "right ear" || last.Bones[2] != "ear3B" || spring.Damping.Value != 0.2 ||
		spring.Influence.Property != "flop_r" || r.Bones[1].Tail != m.V(-0.1, 0.1, 0) {
		t.Errorf("it made\n%s", r.Encode())
	}
	_, _, err := preset.Mirror(r, character(s, r), 1)
	if err == nil || !strings.Contains(err.Error(), "no other side") {
		t.Errorf("mirroring a tail gave %v", err)
	}
}
