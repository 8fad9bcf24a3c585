package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"sinew/solver/testenv"
)

var updateDocs = flag.Bool("update", false, "rewrite the page under docs/ that comes from the flags' declarations")

// TestGeneratedDocs keeps the commands' reference page in step with their declarations.
func TestGeneratedDocs(t *testing.T) {
	path, want := testenv.Repository("docs/reference/commands.md"), commandsPage()
	if *updateDocs {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("%s is out of date; run make docs", path)
	}
}

func commandsPage() string {
	var options []kong.Option
	for _, s := range slices.SortedFunc(slices.Values(subcommands), func(a, b subcommand) int {
		return a.order - b.order
	}) {
		options = append(options, kong.DynamicCommand(s.name, s.help, "", s.command, s.tags...))
	}
	var page strings.Builder
	page.WriteString("# Commands\n\n" +
		"`make docs` writes this page from the declarations in `cmd/sinew`, as `sinew COMMAND --help` prints them.\n" +
		"`sinew --version` prints the version. [Scripting](scripting.md) has the exit codes and the JSON output.\n")
	for _, command := range kong.Must(&struct{}{}, options...).Model.Children {
		if command.Hidden {
			continue
		}
		fmt.Fprintf(&page, "\n## %s\n\n```\nsinew %s\n```\n\n%s\n", command.Name, command.Summary(), command.Help)
		if command.Detail != "" {
			fmt.Fprintf(&page, "\n%s\n", command.Detail)
		}
		writeArguments(&page, command)
	}
	return page.String()
}

// writeArguments writes a table for each group of flags, with the positional arguments at the top of the first.
func writeArguments(page *strings.Builder, command *kong.Node) {
	titles, rows := []string{}, map[string]string{}
	add := func(title, usage, help string) {
		if rows[title] == "" {
			titles = append(titles, title)
		}
		help = flagInProse.ReplaceAllString(help, "`$0`")
		rows[title] += "| `" + strings.ReplaceAll(usage, "|", `\|`) + "` | " +
			strings.ReplaceAll(help, "|", `\|`) + " |\n"
	}
	for _, argument := range command.Positional {
		add("Argument", argument.Summary(), argument.Help)
	}
	for _, f := range command.Flags {
		title, usage := "Argument", f.String()
		if f.Group != nil {
			title = f.Group.Title
		}
		if f.Tag.Negatable != "" {
			usage = strings.Replace(usage, "--", "--[no-]", 1)
		}
		add(title, usage, f.Help)
	}
	for _, title := range titles {
		fmt.Fprintf(page, "\n| %s | Meaning |\n| --- | --- |\n%s", title, rows[title])
	}
}

var flagInProse = regexp.MustCompile(`--[a-z-]+|#\d+`)
