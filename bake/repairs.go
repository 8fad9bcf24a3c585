package bake

import (
	"sinew/bake/internal/verify"
	"sinew/solver/rig"
)

// RepairReport is what one repair did to a clip, before any stack.
type RepairReport struct {
	Type  rig.RepairType `json:"type"`
	Bones []string       `json:"bones"`
	// First and Last are its frames, as the timeline numbers them.
	First int `json:"first"`
	Last  int `json:"last"`
	// Change is the furthest that it moves an end of any bone, and Degrees the most that it turns one.
	Change  MaxError `json:"change"`
	Degrees float64  `json:"degrees"`
}

func (m *sampledMotion) repairReports() []RepairReport {
	reports, grid := []RepairReport{}, m.grid()
	for i, change := range m.motion.RepairChanges() {
		repair := m.motion.Settings().Cleanup[i]
		if !repair.Enabled {
			continue
		}
		written := (change.Time - m.origin) * m.stretch
		moved := verify.MaxError{Distance: change.Distance, Node: change.Node, Time: written}
		reports = append(reports, RepairReport{
			Type: repair.Type, Bones: append([]string{}, repair.Bones...),
			First: grid.Nearest(repair.Start), Last: grid.Nearest(repair.End),
			Change: m.maxError(m.program.Skeleton(), moved), Degrees: change.Angle / rig.Degree,
		})
	}
	return reports
}
