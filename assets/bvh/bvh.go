// Package bvh reads Biovision motion capture files.
//
// The model is Y up and in metres. BVH states neither, so both are worked out from the skeleton and its motion.
package bvh

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"sinew/assets/internal/plaintext"
	"sinew/assets/internal/quota"
	"sinew/solver/anim"
)

// Options says how a file is read.
type Options struct {
	// Name is the file's name, which the clip takes.
	Name string
	// MemoryLimit bounds what reading allocates, in bytes. 0 is a default that suits a process of 1 GiB.
	MemoryLimit int
}

// Source is what was worked out about a file.
type Source struct {
	MetersPerUnit float64
	// ZUp is set if the roots were turned a quarter back about X.
	ZUp       bool
	FrameRate float64
}

// Sniff reports whether a file's first few hundred bytes are those of BVH.
func Sniff(start []byte) bool {
	return bytes.HasPrefix(bytes.ToUpper(bytes.TrimLeft(start, "\ufeff \t\r\n")), []byte("HIERARCHY"))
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

func read(data []byte, options Options) (*capture, error) {
	budget := quota.New(options.MemoryLimit)
	if err := budget.Spend(len(data), 2); err != nil {
		return nil, err
	}
	text, err := plaintext.Decode(data)
	if err != nil {
		return nil, err
	}
	p := &parser{text: text, budget: budget}
	if err := p.hierarchy(); err != nil {
		return nil, err
	}
	if err := p.motion(); err != nil {
		return nil, err
	}
	p.addsPositions = p.positionsAreRelative()
	return &p.capture, nil
}

func clipName(file string) string {
	if file == "" {
		return "Motion"
	}
	return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
}
