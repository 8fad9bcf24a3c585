package anim

import (
	"fmt"

	"sinew/solver/suggest"
	"sinew/solver/wildcard"
)

// FindAll returns the nodes that some names or patterns stand for. A node's exact name is never taken as a pattern.
func (s *Skeleton) FindAll(names []string) (nodes []int, err error) {
	for _, name := range names {
		found, err := s.match(name)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, found...)
	}
	return nodes, nil
}

func (s *Skeleton) match(name string) ([]int, error) {
	if _, exact := s.Lookup(name); exact || !wildcard.IsPattern(name) {
		node, err := s.Find(name)
		if err != nil {
			return nil, err
		}
		return []int{node}, nil
	}
	var nodes []int
	var labels []string
	for _, node := range s.Order() {
		labels = append(labels, s.Label(node))
		if wildcard.Match(name, s.Nodes[node].Name) {
			nodes = append(nodes, node)
		}
	}
	if len(nodes) == 0 {
		return nil, fmt.Errorf("no bone matches %q; %s", name, suggest.Hint(name, labels))
	}
	return nodes, nil
}
