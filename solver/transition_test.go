package solver_test

import (
	"math"
	"strings"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

// actor sways in Idle. Hit leaves Idle's first pose and comes back, and Death leaves it for good.
type actor struct {
	*ropetest.Scene
	tail []int
}

func newActor() actor {
	s, tail := levelRope(4)
	s.Yaw("Idle", 1, swayOf(20, 1))
	s.Yaw("Hit", 0.8, func(time float64) float64 { return 60 * math.Pow(math.Sin(math.Pi*time/0.8), 2) })
	s.Clip("Death", 0.8, 30, func(time float64, _ int, l *anim.Transform) {
		l.Rotation = anim.AxisAngle(anim.Vec3{X: 1}, 1.4*min(1, time*time/0.5))
	}, ropetest.Base)
	return actor{s, tail}
}

func (a actor) play(t *testing.T, clip string, fields ...string) ropetest.Play {
	fields = append(fields, `"stacks": [`+a.Stack(a.tail, `{"type": "spring", "frequency": 1.5, "damping": 0.3}`)+`]`)
	return ropetest.Solve(t, a.Compile(t, strings.Join(fields, ", ")), clip, nil)
}

// apart returns the most degrees by which a bone of the tail differs between two moments.
func (a actor) apart(p ropetest.Play, time float64, q ropetest.Play, then float64) (degrees float64) {
	p.Seek(time)
	first := p.Pose().Clone()
	q.Seek(then)
	for _, bone := range a.tail {
		degrees = max(degrees, first.Local[bone].Rotation.Angle(q.Pose().Local[bone].Rotation)/rig.Degree)
	}
	return degrees
}

func TestAOneShotJoinsTheLoopThatItLeavesAndReturnsTo(t *testing.T) {
	a := newActor()
	idle, hit := a.play(t, "Idle"), a.play(t, "Hit")
	alone := a.play(t, "Hit", `"clips": [{"clip": "Hit", "start": "rest", "end": "free"}]`)
	for _, time := range []float64{0, 0.8} {
		if joined, unjoined := a.apart(hit, time, idle, 0), a.apart(alone, time, idle, 0); joined > 0.01 ||
			unjoined < 4 {
			t.Errorf("at %g s the tail is %g° from Idle's, and %g° when told not to join", time, joined, unjoined)
		}
	}
	// It arrives as Idle does, and no faster than it moves by itself.
	if gap := a.apart(hit, 0.8-1.0/30, idle, 1-1.0/30); gap > 1 {
		t.Errorf("a frame before the end the tail is %g° from Idle's", gap)
	}
	var fastest, fastestAlone float64
	for _, time := range ropetest.Times(1.0/30, 0.8, 30) {
		fastest = max(fastest, a.apart(hit, time, hit, time-1.0/30))
		fastestAlone = max(fastestAlone, a.apart(alone, time, alone, time-1.0/30))
	}
	if fastest > 1.1*fastestAlone {
		t.Errorf("it turns by %g° in a frame to catch up, and by %g° by itself", fastest, fastestAlone)
	}
}

func TestAOneShotThatEndsInItsOwnPoseComesToRest(t *testing.T) {
	a := newActor()
	death, free := a.play(t, "Death"), a.play(t, "Death", `"clips": [{"clip": "Death", "end": "free"}]`)
	longer := a.play(t, "Death", `"clips": [{"clip": "Death", "lengthen": true}]`)
	end, later := death.Run.Motion().Timing().End, longer.Run.Motion().Timing().End
	if math.Abs(end-0.8) > 1e-6 || later < 1.5 || later > 6 {
		t.Fatalf("it ends at %g s, and lengthened at %g s", end, later)
	}
	if rest, swing := a.apart(death, end, longer, later), a.apart(free, end, longer, later); rest > 0.3 || swing < 5 {
		t.Errorf("the tail ends %g° from where it would settle, and %g° if it is left free", rest, swing)
	}
	if step := a.apart(death, end, death, end-1.0/30); step > 0.5 {
		t.Errorf("the tail turns by %g° in the last frame", step)
	}
	if changed := a.apart(longer, end, free, end); changed > 1e-3 {
		t.Errorf("lengthening changes the swing by %g°", changed)
	}
}

func TestAOneShotEndsInTheClipThatTheRigNames(t *testing.T) {
	a := newActor()
	a.Yaw("Run", 1, func(time float64) float64 { return 90 + swayOf(-30, 2)(time) })
	run, death := a.play(t, "Run"), a.play(t, "Death", `"clips": [{"clip": "Death", "end_in": "Run"}]`)
	if gap := a.apart(death, 0.8, run, 0); gap > 0.01 {
		t.Errorf("the tail ends %g° from Run's", gap)
	}
	_, err := a.TryCompile(t, `"clips": [{"clip": "Hit", "end_in": "Death"}, {"clip": "Death", "start_from": "Run"},
		{"clip": "Run", "start_from": "Hit"}]`)
	if err == nil || !strings.Contains(err.Error(), "leads back") {
		t.Errorf("a circle of clips gives %v", err)
	}
}

func TestAnEditToTheLoopReachesTheOneShotsThatJoinIt(t *testing.T) {
	a := newActor()
	stacks := `"stacks": [` + a.Stack(a.tail, plainSpring) + `]`
	before := ropetest.Solve(t, a.Compile(t, stacks), "Hit", nil)
	edited, err := before.Run.Program().Recompile(ropetest.Rig(t,
		stacks+`, "clips": [{"clip": "Idle", "loop": "off"}]`))
	if err != nil {
		t.Fatal(err)
	}
	reused, fresh := ropetest.Solve(t, edited, "Hit", before.Run), ropetest.Solve(t, edited, "Hit", nil)
	if gap, change := a.apart(reused, 0, fresh, 0), a.apart(before, 0, fresh, 0); gap > 1e-4 || change < 1 {
		t.Errorf("the edit moves the tail by %g°, and reuse by %g°", change, gap)
	}
}
