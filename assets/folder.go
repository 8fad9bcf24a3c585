package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sinew/assets/gltf"
)

// ErrOutsideFolder is wrapped by the error for a model that needs [LoadOptions.AllowOutside].
var ErrOutsideFolder = errors.New("outside the model's folder; move it in, or allow it with --allow-outside")

// smallFile is more than a Git LFS pointer holds, and enough of any file to tell its kind.
const smallFile = 4096

var errTooLarge = fmt.Errorf("a model's files may have %d MiB in all; split it, or shrink its textures", maxBytes>>20)

// IsInput reports whether path is the model's file, or a buffer or image that it refers to,
// by any name or link. Writing there would destroy the source.
func (m *Model) IsInput(path string) bool {
	info, err := os.Stat(path)
	if err != nil || m.file == nil {
		return false
	}
	return slices.ContainsFunc(m.file.inputs, func(input string) bool {
		now, err := os.Stat(input) // an exporter may have replaced it since it was read
		return err == nil && os.SameFile(info, now)
	})
}

// Inputs lists the absolute paths of the model's file and of its buffers and images.
func (m *Model) Inputs() []string {
	if m.file == nil {
		return nil
	}
	return slices.Clone(m.file.inputs)
}

// folder opens a model's URIs.
type folder struct {
	dir          string // absolute, with links resolved
	allowOutside bool
	inputs       []string
	contents     map[int64][]content // by size, to find a file that is named twice
	total        int                 // bytes, with the model's own
	warnings     []string
}

type content struct {
	info fs.FileInfo
	blob *gltf.Blob
}

func newFolder(model string, size int, allowOutside bool) *folder {
	f := &folder{allowOutside: allowOutside, total: size, contents: map[int64][]content{}}
	if model == DemoPath || model == "" {
		return f
	}
	if absolute, err := filepath.Abs(model); err == nil {
		model = absolute
	}
	f.dir = filepath.Dir(model)
	if resolved, err := filepath.EvalSymlinks(f.dir); err == nil {
		f.dir = resolved
	}
	f.inputs = []string{model}
	return f
}

func (f *folder) warn(format string, args ...any) {
	f.warnings = append(f.warnings, fmt.Sprintf(format, args...))
}

// notRelative matches a URI with a scheme or a drive, or one that starts at a root.
var notRelative = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*:|/)`)

func isDataURI(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

func (f *folder) open(uri string, least int) (*gltf.Blob, error) {
	if isDataURI(uri) {
		return dataURI(uri), nil
	}
	if f.dir == "" {
		return nil, fmt.Errorf("%.200q cannot be looked for, since the model is in no folder", uri)
	}
	names := spellings(uri)
	if notRelative.MatchString(names[0]) {
		// Exporters leave the paths of the machine they ran on, and the file often travels beside the model.
		blob, err := f.find(path.Base(names[0]), 0)
		if errors.Is(err, errTooLarge) {
			return nil, fmt.Errorf("%.200q is %w", uri, err)
		} else if err != nil {
			return nil, fmt.Errorf("%.200q is an absolute path or a web address, which is never opened; put the file beside the model", uri)
		}
		f.warn("%.200q is not a relative path, so the file of that name beside the model was used.", uri)
		return blob, nil
	}
	for _, name := range names {
		if blob, err := f.find(name, least); !errors.Is(err, fs.ErrNotExist) {
			if err != nil {
				return nil, fmt.Errorf("%.200q is %w", uri, err)
			}
			if strings.Contains(uri, `\`) {
				f.warn("The backslashes in %.200q were read as slashes.", uri)
			}
			return blob, nil
		}
	}
	if name, ok := f.otherCase(names[0]); ok {
		if blob, err := f.find(name, 0); err == nil {
			f.warn("%.200q was not found, so %q was used.", uri, name)
			return blob, nil
		} else if errors.Is(err, errTooLarge) {
			return nil, fmt.Errorf("%.200q is %w", uri, err)
		}
	}
	return nil, fmt.Errorf("%.200q was not found; copy it along with the model", uri)
}

// spellings lists the paths that a URI may mean: unescaped, as glTF asks, and then as written.
func spellings(uri string) []string {
	names := []string{uri}
	if unescaped, err := url.PathUnescape(uri); err == nil && unescaped != uri {
		names = []string{unescaped, uri}
	}
	for i := range names {
		names[i] = strings.ReplaceAll(names[i], `\`, "/")
	}
	return names
}

// otherCase finds a file as a system that ignores case would.
func (f *folder) otherCase(name string) (string, bool) {
	found := "."
	for step := range strings.SplitSeq(path.Clean(name), "/") {
		entries, _ := os.ReadDir(filepath.Join(f.dir, found)) // what cannot be listed is not found
		i := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), step) })
		if i < 0 {
			return "", false
		}
		found = path.Join(found, entries[i].Name())
	}
	return found, true
}

func (f *folder) contains(path string) bool {
	relative, err := filepath.Rel(f.dir, path)
	return f.allowOutside || err == nil && filepath.IsLocal(relative)
}

// find returns a file by its relative name. Its errors complete "the file is ...".
func (f *folder) find(name string, least int) (*gltf.Blob, error) {
	path := filepath.Join(f.dir, filepath.FromSlash(name))
	if !f.contains(path) {
		return nil, ErrOutsideFolder
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, unreadable(err)
	}
	if !f.contains(resolved) {
		return nil, fmt.Errorf("a link to %w", ErrOutsideFolder)
	}
	info, err := os.Stat(resolved)
	if err != nil {
		return nil, unreadable(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not an ordinary file")
	}
	size := int(info.Size())
	if size < least && size > smallFile { // a small file may be a Git LFS pointer, which has advice of its own
		return nil, fmt.Errorf("truncated: it should have %d bytes and has %d; copy or export it again", least, size)
	}
	for _, seen := range f.contents[info.Size()] {
		if os.SameFile(seen.info, info) {
			return seen.blob, nil
		}
	}
	if f.total += size; f.total > maxBytes {
		return nil, fmt.Errorf("too large: %w", errTooLarge)
	}
	blob := fileBlob(resolved, info)
	start, err := blob.Start(smallFile)
	if err != nil {
		return nil, unreadable(err)
	}
	f.inputs = append(f.inputs, path)
	if isLFSPointer(start) {
		return nil, errLFSPointer
	}
	f.contents[info.Size()] = append(f.contents[info.Size()], content{info, blob})
	return blob, nil
}

func unreadable(err error) error { return fmt.Errorf("unreadable: %w", cause(err)) }
