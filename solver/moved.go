package solver

import "sinew/solver/inspect"

// These names have moved, and go as soon as their callers have.
type (
	Guides        = inspect.Guides
	GuideLine     = inspect.GuideLine
	GuidePoint    = inspect.GuidePoint
	GuideTriangle = inspect.GuideTriangle
	GuideRole     = inspect.GuideRole
	GuideFilter   = inspect.GuideFilter
	Limb          = inspect.Limb
	LimbPose      = inspect.LimbPose
	Shape         = inspect.Shape
	SprungBone    = inspect.SprungBone
	StripTime     = inspect.StripTime
	Steering      = inspect.Steering
	Waypoint      = inspect.Waypoint
	DriveSetup    = inspect.DriveSetup
	Gait          = inspect.Gait
	Slide         = inspect.Slide
	Response      = inspect.Response
	Source        = inspect.ClipWeight
	Step          = Operation
	Driver        = Controller
)

const (
	GuideTarget  = inspect.GuideTarget
	GuideAxis    = inspect.GuideAxis
	GuidePole    = inspect.GuidePole
	GuidePlane   = inspect.GuidePlane
	GuideLimit   = inspect.GuideLimit
	GuideStopped = inspect.GuideStopped
	GuideBefore  = inspect.GuideBefore
)

func (p *Program) Steps() []Operation                        { return p.Operations() }
func (p *Program) NewDriver() *Controller                    { return p.NewController() }
func (m *Motion) Sources(nodes []int) func(float64) []Source { return m.ClipWeights(nodes) }
