package viewport

import (
	"slices"
	"strconv"
	"testing"

	"sinew/app"
)

func TestPagesHoldEveryClipOnce(t *testing.T) {
	var cells []app.Cell
	for count := 1; count < 90; count++ {
		cells = append(cells, app.Cell{Clip: strconv.Itoa(count)})
		for fit := 4; fit < 25; fit++ {
			var p pager
			var seen []app.Cell
			for page := 0; page == 0 || page < p.pages; page++ {
				p.page = page
				shown := p.deal(cells, fit, "")
				seen = append(seen, shown...)
				if len(shown) == 0 || len(shown) > fit {
					t.Fatalf("page %d of %d clips holds %d, with room for %d", page, count, len(shown), fit)
				}
			}
			last := cells[count-1]
			if !slices.Equal(seen, cells) || !slices.Contains(p.deal(cells, fit, last.Clip), last) {
				t.Fatalf("%d clips, %d to a page, came out as %v", count, fit, seen)
			}
		}
	}
}
