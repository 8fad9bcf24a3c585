package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Quality trades looks for speed. Values that the GPU cannot meet are lowered.
type Quality struct {
	// samples is the multisampling count; 0 or 1 turns it off.
	samples int
	// shadowSize is the side of the shadow map, in texels.
	shadowSize int
}

// HighQuality is the default on a GPU, and suits a saved picture on any renderer.
func HighQuality() Quality { return Quality{samples: 8, shadowSize: 2048} }

// LowQuality is the default on a software renderer.
func LowQuality() Quality { return Quality{shadowSize: 512} }

// device is what the driver says of itself.
type device struct {
	name                           string
	software                       bool
	maxSide, maxSamples, maxTexels int
	anisotropy                     float32
}

func openDevice() (device, error) {
	if err := gl.Init(); err != nil {
		return device{}, fmt.Errorf("%w (it lacks %w); %s", errOldOpenGL, err, driverAdvice)
	}
	if integer(gl.MAJOR_VERSION)*10+integer(gl.MINOR_VERSION) < 41 {
		return device{}, fmt.Errorf("%w; %s", errOldOpenGL, driverAdvice)
	}
	d := device{
		name:       gl.GoStr(gl.GetString(gl.RENDERER)),
		maxSide:    min(integer(gl.MAX_TEXTURE_SIZE), integer(gl.MAX_RENDERBUFFER_SIZE)),
		maxSamples: integer(gl.MAX_SAMPLES),
		maxTexels:  integer(gl.MAX_TEXTURE_BUFFER_SIZE),
	}
	d.software = slices.ContainsFunc([]string{"llvmpipe", "softpipe", "software", "basic render"},
		func(word string) bool {
			return strings.Contains(strings.ToLower(d.name), word)
		})
	for i := range integer(gl.NUM_EXTENSIONS) {
		if !d.software && strings.HasSuffix(gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i))),
			"_texture_filter_anisotropic") {
			d.anisotropy = float32(min(integer(gl.MAX_TEXTURE_MAX_ANISOTROPY), 8))
		}
	}
	return d, nil
}

func (d *device) samples(q Quality) int32 {
	if q.samples <= 1 {
		return 0
	}
	return int32(min(q.samples, d.maxSamples))
}

func (d *device) shadowSize(q Quality) int32 { return int32(min(max(q.shadowSize, 256), d.maxSide)) }
