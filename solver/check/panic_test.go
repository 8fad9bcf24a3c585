package check_test

import (
	"testing"

	"sinew/solver/check"
	"sinew/solver/internal/armtest"
	"sinew/solver/parallel"
)

func TestAPanicInAWorkerReachesTheCaller(t *testing.T) {
	p := armtest.New(30).Move(armtest.Still(0, 0.8, 0), armtest.Still(0, 0, -1)).Rigged(t, armtest.IK())
	options := check.Options{Progress: func(float64) { panic("broken") }}
	caught := parallel.Catch(func() { _, _ = check.Check(t.Context(), p, p.Rig(), options) })
	if caught == nil || caught.Value != "broken" {
		t.Errorf("caught %v", caught)
	}
}
