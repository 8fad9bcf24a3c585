// Package widget holds what several panels draw and that knows of documents or rigs, which kit does not.
package widget

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/ui/internal/kit"
)

// Card is how one element of a list is shown.
type Card struct {
	// Name tells it from the list's other cards.
	Name, Title, Detail string
	Help                []string
	Dim                 bool
	// drawButtons fills ButtonsWidth, before the button that removes the card. It may be nil.
	ButtonsWidth float32
	DrawButtons  func()
	// Always is drawn under the title, and body after it while the card is open. Always may be nil.
	Always, Body func()
}

// CardList is the state of a list of cards, which can be opened one at a time, dragged into
// another order and removed.
type CardList struct {
	Open    int // -1 for none
	reveal  int // frames left in which to scroll to the open card
	reorder kit.Reorder
}

// Unfold opens a card, and scrolls to it.
func (l *CardList) Unfold(index int) { l.Open, l.reveal = index, 3 }

// Draw shows the cards, and then calls move or remove if the user asked for that.
func (l *CardList) Draw(count int, describe func(index int) Card, move func(from, to int), remove func(index int)) {
	removed := -1
	for i := range count {
		c := describe(i)
		kit.Box(c.Name, func() {
			if l.drawCard(i, c) {
				removed = i
			}
		})
		l.reorder.Place()
		if i == l.Open && l.reveal > 0 {
			l.reveal--
			imgui.InternalScrollToItemV(imgui.ScrollFlagsKeepVisibleEdgeY)
		}
	}
	if from, to, dropped := l.reorder.Finish(); dropped {
		move(from, to)
		l.FollowMove(from, to)
	} else if removed >= 0 {
		remove(removed)
		l.followRemoval(removed)
	}
}

// FollowMove keeps the same card open through a change of order.
func (l *CardList) FollowMove(from, to int) {
	switch {
	case l.Open == from:
		l.Open = to
	case from < l.Open && l.Open <= to:
		l.Open--
	case to <= l.Open && l.Open < from:
		l.Open++
	}
}

func (l *CardList) followRemoval(index int) {
	if index == l.Open {
		l.Open = -1
	} else if index < l.Open {
		l.Open--
	}
}

func (l *CardList) drawCard(index int, c Card) (removed bool) {
	open := index == l.Open
	title := kit.Entry{
		Name: "Title", Label: c.Title, Detail: c.Detail, Icon: kit.Chevron(open),
		Indent: -kit.Px(4), Margin: c.ButtonsWidth + kit.IconsWidth(1), Dim: c.Dim,
	}
	var clicked bool
	kit.Bold(func() { clicked = title.Clicked() })
	l.reorder.Handle(index)
	kit.Tooltip(c.Help...)
	if clicked && !l.reorder.Dragging() {
		l.Unfold(index)
		if open {
			l.Open = -1
		}
	}
	title.IntoMargin()
	if c.DrawButtons != nil {
		c.DrawButtons()
	}
	removed = kit.IconButton("Remove", icons.NavigationClose)
	if c.Always != nil {
		c.Always()
	}
	if open {
		c.Body()
	}
	return removed
}

// DrawCards shows a list of the draft as cards. It changes the list in place, and returns a name
// for the change, or "".
func DrawCards[T any](l *CardList, list *[]T, noun string, describe func(index int, element *T) Card) (change string) {
	l.Draw(len(*list), func(i int) Card {
		c := describe(i, &(*list)[i])
		c.Name = fmt.Sprint(noun, " ", i+1)
		c.Help = []string{
			"Click for its settings, or drag to reorder. They apply from the first in the list to the last.",
		}
		return c
	}, func(from, to int) {
		*list, change = Moved(*list, from, to), "Move "+strings.ToLower(noun)
	}, func(index int) {
		*list, change = slices.Delete(*list, index, index+1), "Remove "+strings.ToLower(noun)
	})
	return change
}

// Moved takes an element of a list to another place in it.
func Moved[T any](list []T, from, to int) []T {
	element := list[from]
	return slices.Insert(slices.Delete(list, from, from+1), to, element)
}

// MuteButton is an eye that is open while something is on. A click returns its verb, and else it is "".
func MuteButton(muted bool, help ...string) (verb string) {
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
