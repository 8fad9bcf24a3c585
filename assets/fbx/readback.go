package fbx

import (
	"context"
	"errors"
	"slices"
	"strings"

	"sinew/assets/fbx/internal/curve"
	"sinew/assets/fbx/internal/record"
	"sinew/solver/anim"
	"sinew/solver/parallel"
)

// link is a connection, from one of its ends.
type link struct {
	other    objectID
	property string
}

// readBack plays a scene's file from its bytes, as an importer would, so that a bake verifies what it ships.
type readBack struct {
	*scene
	objects         map[objectID]*record.Record
	sources, driven map[objectID][]link
	// owners has the node of each model, and of each blend shape channel with which weight it is.
	owners map[objectID][2]int
}

func (s *scene) readTakes(data []byte) ([]Written, error) {
	root, err := record.Decode(data)
	if err != nil {
		return nil, err
	}
	r := readBack{s, map[objectID]*record.Record{}, map[objectID][]link{}, map[objectID][]link{}, map[objectID][2]int{}}
	for _, c := range root.Child("Connections").Children {
		from, to, property := idAt(c, 1), idAt(c, 2), c.Text(3)
		r.sources[to] = append(r.sources[to], link{from, property})
		if property != "" {
			r.driven[from] = append(r.driven[from], link{to, property})
		}
	}
	for i, n := range s.nodes {
		if !n.merged {
			r.owners[n.id] = [2]int{i}
		}
	}
	for _, m := range s.meshes {
		for target, id := range m.channels {
			r.owners[id] = [2]int{m.node, target}
		}
	}
	var stacks []*record.Record
	for _, object := range root.Child("Objects").Children {
		r.objects[idAt(object, 0)] = object
		if object.Name == "AnimationStack" {
			stacks = append(stacks, object)
		}
	}
	takes := make([]Written, len(stacks))
	return takes, parallel.Each(context.Background(), len(stacks), func(_ context.Context, i int) (err error) {
		takes[i], err = r.take(stacks[i])
		return err
	})
}

func idAt(r *record.Record, index int) objectID { return objectID(record.Number[int64](r, index)) }

func (r *readBack) take(stack *record.Record) (Written, error) {
	name, _, _ := strings.Cut(stack.Text(1), nameEnd)
	take := Written{Clip: &anim.Clip{Name: name}}
	weights := make([][]line, len(r.nodes))
	for _, layer := range r.sources[idAt(stack, 0)] {
		for _, joined := range r.sources[layer.other] {
			target := r.driven[joined.other][0]
			if target.property != weightProperty && !slices.Contains(transformProperties[:], target.property) {
				continue // no part of the pose
			}
			lines, err := r.lines(joined.other, &take)
			if err != nil {
				return take, err
			}
			node, weight := r.owners[target.other][0], r.owners[target.other][1]
			if path := slices.Index(transformProperties[:], target.property); path >= 0 {
				take.Clip.Tracks = append(take.Clip.Tracks, r.track(node, anim.Path(path), lines))
				continue
			}
			if weights[node] == nil {
				weights[node] = make([]line, len(r.model.Skeleton.Nodes[node].Morphs))
			}
			weights[node][weight] = lines[0]
		}
	}
	for node, lines := range weights {
		if lines != nil {
			take.Clip.Tracks = append(take.Clip.Tracks, r.track(node, anim.Weights, lines))
		}
	}
	return take, nil
}

// line is one curve, as a track of single numbers.
type line = anim.Track

// lines returns the curves of a curve node, and adds them to a take's counts.
func (r *readBack) lines(joined objectID, take *Written) (lines []line, err error) {
	const bytesInKey = 12
	keys := 0
	for _, source := range r.sources[joined] {
		object := r.objects[source.other]
		l := line{Values: record.Elements[float32](object.Child("KeyValueFloat"))}
		for _, ticks := range record.Elements[int64](object.Child("KeyTime")) {
			l.Times = append(l.Times, float32(float64(ticks)/ticksInSecond))
		}
		if len(l.Times) == 0 || len(l.Times) != len(l.Values) || !slices.IsSorted(l.Times) {
			return nil, errors.New("a curve's times do not fit its values")
		}
		if slices.Contains(record.Elements[int32](object.Child("KeyAttrFlags")), heldKey) {
			l.Interpolation = anim.Step
		}
		lines, keys, take.Bytes = append(lines, l), max(keys, len(l.Times)), take.Bytes+bytesInKey*len(l.Times)
	}
	take.Keys += keys
	return lines, nil
}

// track joins curves into one track, in the model's units.
func (r *readBack) track(node int, path anim.Path, lines []line) anim.Track {
	track := anim.Track{Node: node, Path: path, Interpolation: lines[0].Interpolation}
	for _, l := range lines {
		track.Times = append(track.Times, l.Times...)
	}
	slices.Sort(track.Times)
	track.Times = slices.Compact(track.Times)
	var turns []curve.Key
	values := make([]float64, len(lines))
	for _, time := range track.Times {
		for i := range lines {
			lines[i].WeightsAt(float64(time), values[i:i+1])
			values[i] /= r.factor(path)
			track.Values = append(track.Values, float32(values[i]))
		}
		if path == anim.Rotation {
			turns = append(turns, curve.Key{Time: float64(time), Value: anim.VecOf([3]float64(values))})
		}
	}
	if path == anim.Rotation {
		order := record.Number[int32](property(r.objects[r.nodes[node].id], "RotationOrder"), firstPropertyValue)
		track = curve.Rotations(turns, curve.Orders[order], track.Interpolation)
		track.Node = node
	}
	return track
}

// property returns an object's property, or an empty record.
func property(object *record.Record, name string) *record.Record {
	for _, p := range object.Child(propertyList).Children {
		if p.Text(0) == name {
			return p
		}
	}
	return &record.Record{}
}
