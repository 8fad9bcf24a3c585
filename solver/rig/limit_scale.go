package rig

func init() {
	declare[LimitScale](Type{
		Name: "limit_scale", Label: "Limit Scale", Category: Limiting,
		Help: "Keeps the bone's scale within bounds.",
	})
}

// LimitScale keeps a bone's scale within bounds.
type LimitScale struct {
	Common
	Bounds
	WhileEditing
	InSpace
}

func (c *LimitScale) suggest(Context) {
	c.OwnerSpace = "local"
	c.enclose(0.8, 1.25)
}
