package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"sinew/solver/testenv"
)

// manualPage is what a Markdown file offers and refers to.
type manualPage struct {
	source  string
	anchors map[string]bool
	links   []string
	// paths are the files and packages that it names in code spans.
	paths []string
}

var (
	notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)
	sourcePath  = regexp.MustCompile(`^(\.ci|app|assets|bake|cmd|docs|render|shaders|solver|ui)(/[\w.-]+)+$`)
	pageInCode  = regexp.MustCompile(`\bdocs/[\w/.-]+\.(md|json)\b`)
)

func parsePage(source []byte) manualPage {
	page := manualPage{source: string(source), anchors: map[string]bool{}}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			page.addAnchor(string(node.Lines().Value(source)))
		case *ast.Link:
			page.links = append(page.links, string(node.Destination))
		case *ast.Image:
			page.links = append(page.links, string(node.Destination))
		case *ast.CodeSpan:
			if code, ok := node.FirstChild().(*ast.Text); ok && sourcePath.Match(code.Value(source)) {
				page.paths = append(page.paths, string(code.Value(source)))
			}
		}
		return ast.WalkContinue, nil
	})
	return page
}

// addAnchor names a heading as GitHub does.
func (p manualPage) addAnchor(heading string) {
	base := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	anchor := base
	for repeat := 1; p.anchors[anchor]; repeat++ {
		anchor = base + "-" + strconv.Itoa(repeat)
	}
	p.anchors[anchor] = true
}

// readFiles returns the files that match any pattern, by their paths from the repository's root.
func readFiles(t *testing.T, patterns ...string) map[string][]byte {
	t.Helper()
	repository, files := os.DirFS(testenv.Repository(".")), map[string][]byte{}
	for _, pattern := range patterns {
		names, err := fs.Glob(repository, pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range names {
			files[name], err = fs.ReadFile(repository, name)
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	return files
}

func readManual(t *testing.T) map[string]manualPage {
	t.Helper()
	pages := map[string]manualPage{}
	for name, source := range readFiles(t, "*.md", "docs/*.md", "docs/*/*.md") {
		pages[name] = parsePage(source)
	}
	return pages
}

func inRepository(name string) bool {
	_, err := os.Stat(testenv.Repository(name))
	return err == nil
}

func TestManualLinksResolve(t *testing.T) {
	pages, linked := readManual(t), map[string]bool{}
	for name, page := range pages {
		for _, link := range page.links {
			if strings.HasPrefix(link, "https://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
				linked[target] = true
			}
			if !inRepository(target) || anchor != "" && !pages[target].anchors[anchor] {
				t.Errorf("%s links to %s, which is not there", name, link)
			}
		}
	}
	for name := range readFiles(t, "docs/*.*", "docs/*/*") {
		if !linked[name] {
			t.Errorf("no page links to %s", name)
		}
	}
}

func TestManualNamesSourcesThatExist(t *testing.T) {
	for name, page := range readManual(t) {
		for _, source := range page.paths {
			if strings.HasPrefix(name, "docs/") && !inRepository(source) {
				t.Errorf("%s names %s, which is not there", name, source)
			}
		}
	}
}

func TestSourcesNamePagesThatExist(t *testing.T) {
	for name, source := range readFiles(t, "Makefile", ".ci/*", "*/*.go", "*/*/*.go", "*/*/*/*.go", "*/*/*/*/*.go") {
		for _, page := range pageInCode.FindAllString(string(source), -1) {
			if !inRepository(page) {
				t.Errorf("%s names %s, which is not there", name, page)
			}
		}
	}
}

func TestManualKeepsTestsOffUserPages(t *testing.T) {
	for name, page := range readManual(t) {
		if !strings.HasPrefix(name, "docs/dev/") && strings.Contains(page.source, "go test") {
			t.Errorf("%s has a go test line, which belongs in docs/dev", name)
		}
	}
}
