// Package bvh reads Biovision motion capture files.
//
// The model is Y up and in metres. BVH states neither, so both are worked out from the skeleton and its motion.
package bvh

import (
	"bytes"
	"fmt"

	"sinew/assets/modelfile"
	"sinew/solver/anim"
	"sinew/solver/textfile"
)

// guess is what was worked out about a file.
type guess struct {
	MetersPerUnit float64
	// ZUp is set if the roots were turned a quarter back about X.
	ZUp       bool
	FrameRate float64
}

// Accepts reports whether a file starts as BVH does.
func Accepts(file *modelfile.File) bool {
	return bytes.HasPrefix(bytes.ToUpper(textfile.Start(file.Data)), []byte("HIERARCHY"))
}

// capture is a file's content.
type capture struct {
	joints []joint // parents first
	// values has a row for each frame, of one number for each channel of each joint.
	values         []float32
	frames, width  int
	secondsInFrame float64
	// addsPositions is set if the position channels below a root are added to the offsets, and do not replace them.
	addsPositions bool
	warnings      []string
}

// joint is a ROOT, a JOINT or an End Site.
type joint struct {
	name     string
	parent   int // -1 for a root
	endSite  bool
	offset   anim.Vec3
	channels []channel
	// column is where its channels start in a row.
	column int
}

type channel struct {
	path anim.Path
	axis int
}

func (c *capture) warn(format string, args ...any) {
	c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
}

func read(file *modelfile.File) (*capture, error) {
	file.UnpackWhole()
	text, err := modelfile.Text(file.Data, file)
	if err != nil {
		return nil, err
	}
	p := &parser{text: text, budget: file}
	if err := p.hierarchy(); err != nil {
		return nil, err
	}
	if err := p.motion(); err != nil {
		return nil, err
	}
	p.addsPositions = p.positionsAreRelative()
	return &p.capture, nil
}
