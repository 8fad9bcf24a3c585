package solver_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

// winch has a clip "lift" that raises a hook by 1 over 30 frames, and a clip "wind" that turns
// the base about Y between two angles.
func winch(from, to float64) (s *ropetest.Scene, hook int) {
	s = ropetest.New()
	hook = s.Add("hook", ropetest.Root, anim.Vec3{})
	s.Clip("lift", 1, 30, func(time float64, node int, l *anim.Transform) {
		if node == hook {
			l.Translation.Y = time
		}
	}, hook, ropetest.Other)
	s.Yaw("wind", 2, func(time float64) float64 { return from + (to-from)*time/2 })
	return s, hook
}

const liftByBase = `{"type": "action", "action": "lift", "frame_end": 30, "target": "base", "transform_channel": "rotation_y"`

func TestAnActionCountsPast180Degrees(t *testing.T) {
	for _, c := range []struct {
		fields   string
		from, to float64
		want     func(angle float64) float64
	}{
		{`"max": 270`, 0, 260, func(a float64) float64 { return max(math.Remainder(a, 360), 0) / 270 }},
		{`"max": 270, "unwrap": true`, 0, 400, func(a float64) float64 { return min(a/270, 1) }},
		{`"max": 270, "unwrap": true`, 250, 190, func(a float64) float64 { return a / 270 }},
		{`"max": 900, "unwrap": true`, -20, 900, func(a float64) float64 { return max(a/900, 0) }},
		{`"max": -720, "unwrap": true, "target_space": "local"`, 0, -720, func(a float64) float64 { return a / -720 }},
	} {
		s, hook := winch(c.from, c.to)
		player := puppet{s}.run(t,
			ropetest.Rig(t, `"stacks": [`+s.Stack([]int{hook}, liftByBase+", "+c.fields+"}")+`]`),
			"wind").NewPlayer()
		for _, time := range slices.Backward(ropetest.Times(0, 2, 7)) {
			player.Seek(time)
			angle := c.from + (c.to-c.from)*time/2
			if got := player.World()[hook].T.Y; math.Abs(got-c.want(angle)) > 1e-4 {
				t.Errorf("%s: at %.0f° the hook is at %g, not %g", c.fields, angle, got, c.want(angle))
			}
		}
	}
}

func TestAnActionIsSetOnAllThatItsClipMoves(t *testing.T) {
	s, hook := winch(0, 120)
	p, r := puppet{s}, rig.New()
	r.Stacks = []rig.Stack{rig.ActionStack(p.skeleton(t), s.Clips, 0, ropetest.Base)}
	player := p.run(t, r, "wind").NewPlayer()
	player.Seek(1.5)
	got := player.World()[hook].T.Y
	if !slices.Equal(r.Stacks[0].Bones, []string{"hook"}) || math.Abs(got-0.75) > 1e-4 {
		t.Errorf("the hook is at %g with\n%s", got, r.Encode())
	}
}

func TestAClipThatOnlyFeedsAnAction(t *testing.T) {
	s, hook := winch(0, 90)
	stacks := func(more string) string { return `"stacks": [` + s.Stack([]int{hook}, liftByBase+more+"}") + `]` }
	const mix = `, "mixes": [{"name": "both", "layers": [{"clip": "lift"}]}]`
	for fields, want := range map[string]bool{
		stacks(""): true, stacks(`, "enabled": false`): false, stacks("") + mix: false,
	} {
		motions := s.Compile(t, fields).Motions()
		if motions[0].OnlyFeedsAction() != want || motions[1].OnlyFeedsAction() {
			t.Errorf("%s: want %v for lift, and false for wind", fields, want)
		}
	}
	_, err := s.TryCompile(t, strings.Replace(stacks(""), `"lift"`, `"both"`, 1)+mix)
	if err == nil || !strings.Contains(err.Error(), "model's own clips") {
		t.Errorf("an action that plays a mix gave %v", err)
	}
}
