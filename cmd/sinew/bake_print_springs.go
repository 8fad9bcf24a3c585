package main

import (
	"fmt"
	"text/tabwriter"

	"sinew/bake/livesprings"
)

func printLiveSprings(report *livesprings.Report) error {
	if report == nil {
		return nil
	}
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "live chain\tbones\tstiffness\tdrag\tgravity\tradius\tgap\tworst gap")
	for _, chain := range report.Chains {
		n, gap := chain.Numbers(), &chain.Gap
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\t%s\t%.1f%%\t%.1f%% at %.2f s of %s\n", plain(chain.Joints[0].Bone),
			len(chain.Joints), n.Stiffness, n.Drag, n.Gravity, n.Radius, 100*gap.RMS, 100*gap.Worst, gap.Time,
			plain(gap.Clip))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	show("A gap is how far the game's tip is from Sinew's at 60 fps, as a share of the chain's length: RMS, and worst.")
	show("Godot's SpringBoneSimulator3D takes the same numbers; --report lists them for each joint, in its terms.\n")
	return nil
}
