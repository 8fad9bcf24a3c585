package bvh

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"sinew/assets/internal/modeltest"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// figure is 2 m from toe to crown, in centimetres. On its second frame it has stepped, and bent its spine.
const figure = `HIERARCHY
ROOT Hips
{
	OFFSET 0 100 0
	CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
	JOINT Spine
	{
		OFFSET 0 50 0
		CHANNELS 3 Zrotation Xrotation Yrotation
		End Site
		{
			OFFSET 0 50 0
		}
	}
	JOINT rig:Left Leg
	{
		OFFSET 0 -50 0
		CHANNELS 3 Xposition Yposition Zposition
		End Site
		{
			OFFSET 0 -50 0
		}
	}
}
MOTION
Frames: 2
Frame Time: 0.033333
0 100 0 0 0 0 0 0 0 0 -50 0
10 100 20 0 0 0 90 90 0 0 -40 0
`

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(figure) }

func decode(t *testing.T, text string) (*neutral.Model, *guess) {
	t.Helper()
	m, err := Decode(modelfile.New([]byte(text), "clips/step.bvh", false))
	if err != nil {
		t.Fatal(err)
	}
	c, _ := read(modeltest.File([]byte(text)))
	return m, c.guessSource()
}

func checkFigure(t *testing.T, m *neutral.Model) {
	t.Helper()
	modeltest.Near(t, "the crown", modeltest.World(t, m, "Spine_end", 0).T, 0, 2, 0)
	modeltest.Near(t, "the bent crown", modeltest.World(t, m, "Spine_end", 1).T, 0.1, 1.5, 0.7)
	modeltest.Near(t, "the knee", modeltest.World(t, m, "rig:Left Leg", 1).T, 0.1, 0.6, 0.2)
}

func TestReadsAFigureHoweverItIsWritten(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(figure)
	for name, text := range map[string]string{
		"plain":              figure,
		"CRLF and a BOM":     "\ufeff" + edited("\n", "\r\n"),
		"CR":                 edited("\n", "\r"),
		"UTF-16":             utf16,
		"other cases":        edited("End Site", "end site", "rotation", "ROTATION", "Frames: ", "FRAMES : "),
		"braces after names": edited("\n\t{", " {", "\n\t\t{", "{"),
		"wrapped rows":       edited("90 90", "90\n\n90"),
		"relative positions": edited("0 -50 0\n10", "0 0 0\n10", "-40", "10"),
	} {
		t.Run(name, func(t *testing.T) {
			m, source := decode(t, text)
			checkFigure(t, m)
			if m.Clips[0].Name != "step" || *source != (guess{0.01, false, 30}) || m.Warnings != nil {
				t.Errorf("clip %q, from %+v, with warnings %q", m.Clips[0].Name, source, m.Warnings)
			}
		})
	}
}

func TestRotationsApplyInTheirListedOrder(t *testing.T) {
	m, _ := decode(t, edited("3 Zrotation Xrotation", "3 Xrotation Zrotation"))
	modeltest.Near(t, "the crown", modeltest.World(t, m, "Spine_end", 1).T, -0.4, 1.5, 0.2)
}

// upright returns a figure that stands, or lies along the ground, in some unit and with some axis up.
func upright(perMeter float64, along, root anim.Vec3, turn string) string {
	at := func(v anim.Vec3) string { return fmt.Sprint(v.X*perMeter, v.Y*perMeter, v.Z*perMeter) }
	return fmt.Sprintf(`HIERARCHY ROOT Hips { OFFSET 0 0 0 CHANNELS 4 Xposition Yposition Zposition Xrotation
		JOINT Head { OFFSET %s } JOINT Foot { OFFSET %s } } MOTION Frames: 1 Frame Time: 0.01 %s %s`,
		at(along), at(along.Scale(-1)), at(root), turn)
}

func TestWorksOutUnitsAndUp(t *testing.T) {
	y, z := anim.Vec3{Y: 1}, anim.Vec3{Z: 1}
	for name, c := range map[string]struct {
		text string
		head anim.Vec3
	}{
		"metres":                 {upright(1, y, y, "0"), y.Scale(2)},
		"millimetres":            {upright(1000, y, y, "0"), y.Scale(2)},
		"inches":                 {upright(1/0.0254, y, y, "0"), y.Scale(2)},
		"CMU":                    {upright(0.45/0.0254, y, y, "0"), y.Scale(2)},
		"a child":                {upright(60, y, y, "0"), y.Scale(1.2)},
		"Z up":                   {upright(100, z, z, "0"), y.Scale(2)},
		"Z up, with no floor":    {upright(100, z, anim.Vec3{}, "0"), y},
		"Z up, by its root":      {upright(100, y, z.Sub(y), "90"), anim.Vec3{Y: 2, Z: 1}},
		"Y up, lying down":       {upright(100, y, anim.Vec3{Y: 0.1, Z: 1}, "90"), anim.Vec3{Y: 0.1, Z: 2}},
		"Y up, with a Z-up rest": {upright(100, z, y, "-90"), y.Scale(2)},
	} {
		m, _ := decode(t, c.text)
		modeltest.Near(t, name, modeltest.World(t, m, "Head", 0).T, c.head.X, c.head.Y, c.head.Z)
	}
}

func TestFrameRates(t *testing.T) {
	for seconds, want := range map[string]float64{
		"0.0083": 120, ".016666": 60, "0.0333333351": 30, "0.033367": 1 / 0.033367, "0.03": 1 / 0.03, "2": 0.5,
		"4e-2": 25,
	} {
		m, source := decode(t, edited("0.033333", seconds))
		_, end := m.Clips[0].Span()
		if math.Abs(source.FrameRate-want) > 1e-9 || math.Abs(end*want-1) > 1e-6 {
			t.Errorf("%s s gives %v frames a second and a clip of %v s", seconds, source.FrameRate, end)
		}
	}
}

func TestAFileWithNoFramesIsASkeleton(t *testing.T) {
	header, _, _ := strings.Cut(figure, "Frames")
	m, _ := decode(t, header+"Frames: 0\nFrame Time: 0\n")
	if len(m.Clips) != 0 || !m.Skeleton.Nodes[1].Joint || m.Skeleton.Nodes[2].Joint {
		t.Errorf("got %d clips and nodes %+v", len(m.Clips), m.Skeleton.Nodes)
	}
}

func TestACountThatIsOneOutIsNoted(t *testing.T) {
	m, _ := decode(t, edited("Frames: 2", "Frames: 1"))
	checkFigure(t, m)
	if len(m.Warnings) != 1 {
		t.Errorf("got warnings %q", m.Warnings)
	}
}

func TestErrorsSayWhere(t *testing.T) {
	for want, text := range map[string]string{
		"not a BVH file":                        "solid cube",
		"line 8: the file is truncated":         strings.Split(figure, " 50 0")[0],
		"line 29: a frame has 10 numbers":       strings.TrimSuffix(figure, "-40 0\n"),
		"line 28: a frame has 13 numbers":       edited("\n0 100", "\n7 0 100"),
		"has 999999999999 frames and has 2":     edited("Frames: 2", "Frames: 999999999999"),
		`line 27: "0,033333" has a comma`:       edited("0.033333", "0,033333"),
		"line 27: the seconds between frames":   edited("0.033333", "-1"),
		`line 29: a finite number should come`:  edited("90 90", "90 NaN"),
		`line 9: a channel such as "Xrotation"`: edited("3 Zrotation", "3 Wrotation"),
		"line 6: this is not UTF-8":             edited("Spine", "Colonne vert\xe9brale"),
		"MiB of memory":                         "HIERARCHY ROOT a {" + strings.Repeat(" JOINT a {", 2000),
	} {
		_, err := Decode(modeltest.Starved([]byte(text), 1<<19))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAccepts(t *testing.T) {
	if !Accepts(modeltest.File([]byte("\ufeff\r\n"+figure))) || Accepts(modeltest.File([]byte("glTF"))) {
		t.Error("BVH is not told from glTF")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(figure))
	f.Add([]byte(upright(1, anim.Vec3{Z: 1}, anim.Vec3{Z: 1}, "0")))
	f.Add([]byte(edited("3 Xposition Yposition", "3 Xscale Yscale")))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Decode(modeltest.Starved(data, 16<<20)); err == nil {
			modeltest.CheckExports(t, m)
		}
	})
}

// BenchmarkDecode should show the same speed at each size.
func BenchmarkDecode(b *testing.B) {
	header, _, _ := strings.Cut(figure, "Frames")
	for _, frames := range []int{1000, 10_000, 100_000} {
		data := fmt.Appendf(nil, "%sFrames: %d\nFrame Time: 0.01\n%s",
			header, frames, strings.Repeat(strings.Repeat("-12.345678 ", 12)+"\n", frames))
		b.Run(fmt.Sprint(frames), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Decode(modeltest.File(data)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
