package anim

import (
	"fmt"

	"sinew/solver/suggest"
	"sinew/solver/wildcard"
)

// FindAll returns the node with a name or, if there is none, every node that it matches as a pattern.
func (s *Skeleton) FindAll(name string) ([]int, error) {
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
