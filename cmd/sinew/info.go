package main

import (
	"context"
	"fmt"
	"sinew/app/words"
	"sinew/assets/neutral"
	"strings"
	"text/tabwriter"
)

func init() {
	subcommands = append(subcommands, subcommand{
		order: 10, name: "info", help: "List a model's bones and clips.", command: &infoCommand{},
	})
}

type infoCommand struct {
	ModelInput
	JSON bool `help:"Print it as JSON."`
}

func (c *infoCommand) Run(context.Context) error {
	opened, err := c.load()
	if err != nil {
		return err
	}
	info := opened.Model.Info()
	if c.JSON {
		return printJSON(info)
	}
	show("%s\n%s, %s, %s, %s, %s; %.4g units across", info.File,
		words.Count(info.Joints, "joint", "joints"), words.Count(info.Vertices, "vertex", "vertices"),
		words.Count(info.Triangles, "triangle", "triangles"),
		words.Count(info.Materials, "material", "materials"),
		words.Count(info.MorphTargets, "morph target", "morph targets"),
		info.Size)
	printNodes(info.Nodes)
	return printClips(info.Clips)
}

func printNodes(nodes []neutral.NodeInfo) {
	const deepestIndent = 40
	show("\n%s", words.Count(len(nodes), "node", "nodes"))
	for _, node := range nodes {
		text := plain(node.Label)
		if node.Name != "" && node.Name != node.Label {
			text += " " + plain(node.Name)
		}
		switch {
		case node.Mesh:
			text += " (mesh)"
		case !node.Joint:
			text += " (not a joint)"
		}
		show("  %s%s", strings.Repeat("  ", min(node.Depth, deepestIndent)), text)
	}
}

func printClips(clips []neutral.ClipInfo) error {
	show("\n%s", words.Count(len(clips), "clip", "clips"))
	if len(clips) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  \tname\tseconds\tfps\tkeys\tloop")
	for _, clip := range clips {
		loop := "no"
		switch clip.Loop {
		case "closed":
			loop = "yes"
		case "short":
			loop = "yes, one frame short"
		}
		if clip.RootMotion {
			loop += ", with root motion"
		}
		fmt.Fprintf(table, "  #%d\t%s\t%.2f\t%g\t%d\t%s\n", clip.Index, plain(clip.Name),
			clip.Duration, clip.FPS, clip.Keys, loop)
	}
	return table.Flush()
}
