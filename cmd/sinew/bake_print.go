package main

import (
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"sinew/app/words"
	"sinew/bake"
	"sinew/solver/check"
)

// progressBar shows on stderr, if that is a terminal.
type progressBar struct{ bar *progressbar.ProgressBar }

const progressSteps = 1000

func newProgressBar(doing string) progressBar {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return progressBar{}
	}
	return progressBar{progressbar.NewOptions(progressSteps,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(doing),
		progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())}
}

func (p progressBar) show(done float64) {
	if p.bar != nil {
		_ = p.bar.Set(int(done * progressSteps)) // A bake goes on without its bar.
	}
}

func (p progressBar) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func sayWarnings(report *bake.Report) {
	for _, warning := range report.Warnings {
		say("warning: %s", plain(warning))
	}
	for _, finding := range report.Findings {
		if finding.Severity == check.Warning {
			say("warning: %s", plain(finding.Message))
		}
	}
}

func printBake(result *bake.Result, output string) error {
	report := &result.Report
	if err := printBakedClips(report.Clips); err != nil {
		return err
	}
	if err := printRootMotion(report.Clips); err != nil {
		return err
	}
	printEvents(report.Clips)
	if err := printLiveSprings(report.LiveSprings); err != nil {
		return err
	}
	if report.GameSkeleton != nil {
		show("%s", plain(report.GameSkeleton.Summary()))
	}
	for _, loss := range report.Losses {
		printLoss(loss)
	}
	if len(report.Setup) > 0 {
		show("To play the additive clips:")
	}
	for i, step := range report.Setup {
		show("  %d. %s", i+1, plain(step))
	}
	for _, file := range result.Files {
		show("Wrote %s (%d bytes).", file.Path(output), len(file.Data))
	}
	if report.Tolerance > 0 && len(report.Clips) > 0 {
		show("Verified to be within %.3g of the undecimated bake.", report.Tolerance)
	}
	printResampling(report.Clips)
	return nil
}

// printResampling names the clip that loses most, since the tolerance does not bound that loss.
func printResampling(clips []bake.ClipReport) {
	var most bake.ClipReport
	for _, clip := range clips {
		if clip.Resampling.Distance > most.Resampling.Distance {
			most = clip
		}
	}
	if most.Resampling.Distance > 0 {
		show("Before that, resampling loses up to %s of %s (%g fps, written at %g). The worst error counts it.",
			describeError(most.Resampling), plain(most.Source), most.SourceFPS, most.FPS)
	}
}

func printBakedClips(clips []bake.ClipReport) error {
	if len(clips) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "clip\tfps\tkeys before\tafter\tbytes\tloop seam\tworst error")
	var total bake.ClipReport
	for _, clip := range clips {
		seam, name := "-", clip.Name
		if clip.Seam != nil {
			seam = fmt.Sprintf("%.2g", clip.Seam.Distance)
		}
		if name == "" {
			name = clip.Source
		}
		fmt.Fprintf(table, "%s\t%g\t%d\t%d\t%d\t%s\t%s\n", plain(name), clip.FPS, clip.KeysBefore,
			clip.KeysAfter, clip.Bytes, seam, describeError(clip.Worst))
		total.KeysBefore += clip.KeysBefore
		total.KeysAfter += clip.KeysAfter
		total.Bytes += clip.Bytes
		total.Worst.Distance = max(total.Worst.Distance, clip.Worst.Distance)
	}
	if len(clips) > 1 {
		fmt.Fprintf(table, "total\t\t%d\t%d\t%d\t\t%.3g\n", total.KeysBefore, total.KeysAfter,
			total.Bytes, total.Worst.Distance)
	}
	fmt.Fprintln(table)
	if err := table.Flush(); err != nil {
		return err
	}
	return printRepairs(clips)
}

func printRepairs(clips []bake.ClipReport) error {
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	heading := "clip\trepair\tframes\tlargest turn\tlargest move\n"
	for _, clip := range clips {
		for _, r := range clip.Repairs {
			fmt.Fprintf(table, "%s%s\t%s\t%d to %d\t%.1f°\t%s\n",
				heading, plain(clip.Source), r.Type, r.First, r.Last, r.Degrees, describeError(r.Change))
			heading = ""
		}
	}
	if heading == "" {
		fmt.Fprintln(table)
	}
	return table.Flush()
}

func printRootMotion(clips []bake.ClipReport) error {
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	heading := "root motion\tdistance\tturn\trise\n"
	for _, clip := range clips {
		if m := clip.RootMotion; m != nil {
			fmt.Fprintf(table, "%s%s\t%.3g\t%.1f°\t%.3g\n", heading, plain(clip.Source), m.Distance, m.Turn, m.Rise)
			heading = ""
		}
	}
	if heading == "" {
		fmt.Fprintln(table)
	}
	return table.Flush()
}

func printEvents(clips []bake.ClipReport) {
	events, within := 0, 0
	for _, clip := range clips {
		events, within = events+len(clip.Events), within+min(len(clip.Events), 1)
	}
	if events > 0 {
		show("%s in %s.", words.Count(events, "event", "events"), words.Count(within, "clip", "clips"))
	}
}

func printLoss(loss bake.Loss) {
	what := map[string]string{
		"game_skeleton":   "The game skeleton",
		"frozen":          "Freezing " + words.Count(len(loss.Bones), "secondary bone", "secondary bones"),
		"removed":         "Removing " + words.Count(len(loss.Bones), "secondary bone", "secondary bones"),
		"strip_bones":     "Stripping " + words.Count(len(loss.Bones), "unweighted bone", "unweighted bones"),
		"four_influences": "Keeping four influences",
		"root_motion":     "Moving the root motion to the root bone",
	}[loss.Step]
	if loss.Step == "root_motion" && len(loss.Bones) > 0 {
		show("Added the root bone %s.", plain(loss.Bones[0]))
	}
	if loss.Worst.Distance == 0 {
		show("%s moves no vertex.", what)
	} else {
		show("%s moves the skin by up to %s of %s.", what, describeError(loss.Worst), plain(loss.Clip))
	}
}

func describeError(worst bake.MaxError) string {
	if worst.Distance == 0 {
		return "0"
	}
	return fmt.Sprintf("%.3g at %s, frame %g", worst.Distance, plain(worst.Bone), worst.SourceFrame)
}
