package solver

import (
	"fmt"
	"slices"
	"strings"

	"sinew/solver/suggest"
	"sinew/solver/wildcard"
)

// FindMotions returns the motions that some names or patterns stand for, each once. What [Program.FindMotion]
// finds is never taken as a pattern. A pattern is tried on full names, and on what follows their last |.
func (p *Program) FindMotions(names []string) ([]*Motion, error) {
	var motions []*Motion
	for _, name := range names {
		motion, err := p.FindMotion(name)
		found := []*Motion{motion}
		if err != nil && wildcard.IsPattern(name) {
			found, err = p.matchMotions(name)
		}
		if err != nil {
			return nil, err
		}
		for _, motion := range found {
			if !slices.Contains(motions, motion) {
				motions = append(motions, motion)
			}
		}
	}
	return motions, nil
}

// matchMotions leaves out what a bake of every clip would, unless the pattern matches nothing else.
func (p *Program) matchMotions(pattern string) ([]*Motion, error) {
	var usual, onRequest []*Motion
	var names []string
	for _, m := range p.motions {
		short := m.Name[strings.LastIndexByte(m.Name, '|')+1:]
		names = append(names, short)
		switch {
		case !wildcard.Match(pattern, m.Name) && !wildcard.Match(pattern, short):
		case m.Superseded() || m.PreviewOnly():
			onRequest = append(onRequest, m)
		default:
			usual = append(usual, m)
		}
	}
	switch {
	case len(usual) > 0:
		return usual, nil
	case len(onRequest) > 0:
		return onRequest, nil
	}
	return nil, fmt.Errorf("no clip matches %q; %s", pattern, suggest.Hint(pattern, names))
}
