package check_test

import (
	"math"
	"strings"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/check"
	"sinew/solver/internal/armtest"
)

func TestAPopThatFollowsFromTheBodysOwnJumpIsOnlyANote(t *testing.T) {
	// Hit starts and ends leaning into a ball that Idle clears.
	a := armtest.New(30)
	a.Nodes[armtest.Upper].Skin.Weight = 1
	turning(a, "Idle", armtest.Upper, func(time float64) anim.Vec3 {
		return anim.Vec3{Z: math.Sin(2 * math.Pi * time)}
	})
	turning(a, "Hit", armtest.Upper, func(time float64) anim.Vec3 {
		return anim.Vec3{X: 10 - 40*math.Sin(math.Pi*time)}
	})
	fields := `"clips": [{"clip": "Hit", "end_in": "Idle"}], "colliders": [{"center": [0, 1.8, 0.5], "radius": 0.17}], ` +
		stacks(on("fore", `{"type": "spring"}`))
	found := withCode(examine(t, a.Compile(t, fields)), "transition-pop")
	if len(found) == 0 {
		t.Fatal("the pop was not found")
	}
	for _, f := range found {
		if f.Severity != check.Note || !strings.Contains(f.Message, "the body itself jumps 10°") {
			t.Errorf("found %+v", f)
		}
	}
}
