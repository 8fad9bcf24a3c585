package widget

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/check"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// SeverityLook is how findings of one severity are shown.
type SeverityLook struct {
	Severity check.Severity
	Icon     kit.Icon
	Color    kit.Color
}

// Severities is the look of each, worst first.
var Severities = []SeverityLook{
	{check.Error, icons.AlertError, kit.Danger},
	{check.Warning, icons.AlertWarning, kit.Warning},
	{check.Note, icons.ActionInfoOutline, kit.Muted},
}

// LookOf returns a severity's look.
func LookOf(severity check.Severity) SeverityLook {
	return Severities[slices.IndexFunc(Severities, func(look SeverityLook) bool { return look.Severity == severity })]
}

var flagPattern = regexp.MustCompile(`\B--[a-z-]+`)

// InDialogWords names the export dialog's fields where a message names the command's flags.
func InDialogWords(message string) string {
	return flagPattern.ReplaceAllStringFunc(message, func(flag string) string {
		name := strings.ReplaceAll(flag[2:], "-", "_")
		for _, field := range rig.Fields(&rig.Export{}) {
			switch field.Name {
			case name, name + "s":
				return "“" + field.Label + "”"
			case strings.TrimPrefix(name, "no_"):
				return "turning off “" + field.Label + "”"
			}
		}
		return flag
	})
}
