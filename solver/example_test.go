package solver_test

import (
	"context"
	"fmt"
	"log"

	"sinew/assets"
	"sinew/solver"
	"sinew/solver/rig"
)

// Put a spring on the demo's tail, solve its run, and read the pose at any time.
func Example() {
	model, err := assets.Load("demo")
	if err != nil {
		log.Fatal(err)
	}
	r, err := rig.Decode([]byte(`{"version": 1, "stacks": [
		{"bones": ["tail_1", "tail_2", "tail_3", "tail_4"], "constraints": [{"type": "spring", "frequency": {"from": 3, "to": 2}}]}
	]}`), "tail.rig.json")
	if err != nil {
		log.Fatal(err)
	}
	program, err := solver.Compile(model.Skeleton, model.Clips, r)
	if err != nil {
		log.Fatal(err)
	}
	motion, err := program.FindMotion("Run")
	if err != nil {
		log.Fatal(err)
	}
	run, err := program.Solve(context.Background(), motion, nil)
	if err != nil {
		log.Fatal(err)
	}

	tip, _ := program.Skeleton().Lookup("tail_8")
	player, period := run.NewPlayer(), motion.Timing().Period()
	player.Seek(0)
	start := player.World()[tip].T
	player.Seek(period)
	fmt.Printf("a %s of %.1f s; the tip comes back to within %.4f\n", motion.Timing().Loop, period,
		player.World()[tip].T.Dist(start))
	// Output: a loop of 0.6 s; the tip comes back to within 0.0000
}
