package inspect

// BuriedDepth is how many meters inside a collider cloth has to be to count as buried.
const BuriedDepth = 0.03

// Cloth is a piece of cloth in the rest pose.
type Cloth struct {
	// Stack and Constraint are its place in the rig, and Nodes its bones, parents first.
	Stack, Constraint int
	Nodes             []int
	// Swings is false if all of its bones are too short to simulate.
	Swings bool
	// Colliders counts those of the rig's that it feels.
	Colliders int
	// Buried is the share of its surface that is over BuriedDepth inside those. If there is any, BuriedIn is
	// the number in the rig of the collider that holds the most.
	Buried   float64
	BuriedIn int
}
