package gltf

import (
	"cmp"
	"slices"
	"strconv"

	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// bakedKey is the member of asset.extras that marks a bake. It names nodes and clips rather than
// numbering them, so that it survives other tools:
//
//	{"baked": true, "driven": [BONE...], "clips": [{"names": [CLIP...], "bones": {TYPE: [BONE...]}}]}
//
// A clip that it does not name is unbaked, unless "clips" is missing or names a clip that the file
// lacks. It then counts as baked on all of "driven". Baked or not, "renamed": {CLIP: FORMER NAME} may follow.
const bakedKey = "sinew"

func markOf(root jsontree.Value) jsontree.Value { return root.Get("asset").Get("extras").Get(bakedKey) }

func withMark(root, mark jsontree.Value) jsontree.Value {
	asset := root.Get("asset")
	extras := asset.Get("extras")
	if extras.Exists() && !extras.IsObject() {
		extras = jsontree.Object(extras.As("original"))
	}
	return root.With("asset", asset.With("extras", extras.With(bakedKey, mark).OmitEmpty()))
}

func clipLabel(clips []*anim.Clip, index int) string {
	return cmp.Or(clips[index].Name, "#"+strconv.Itoa(index))
}

// markBaked says in a file what its clips hold, and takes those bones from a VRM's own runtime
// motion. Whole is [neutral.EncodeOptions.Baked].
func markBaked(root jsontree.Value, clips []*anim.Clip, whole *neutral.Baked, skeleton *anim.Skeleton) jsontree.Value {
	driven, groups := anim.BakedNodes(clips), bakedGroups(clips, skeleton)
	switch {
	case len(driven) > 0:
	case whole != nil:
		driven = whole.Driven
	case markOf(root).Exists(): // it tells of clips that are gone
		return withMark(root, jsontree.Value{})
	default:
		return root
	}
	label := func(node int) jsontree.Value { return jsontree.String(skeleton.Label(node)) }
	mark := jsontree.Object(
		jsontree.Bool(true).As("baked"), jsontree.ArrayOf(driven, label).As("driven"), groups.As("clips"),
	)
	return withoutRuntimeMotion(withMark(root, mark), driven, skeleton)
}

// markRenamed says what the clips that a bake renamed were called before.
func markRenamed(root jsontree.Value, clips []*anim.Clip) jsontree.Value {
	var renamed []jsontree.Value
	for _, clip := range clips {
		if clip.FormerName != "" {
			renamed = append(renamed, jsontree.String(clip.FormerName).As(clip.Name))
		}
	}
	if renamed == nil {
		return root
	}
	return withMark(root, jsontree.Object(markOf(root).Members()...).With("renamed", jsontree.Object(renamed...)))
}

// bakedGroups lists what the clips hold. Most hold the same, and share an entry.
func bakedGroups(clips []*anim.Clip, skeleton *anim.Skeleton) jsontree.Value {
	var lists [][]anim.Baked
	var groups []jsontree.Value
	for i, clip := range clips {
		if len(clip.Baked) == 0 {
			continue
		}
		at := slices.IndexFunc(lists, func(list []anim.Baked) bool { return slices.Equal(list, clip.Baked) })
		if at < 0 {
			bones := jsontree.Object()
			for _, entry := range clip.Baked {
				bones = withAppended(bones, entry.Type, skeleton.Label(entry.Node))
			}
			at = len(lists)
			lists = append(lists, clip.Baked)
			groups = append(groups, jsontree.Object(jsontree.Array().As("names"), bones.As("bones")))
		}
		groups[at] = withAppended(groups[at], "names", clipLabel(clips, i))
	}
	return jsontree.Array(groups...).OmitEmpty()
}

func withAppended(object jsontree.Value, key, text string) jsontree.Value {
	return object.With(key, jsontree.Array(append(object.Get(key).Items(), jsontree.String(text))...))
}

// readBaked returns the file's mark, and tells each of the model's clips what it holds and was called.
func readBaked(root jsontree.Value, m *neutral.Model) *neutral.Baked {
	mark := markOf(root)
	for _, clip := range m.Clips {
		clip.FormerName = mark.Get("renamed").Get(clip.Name).Text()
	}
	if !mark.Get("baked").Bool() {
		return nil
	}
	read := func(labels jsontree.Value, kind string) (list []anim.Baked) {
		for _, label := range labels.Items() {
			if node, ok := m.Skeleton.Lookup(label.Text()); ok {
				list = append(list, anim.Baked{Node: node, Type: kind})
			}
		}
		return list
	}
	names, exists := []string(nil), map[string]bool{}
	for i := range m.Clips {
		names = append(names, clipLabel(m.Clips, i))
		exists[names[i]] = true
	}
	driven := slices.Compact(anim.SortBaked(read(mark.Get("driven"), anim.BakedAny)))
	// unlisted is what a clip holds if the mark does not name it. Where a name has gone, the clip may be that one.
	var unlisted []anim.Baked
	if !mark.Get("clips").Exists() {
		unlisted = driven
	}
	byName := map[string][]anim.Baked{}
	for _, group := range mark.Get("clips").Items() {
		var list []anim.Baked
		for _, labels := range group.Get("bones").Members() {
			list = append(list, read(labels, labels.Key())...)
		}
		anim.SortBaked(list)
		for _, name := range group.Get("names").Items() {
			byName[name.Text()] = list
			if !exists[name.Text()] {
				unlisted = driven
			}
		}
	}
	for i, clip := range m.Clips {
		clip.Baked = unlisted
		if list, ok := byName[names[i]]; ok {
			clip.Baked = list
		}
	}
	baked := &neutral.Baked{}
	for _, entry := range driven {
		baked.Driven = append(baked.Driven, entry.Node)
	}
	return baked
}
