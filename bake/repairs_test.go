package bake_test

import (
	"math"
	"testing"

	"sinew/assets/demo"
	"sinew/bake"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

func TestARepairIsBakedAndReportedApartFromTheError(t *testing.T) {
	model, r := demo.Model(), rig.New()
	repair := rig.NewRepair(rig.Fill, 5.0/30, 20.0/30)
	repair.Bones = []string{"thigh.L"}
	r.Clips = []rig.ClipSettings{rig.NewClipSettings("Walk")}
	r.Clips[0].Cleanup = []rig.Repair{repair}
	out := baked(t, model, r, func(o *bake.Options) { o.Clips = []string{"Walk"} })
	report := out.Report.Clips[0]
	if len(report.Repairs) != 1 || report.Repairs[0].First != 5 || report.Repairs[0].Last != 20 ||
		report.Repairs[0].Change.Distance < 0.01 || report.Worst.Distance > out.Report.Tolerance {
		t.Fatalf("got %+v", report)
	}
	thigh, _ := model.Skeleton.Lookup("thigh.L")
	property, turned := anim.Property{Node: thigh, Path: anim.Rotation}, 0.0
	source, written := model.Clips[1].ByProperty().Find(property), out.file.Clips[0].ByProperty().Find(property)
	for frame := range 30 {
		turned = max(turned, source.At(float64(frame)/30).Angle(written.At(float64(frame)/30))/rig.Degree)
	}
	if math.Abs(turned-report.Repairs[0].Degrees) > 0.5 {
		t.Errorf("the thigh turned by %g°, and the report says %g°", turned, report.Repairs[0].Degrees)
	}
}
