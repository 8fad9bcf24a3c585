package check

import (
	"slices"
	"sync"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/penetration"
	"sinew/solver/rig"
	"sinew/solver/tools/bodyfit"
	"sinew/solver/tools/preset"
)

// studies keeps the last results of studying one model's mesh, which is costly and which few remedies change.
type studies struct {
	lock sync.Mutex
	// gauge measures parts, on the skeleton of gauged.
	gauge  *penetration.Gauge
	gauged *solver.Program
	parts  [][]int
	// fitted is the rig unfitted, with colliders on the whole body.
	unfitted, fitted *rig.Rig
}

func (k *studies) gaugeFor(p *solver.Program, parts [][]int) *penetration.Gauge {
	k.lock.Lock()
	defer k.lock.Unlock()
	s := p.Skeleton()
	sameBone := func(a, b anim.Node) bool { return a.Parent == b.Parent && a.Rest == b.Rest && a.Tail == b.Tail }
	if k.gauge == nil || k.gauged.Body() != p.Body() || !slices.EqualFunc(k.parts, parts, slices.Equal) ||
		!slices.EqualFunc(k.gauged.Skeleton().Nodes, s.Nodes, sameBone) {
		k.gauge, k.gauged, k.parts = penetration.NewGauge(s, parts, bodyfit.Apart(s, p.Body(), nil)), p, parts
	}
	return k.gauge
}

// fittedRig returns a copy of a program's rig, with colliders fitted to each region that has none.
func (k *studies) fittedRig(p *solver.Program) *rig.Rig {
	k.lock.Lock()
	defer k.lock.Unlock()
	if k.unfitted != p.Rig() {
		k.unfitted = p.Rig()
		k.fitted, _ = preset.FitColliders(p.Rig(), preset.Character{Skeleton: p.Skeleton(), Body: p.Body()})
	}
	return k.fitted.Clone()
}
