package rig

func init() {
	declare[LimitLocation](Type{
		Name: "limit_location", Label: "Limit Location", Category: Limiting,
		Help: "Keeps the bone's head within a box.",
	})
}

// LimitLocation keeps a bone's head within a box.
type LimitLocation struct {
	Common
	Bounds
	WhileEditing
	InSpace
}

func (c *LimitLocation) suggest(s Context) {
	play := twoDigits(s.Skeleton.Nodes[s.Bones[0]].Tail.Len() / 4)
	c.OwnerSpace = "local"
	c.enclose(-play, play)
}
