package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/ui/internal/kit"
)

// card is how one element of a list is shown.
type card struct {
	// name tells it from the list's other cards.
	name, title, detail string
	help                []string
	dim                 bool
	// drawButtons fills buttonsWidth, before the button that removes the card. It may be nil.
	buttonsWidth float32
	drawButtons  func()
	// always is drawn under the title, and body after it while the card is open. Always may be nil.
	always, body func()
}

// cardList is the state of a list of cards, which can be opened one at a time, dragged into
// another order and removed.
type cardList struct {
	open    int // -1 for none
	reveal  int // frames left in which to scroll to the open card
	reorder kit.Reorder
}

func (l *cardList) unfold(index int) { l.open, l.reveal = index, 3 }

// draw shows the cards, and then calls move or remove if the user asked for that.
func (l *cardList) draw(count int, describe func(index int) card, move func(from, to int), remove func(index int)) {
	removed := -1
	for i := range count {
		c := describe(i)
		kit.Box(c.name, func() {
			if l.drawCard(i, c) {
				removed = i
			}
		})
		l.reorder.Place()
		if i == l.open && l.reveal > 0 {
			l.reveal--
			imgui.InternalScrollToItemV(imgui.ScrollFlagsKeepVisibleEdgeY)
		}
	}
	if from, to, dropped := l.reorder.Finish(); dropped {
		move(from, to)
		l.followMove(from, to)
	} else if removed >= 0 {
		remove(removed)
		l.followRemoval(removed)
	}
}

// followMove keeps the same card open through a change of order.
func (l *cardList) followMove(from, to int) {
	switch {
	case l.open == from:
		l.open = to
	case from < l.open && l.open <= to:
		l.open--
	case to <= l.open && l.open < from:
		l.open++
	}
}

func (l *cardList) followRemoval(index int) {
	if index == l.open {
		l.open = -1
	} else if index < l.open {
		l.open--
	}
}

func (l *cardList) drawCard(index int, c card) (removed bool) {
	open := index == l.open
	title := kit.Entry{
		Name: "Title", Label: c.title, Detail: c.detail, Icon: kit.Chevron(open),
		Indent: -kit.Px(4), Margin: c.buttonsWidth + kit.IconsWidth(1), Dim: c.dim,
	}
	var clicked bool
	kit.Bold(func() { clicked = title.Clicked() })
	l.reorder.Handle(index)
	kit.Tooltip(c.help...)
	if clicked && !l.reorder.Dragging() {
		if l.unfold(index); open {
			l.open = -1
		}
	}
	if title.IntoMargin(); c.drawButtons != nil {
		c.drawButtons()
	}
	removed = kit.IconButton("Remove", icons.NavigationClose)
	if c.always != nil {
		c.always()
	}
	if open {
		c.body()
	}
	return removed
}

// drawCards shows a list of the draft as cards. It changes the list in place, and returns a name
// for the change, or "".
func drawCards[T any](l *cardList, list *[]T, noun string, describe func(index int, element *T) card) (change string) {
	l.draw(len(*list), func(i int) card {
		c := describe(i, &(*list)[i])
		c.name = fmt.Sprint(noun, " ", i+1)
		c.help = []string{"Click for its settings, or drag to reorder. They apply from the first in the list to the last."}
		return c
	}, func(from, to int) {
		*list, change = moved(*list, from, to), "Move "+strings.ToLower(noun)
	}, func(index int) {
		*list, change = slices.Delete(*list, index, index+1), "Remove "+strings.ToLower(noun)
	})
	return change
}

func moved[T any](list []T, from, to int) []T {
	element := list[from]
	return slices.Insert(slices.Delete(list, from, from+1), to, element)
}

// muteButton is an eye that is open while something is on. A click returns its verb, and else it is "".
func muteButton(muted bool, help ...string) (verb string) {
	eye, verb := icons.ActionVisibility, "Mute"
	if muted {
		eye, verb = icons.ActionVisibilityOff, "Unmute"
	}
	if !kit.IconButton(verb, eye, help...) {
		verb = ""
	}
	kit.Beside()
	return verb
}
