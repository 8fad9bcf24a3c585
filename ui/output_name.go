package ui

import (
	"path/filepath"
	"strings"

	"sinew/assets/spec"
)

// outputStem is the path of a model or a spec without its ending, for naming what is made from it.
func outputStem(path string) string {
	if end := len(path) - len(spec.Extension); end > 0 && strings.EqualFold(path[end:], spec.Extension) {
		return path[:end]
	}
	return strings.TrimSuffix(path, filepath.Ext(path))
}
