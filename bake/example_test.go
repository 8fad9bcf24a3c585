package bake_test

import (
	"context"
	"fmt"
	"log"

	"sinew/app/project"
	"sinew/assets"
	"sinew/bake"
)

func ExampleBake() {
	demo, err := project.Open(assets.DemoPath, "")
	if err != nil {
		log.Fatal(err)
	}
	options := bake.OptionsFor(demo.Rig)
	options.Profile, options.Clips = "godot", []string{"Walk"}
	result, err := bake.Bake(context.Background(), demo.Model, demo.Rig, options)
	if err != nil {
		log.Fatal(err)
	}
	// result.Write("walk.glb", "") would put it on disk.
	clip := result.Report.Clips[0]
	fmt.Println(clip.Name, clip.KeysAfter < clip.KeysBefore, clip.Worst.Distance <= result.Report.Tolerance)
	// Output: Walk-loop true true
}
