package anatomy

import "sinew/solver/internal/words"

// The words that riggers use. Each also matches its plural, and itself split in two.
var (
	legWords = []string{"leg", "upleg", "upperleg", "lowerleg", "foreleg", "hindleg", "thigh", "femur", "shin",
		"calf", "knee", "foot", "paw", "hoof", "足", "ひざ"}
	armWords   = []string{"arm", "upperarm", "lowerarm", "forearm", "elbow", "wrist", "hand", "腕", "ひじ", "手首"}
	wingWords  = []string{"wing", "翼"}
	upperWords = []string{"thigh", "femur", "upleg", "upperleg", "legupper", "upperarm", "armupper", "uparm",
		"humerus"}
	segmentWords = []string{"thigh", "shin", "calf", "upperleg", "lowerleg", "upperarm", "lowerarm", "forearm"}
	footWords    = []string{"foot", "paw", "hoof", "足首"}
	handWords    = []string{"hand", "wrist", "手首"}
	digitWords   = []string{"toe", "thumb", "index", "middle", "ring", "pinky", "finger"}
	twistWords   = []string{"twist", "roll", "腕捩", "手捩"}
	hipWords     = []string{"hip", "pelvis"}
	endWords     = []string{"end", "tip", "leaf", "nub", "top"}
	poleWords    = []string{"pole", "knee", "elbow", "pv"}
	controlWords = []string{"ik", "ctrl", "ctl", "control", "pole", "target", "mch", "drv", "tweak", "socket",
		"slot", "handslot"}
	socketWords = []string{"socket", "slot", "handslot", "attach", "attachment", "mount", "weapon", "prop", "holster",
		"equip", "equipment"}
	// mechanismWords name the inner workings of a control rig.
	mechanismWords = []string{"mch", "ctrl", "ctl", "control", "drv", "ik", "fk", "end"}
	// bodyWords name bones that shape the trunk, beside the line from the hips to the head.
	bodyWords = []string{
		"spine", "torso", "chest", "rib", "ribcage", "stomach", "belly", "pelvis", "hip", "neck", "head", "breast",
		"bust", "shoulder",
		"finger", "thumb", "index", "middle", "ring", "pinky", "toe",
	}
	// faceWords name what is neither limb nor loose.
	faceWords = []string{
		"eye", "eyelid", "lid", "brow", "eyebrow", "jaw", "mouth", "lip", "teeth", "tooth", "fang", "tongue",
		"nose", "snout",
		"cheek", "chin", "beak", "horn", "antler", "tusk", "face",
	}
)

// Kind is a sort of loose part. Each has the preset of the same name.
type Kind string

// The kinds of loose part.
const (
	Tail     Kind = "tail"
	Hair     Kind = "hair"
	Ear      Kind = "ear"
	Cape     Kind = "cape"
	Antenna  Kind = "antenna"
	Backpack Kind = "backpack"
)

// looseWords is in order of precedence: a "pony tail" is hair, and a "coat tail" cloth.
var looseWords = []struct {
	kind  Kind
	words []string
}{
	{Hair, []string{
		"ponytail", "pigtail", "twintail", "hair", "braid", "bang", "fringe", "forelock", "mane", "beard", "dread",
		"ahoge",
		"scarf", "ribbon", "sash", "tassel", "earring", "necktie", "髪", "前髪", "後髪", "横髪", "リボン",
	}},
	{Cape, []string{"cape", "cloak", "mantle", "skirt", "dress", "coat", "coattail", "robe", "apron", "loincloth",
		"tabard", "cloth", "スカート", "マント"}},
	{Antenna, []string{"antenna", "antennae", "feeler", "whisker", "plume", "アホ毛"}},
	{Ear, []string{"ear", "耳"}},
	{Tail, []string{"tail", "tentacle", "尻尾", "しっぽ"}},
	{Backpack, []string{"backpack", "rucksack", "knapsack", "satchel", "bag", "pouch", "quiver", "hat",
		"bun", "chignon", "odango", "pompom", "bowtie", "bow"}},
}

// looseKind returns the kind of loose part that a node's name speaks of, and the word that says so.
func (f *finder) looseKind(node int) (Kind, string) {
	kind, word := kindOfWords(f.names[node])
	if word == "bow" && !f.isTrinket(node) {
		return "", "" // an archer's
	}
	return kind, word
}

// KindOf returns the kind of loose part that any name speaks of, if it does, and the word that says so.
func KindOf(name string) (Kind, string) { return kindOfWords(words.Split(name)) }

func kindOfWords(name words.Name) (Kind, string) {
	for _, entry := range looseWords {
		if word := name.Which(entry.words...); word != "" {
			return entry.kind, word
		}
	}
	return "", ""
}
