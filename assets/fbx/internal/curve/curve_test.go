package curve

import (
	"math"
	"math/rand/v2"
	"testing"

	"sinew/solver/anim"
)

func turns(keys int, at func(share float64) anim.Quat) *anim.Track {
	track := &anim.Track{Path: anim.Rotation}
	for i := range keys {
		q := at(float64(i) / float64(keys-1))
		track.Times = append(track.Times, float32(i)/30)
		track.Values = append(track.Values, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
	}
	return track
}

func TestASpinPassesThroughGimbalLockUnchanged(t *testing.T) {
	for _, order := range Orders {
		var axis [3]float64
		axis[order[1]] = 1
		var lean [3]float64
		lean[order[2]] = 0.7
		track := turns(41, func(share float64) anim.Quat {
			return anim.Exp(anim.VecOf(lean)).Mul(anim.AxisAngle(anim.VecOf(axis), 2*math.Pi*share))
		})
		keys := Fit{Limit: 1e-4, Rate: 30}.Angles(track, order, anim.Vec3{})
		if len(keys) != len(track.Times) {
			t.Fatalf("order %v: %d keys became %d", order, len(track.Times), len(keys))
		}
		for i, key := range keys {
			if want := anim.VecOf(lean).AddScaled(anim.VecOf(axis),
				2*math.Pi*float64(i)/40); key.Value.Dist(want) > 1e-3 {
				t.Errorf("order %v: key %d is %v, want %v", order, i, key.Value, want)
			}
		}
	}
}

func TestAnglesFollowAnyTumble(t *testing.T) {
	const limit = 1e-3
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 120 {
		track := turns(4, func(float64) anim.Quat {
			return anim.Exp(anim.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()})
		})
		order := Orders[trial%len(Orders)]
		keys := Fit{Limit: limit, Rate: 30}.Angles(track, order, anim.Vec3{})
		for i, to := range keys[1:] {
			from := keys[i]
			if step := to.Value.Sub(from.Value); step.Len() > math.Pi {
				t.Errorf("trial %d: the angles flip by %v", trial, step)
			}
			for share := 0.0; share < 1; share += 0.1 {
				if deviation := track.QuatAt(from.Time + share*(to.Time-from.Time)).
					Angle(order.Quat(from.Value.Lerp(to.Value, share))); deviation > 1.2*limit {
					t.Errorf("trial %d: it strays by %g after %g s", trial, deviation, from.Time)
				}
			}
		}
	}
}

func TestAJumpInStraightKeysHasALeadAndNoKeyInside(t *testing.T) {
	track := turns(4, func(share float64) anim.Quat { return anim.AxisAngle(anim.Vec3{X: 1}, 2*math.Round(share)) })
	track.Times = []float32{0, 0.5 - 1e-4, 0.5, 1}
	keys := Fit{Limit: 1e-4, Rate: 30}.Angles(track, Orders[0], anim.Vec3{})
	if len(keys) != 5 || math.Abs(keys[1].Time-(0.5-holdLead)) > 1e-6 || keys[1].Value.Len() > 1e-6 {
		t.Errorf("the keys are %v", keys)
	}
}
