package main

import (
	"fmt"

	"sinew/app/words"
	"sinew/solver/check"
	"sinew/solver/rig"
)

// findingEntry is a finding in JSON. What it does not have is null.
type findingEntry struct {
	Code     string         `json:"code"`
	Severity check.Severity `json:"severity"`
	Bone     *string        `json:"bone"`
	Clip     *string        `json:"clip"`
	Frame    *int           `json:"frame"`
	Message  string         `json:"message"`
	Fix      *string        `json:"fix"`
}

func findingEntries(findings []check.Finding) []findingEntry {
	entries := []findingEntry{}
	for _, f := range findings {
		e := findingEntry{Code: f.Code, Severity: f.Severity, Message: f.Message}
		if f.Bone != "" {
			e.Bone = &f.Bone
		}
		if f.Clip != "" {
			e.Clip, e.Frame = &f.Clip, &f.Frame
		}
		if f.Fix != nil {
			e.Fix = &f.Fix.Title
		}
		entries = append(entries, e)
	}
	return entries
}

// tally counts findings by their severity.
type tally map[check.Severity]int

func (t tally) add(findings []check.Finding) {
	for _, f := range findings {
		t[f.Severity]++
	}
}

func (t tally) String() string {
	return fmt.Sprintf("%s, %s and %s", words.Count(t[check.Error], "error", "errors"),
		words.Count(t[check.Warning], "warning", "warnings"), words.Count(t[check.Note], "note", "notes"))
}

func printFindings(found verdict, offerFix bool) {
	findings, count, fixable := found.findings, tally{}, 0
	count.add(findings)
	for _, severity := range []check.Severity{check.Error, check.Warning, check.Note} {
		for _, f := range findings {
			if f.Severity != severity {
				continue
			}
			show("%s %s%s\n    %s", f.Severity, f.Code, placeOf(&f), plain(f.Message))
			if f.Fix == nil {
				continue
			}
			show("    Fix: %s.", plain(f.Fix.Title))
			if severity != check.Note {
				fixable++
			}
		}
	}
	if len(findings) > 0 {
		show("")
	}
	checked := words.Count(found.clips, "clip", "clips")
	if found.clips == 0 {
		checked = "the rest pose"
	}
	show("%s in %s.", count, checked)
	if fixable > 0 && offerFix {
		say("--fix OUT%s mends %d of them.", rig.Extension, fixable)
	}
}

func placeOf(f *check.Finding) string {
	place := ""
	if f.Bone != "" {
		place = ": " + plain(f.Bone)
	}
	if f.Clip != "" {
		place += fmt.Sprintf(" in %s, frame %d", plain(f.Clip), f.Frame)
	}
	if f.Last > f.First {
		place += fmt.Sprintf(" (of %d to %d)", f.First, f.Last)
	}
	return place
}
