package rig

import (
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sinew/solver/rig/internal/codec"
)

// A saved rig leaves out its defaults, so changing one changes what old files mean. Each line of
// the table is a released field: its part, name, default, least and greatest value, and choices.
// Lines may be added. A default may change only to correct a wrong result, with its upgrade step in
// the changelog. Any other change needs a new version and a migration.
func TestVersion1FieldsKeepTheirMeaning(t *testing.T) {
	table, err := os.ReadFile("testdata/version1.tsv")
	if err != nil {
		t.Fatal(err)
	}
	page := &reference{}
	page.write()
	for line := range strings.Lines(string(table)) {
		was := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		part := slices.IndexFunc(page.parts, func(part reflect.Type) bool { return part.Name() == was[0] })
		if part < 0 || codec.FindMember(page.parts[part], was[1]) == nil {
			t.Errorf("%s.%s is gone", was[0], was[1])
			continue
		}
		now := codec.FindMember(page.parts[part], was[1])
		if got := strings.Trim(defaultText(now), "`"); got != was[2] {
			t.Errorf("the default of %s.%s was %q, and is %q", was[0], was[1], was[2], got)
		}
		least, _ := strconv.ParseFloat(was[3], 64)
		greatest, _ := strconv.ParseFloat(was[4], 64)
		dropped := func(choice string) bool { return !slices.Contains(now.Choices, choice) }
		if now.Min > least || now.Max < greatest || slices.ContainsFunc(strings.Fields(was[5]), dropped) {
			t.Errorf("%s.%s refuses values that it took", was[0], was[1])
		}
	}
}
