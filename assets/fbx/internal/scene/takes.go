package scene

import (
	"math"
	"slices"

	"sinew/assets/fbx/internal/bakemark"
	"sinew/assets/fbx/internal/fcurve"
	"sinew/assets/fbx/internal/graph"
	"sinew/assets/fbx/internal/syntax"
	"sinew/assets/neutral"
)

// take is one of the file's animations. Its times are the file's, in seconds.
type take struct {
	name       string
	start, end float64
	properties map[target]motion
	bakeMark   string
	formerName string
	// events and bakedEvents are the text of the user properties that list them.
	events, bakedEvents string
}

// target is a property that can be animated.
type target struct {
	owner    *graph.Object
	property string
}

const contributionCost = 256

type takeReader struct {
	*graph.Graph
	curves fcurve.Reader
	// known has the curves that are read already, since several properties can share one.
	known map[*graph.Object]*fcurve.Curve
}

// readTakes returns the takes that animate something.
func (b *builder) readTakes() (takes []*take) {
	r := takeReader{b.Graph, fcurve.Reader{File: b.File, TicksPerSecond: ticksPerSecond(b.Graph)}, nil}
	r.known = map[*graph.Object]*fcurve.Curve{}
	listed := map[string]*syntax.Record{}
	for record := range b.Root.Child("Takes").Named("Take") {
		listed[record.Value(0).Text()] = record
		if b.Legacy() {
			takes = append(takes, r.legacyTake(record))
		}
	}
	for _, o := range b.Objects {
		if o.Is("AnimationStack") {
			takes = append(takes, r.stack(o, listed[o.Name]))
		}
	}
	return slices.DeleteFunc(takes, func(t *take) bool { return len(t.properties) == 0 })
}

// setRange gives a take the first of some ranges, in ticks, that is not empty, or else that of its keys.
func (r *takeReader) setRange(t *take, ranges ...[2]int64) {
	for _, ticks := range ranges {
		if ticks[1] > ticks[0] {
			t.start, t.end = float64(ticks[0])/r.curves.TicksPerSecond, float64(ticks[1])/r.curves.TicksPerSecond
			return
		}
	}
	t.start, t.end = math.Inf(1), math.Inf(-1)
	for _, m := range t.properties {
		for curve := range m.curves {
			t.start, t.end = min(t.start, curve.Keys[0].Time), max(t.end, curve.Keys[len(curve.Keys)-1].Time)
		}
	}
	if t.start > t.end {
		t.start, t.end = 0, 0
	}
}

func listedRange(take *syntax.Record, name string) [2]int64 {
	return [2]int64{take.Child(name).Value(0).Int(), take.Child(name).Value(1).Int()}
}

// stack reads a take of version 7. The file's list of takes may also have a record of it.
func (r *takeReader) stack(o *graph.Object, listed *syntax.Record) *take {
	t := &take{name: o.Name, properties: map[target]motion{}, bakeMark: o.Text(bakemark.Property)}
	t.formerName = o.Text(bakemark.FormerName)
	t.events, t.bakedEvents = o.Text(neutral.EventsExtra), o.Text(neutral.BakedEventsExtra)
	layers := o.Inputs("AnimationLayer", "")
	someSolo := slices.ContainsFunc(layers, func(l *graph.Object) bool { return l.Int("Solo", 0) != 0 })
	for i, l := range layers {
		silent := l.Int("Mute", 0) != 0 || i > 0 && someSolo && l.Int("Solo", 0) == 0
		if !silent && r.Spend(len(l.Sources)+1, contributionCost) {
			r.addLayer(t, l, i == 0)
		}
	}
	r.setRange(t, [2]int64{o.Int("LocalStart", 0), o.Int("LocalStop", 0)}, listedRange(listed, "LocalTime"),
		[2]int64{o.Int("ReferenceStart", 0), o.Int("ReferenceStop", 0)})
	return t
}

func (r *takeReader) addLayer(t *take, o *graph.Object, base bool) {
	l := newLayer(o, base)
	for _, node := range o.Inputs("AnimationCurveNode", "") {
		if !r.Spend(len(node.Targets)+len(node.Sources), contributionCost) {
			return
		}
		c := r.contribution(node, l)
		for _, link := range node.Targets {
			switch to := (target{link.Object, link.Property}); {
			case to == target{o, "Weight"}:
				l.weightCurve = c.curves[0]
			case to.property != "":
				t.properties[to] = append(t.properties[to], c)
			}
		}
	}
}

// contribution reads a curve node: a value and perhaps a curve for each of "d|X", "d|Y" and "d|Z", or for one number.
func (r *takeReader) contribution(node *graph.Object, l *layer) contribution {
	component := func(name string) int { return max(0, slices.Index([]string{"d|X", "d|Y", "d|Z"}, name)) }
	c := contribution{layer: l}
	for p := range node.Properties {
		value := p.Values.Next()
		if value.IsNumber() {
			c.set(component(p.Name.Text()), value.Float())
		}
	}
	for _, link := range node.Sources {
		if !link.Is("AnimationCurve") {
			continue
		}
		_, read := r.known[link.Object]
		if !read {
			r.known[link.Object] = r.curves.Curve(link.Record)
		}
		c.curves[component(link.Property)] = r.known[link.Object]
	}
	return c
}

var legacyTransform = map[string]int{"T": translation, "R": rotation, "S": scaling}

// legacyTake reads a take of version 6, which holds its own curves, in nested channels.
func (r *takeReader) legacyTake(record *syntax.Record) *take {
	t := &take{name: r.ValidText(record.Value(0).Bytes()), properties: map[target]motion{}}
	base := newLayer(&graph.Object{}, true)
	for animated := range record.All {
		owner := r.Find(animated.Value(0))
		if owner == nil {
			continue
		}
		add := func(property string, channel *syntax.Record) {
			t.properties[target{owner, property}] = motion{r.legacyContribution(channel, base)}
		}
		for channel := range animated.Named("Channel") {
			name := channel.Value(0).Text()
			if name != "Transform" {
				add(name, channel)
				continue
			}
			for part := range channel.Named("Channel") {
				link, known := legacyTransform[part.Value(0).Text()]
				if known {
					add(linkProperties[link], part)
				}
			}
		}
	}
	r.setRange(t, listedRange(record, "LocalTime"), listedRange(record, "ReferenceTime"))
	return t
}

func (r *takeReader) legacyContribution(channel *syntax.Record, base *layer) contribution {
	c := contribution{layer: base}
	read := func(component int, channel *syntax.Record) {
		value := channel.Child("Default").Value(0)
		if value.IsNumber() {
			c.set(component, value.Float())
		}
		c.curves[component] = r.curves.LegacyCurve(channel)
	}
	read(0, channel)
	for part := range channel.Named("Channel") {
		read(max(0, slices.Index([]string{"X", "Y", "Z"}, part.Value(0).Text())), part)
	}
	return c
}
