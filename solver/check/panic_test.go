package check_test

import (
	"testing"

	"sinew/solver/check"
	"sinew/solver/internal/arm"
	"sinew/solver/parallel"
)

func TestAPanicInAWorkerReachesTheCaller(t *testing.T) {
	p := arm.New(30).Move(arm.Still(0, 0.8, 0), arm.Still(0, 0, -1)).Rigged(t, arm.IK())
	options := check.Options{Progress: func(float64) { panic("broken") }}
	caught := parallel.Catch(func() { _, _ = check.Check(t.Context(), p, p.Rig(), options) })
	if caught == nil || caught.Value != "broken" {
		t.Errorf("caught %v", caught)
	}
}
