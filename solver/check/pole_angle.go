package check

import (
	"context"
	"math"

	"sinew/solver"
	"sinew/solver/iktools"
	"sinew/solver/internal/ik"
	"sinew/solver/rig"
)

func init() { rigRules = append(rigRules, wrongPoleAngles) }

// wrongPoleAngles finds a knee that, at rest, neither faces its pole nor stays as it was.
func wrongPoleAngles(s *subject) []Finding {
	const astray = 40 * rig.Degree
	var rest *solver.Tracer
	var found []Finding
	for i := range s.ops {
		op := &s.ops[i]
		if op.Limb == nil || op.Limb.Pole < 0 || len(op.Limb.Joints) != 2 {
			continue
		}
		if rest == nil {
			run, err := s.program.Solve(context.Background(), s.program.Rest(), nil)
			if err != nil {
				return nil
			}
			rest = run.NewTracer(nil)
			rest.Trace(0)
		}
		effect := &rest.Effects[i]
		incoming, solved := bearings(effect)
		off := math.Abs(ik.Swivel(solved.bend, solved.pole, solved.line))
		if effect.Influence < 1 || solved.pole.Reject(solved.line).Len() < 0.1 || off < astray ||
			math.Abs(swivel(&incoming, &solved)) < astray {
			continue
		}
		f := s.finding("pole-angle", Warning, op,
			"%s points %.0f° away from its pole %s, because the pole angle does not suit the roll of %s.",
			s.name(op.Limb.Knee()), degrees(off), s.name(op.Limb.Pole), s.name(op.Limb.Nodes[0]))
		f.Limb = &effect.LimbAfter
		setting := func(title string, intent iktools.Intent) remedy {
			return remedy{title, func(ctx context.Context, p *solver.Program) (*rig.Rig, error) {
				return iktools.SetPoleAngle(ctx, p, refTo(op), intent)
			}}
		}
		f.remedies = []remedy{setting("Set the pole angle", iktools.FacePole),
			setting("Set the pole angle to keep the limb's roll", iktools.KeepPose)}
		found = append(found, f)
	}
	return found
}
