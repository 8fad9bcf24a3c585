package viewport

import (
	"fmt"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/ui/internal/kit"
)

// pager deals the contact sheet's clips onto pages, so that each is large enough to judge.
type pager struct {
	page, pages int
	// single puts every clip on one page, however small.
	single bool
	// followed is the current clip as of the last turn to its page.
	followed string
}

// cellsThatFit is how many characters an area holds at a useful size, with their names.
func cellsThatFit(area kit.Rect) int {
	return max(int(area.Width()/kit.Px(160)), 2) * max(int(area.Height()/kit.Px(170)), 2)
}

// deal returns the cells of the page on show. When the current clip changes, that is its page.
func (p *pager) deal(cells []app.Cell, fit int, current string) []app.Cell {
	p.pages = (len(cells) + fit - 1) / fit
	if p.single || p.pages < 2 {
		p.followed = ""
		return cells
	}
	each := (len(cells) + p.pages - 1) / p.pages // so that the last page is not nearly empty
	at := slices.IndexFunc(cells, func(c app.Cell) bool { return c.Clip == current })
	if at >= 0 && current != p.followed {
		p.page, p.followed = at/each, current
	}
	p.page = min(p.page, p.pages-1)
	return cells[p.page*each : min((p.page+1)*each, len(cells))]
}

// draw continues a line of the viewport's buttons, and reports a change.
func (p *pager) draw() (turned bool) {
	if p.pages < 2 {
		return false
	}
	turn := func(name string, icon kit.Icon, by int) {
		kit.Beside()
		if kit.IconButton(name, icon) {
			p.page, turned = (p.page+by+p.pages)%p.pages, true
		}
	}
	if !p.single {
		turn("Previous page", icons.NavigationChevronLeft, -1)
		kit.Beside()
		kit.Caption(kit.Ink, fmt.Sprintf("%d of %d", p.page+1, p.pages))
		turn("Next page", icons.NavigationChevronRight, 1)
	}
	kit.Beside()
	if kit.IconToggle("All on one page", icons.ActionViewModule, p.single) {
		p.single, turned = !p.single, true
	}
	return turned
}
