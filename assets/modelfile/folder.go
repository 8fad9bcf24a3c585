package modelfile

import (
	"cmp"
	"encoding/base64"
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
)

func (f *File) warn(format string, args ...any) {
	f.Warnings = append(f.Warnings, fmt.Sprintf(format, args...))
}

// notRelative matches a URI with a scheme or a drive, or one that starts at a root.
var notRelative = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*:|/)`)

// IsDataURI reports whether a URI holds its own data.
func IsDataURI(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

// Open returns what a URI or a path in the model names: embedded data, or a file in the model's
// folder. The bytes are read-only.
func (f *File) Open(uri string) ([]byte, error) {
	if IsDataURI(uri) {
		return dataURI(uri)
	}
	if f.dir == "" {
		return nil, fmt.Errorf("%.200q cannot be looked for, since the model is in no folder", uri)
	}
	names := spellings(uri)
	if notRelative.MatchString(names[0]) {
		// Exporters leave the paths of the machine they ran on, and the file often travels beside the model.
		data, err := f.find(path.Base(names[0]))
		if errors.Is(err, ErrTooLarge) {
			return nil, fmt.Errorf("%.200q is %w", uri, err)
		} else if err != nil {
			return nil, fmt.Errorf("%.200q is an absolute path or a web address, which is never opened; "+
				"put the file beside the model", uri)
		}
		f.warn("%.200q is not a relative path, so the file of that name beside the model was used.", uri)
		return data, nil
	}
	for _, name := range names {
		if data, err := f.find(name); !errors.Is(err, fs.ErrNotExist) {
			if err != nil {
				return nil, fmt.Errorf("%.200q is %w", uri, err)
			}
			if strings.Contains(uri, `\`) {
				f.warn("The backslashes in %.200q were read as slashes.", uri)
			}
			return data, nil
		}
	}
	if name, ok := f.otherCase(names[0]); ok {
		if data, err := f.find(name); err == nil {
			f.warn("%.200q was not found, so %q was used.", uri, name)
			return data, nil
		} else if errors.Is(err, ErrTooLarge) {
			return nil, fmt.Errorf("%.200q is %w", uri, err)
		}
	}
	return nil, fmt.Errorf("%.200q was not found; copy it along with the model", uri)
}

// Search returns the first of some relative paths that can be read, whatever the case of its letters. Failing that,
// the error is why the first that may exist cannot be, or else [fs.ErrNotExist].
func (f *File) Search(names []string) ([]byte, error) {
	const lookupCost = 16 << 10 // the budget bounds the time that these take, too
	if err := f.Spend(len(names), lookupCost); err != nil {
		return nil, err
	}
	if f.dir == "" {
		return nil, fs.ErrNotExist
	}
	var obstacle error
	for _, name := range names {
		data, err := f.find(name)
		if errors.Is(err, fs.ErrNotExist) {
			if other, ok := f.otherCase(name); ok {
				data, err = f.find(other)
			}
		}
		if err == nil {
			return data, nil
		}
		if obstacle == nil && !errors.Is(err, fs.ErrNotExist) {
			obstacle = fmt.Errorf("it is %w", err)
		}
	}
	return nil, cmp.Or(obstacle, fs.ErrNotExist)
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
func (f *File) otherCase(name string) (string, bool) {
	found := "."
	for element := range strings.SplitSeq(path.Clean(name), "/") {
		entries, _ := os.ReadDir(filepath.Join(f.dir, found)) // what cannot be listed is not found
		i := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), element) })
		if i < 0 {
			return "", false
		}
		found = path.Join(found, entries[i].Name())
	}
	return found, true
}

func (f *File) contains(path string) bool {
	relative, err := filepath.Rel(f.dir, path)
	return f.allowOutside || err == nil && filepath.IsLocal(relative)
}

// find returns a file by its relative name. Its errors complete "the file is ...".
func (f *File) find(name string) ([]byte, error) {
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
	for _, seen := range f.contents[info.Size()] {
		if os.SameFile(seen.info, info) {
			return seen.data, nil
		}
	}
	if f.total+int(info.Size()) > MaxBytes {
		return nil, fmt.Errorf("too large: %w", ErrTooLarge)
	}
	data, err := ReadAll(resolved, info)
	if err != nil {
		return nil, unreadable(err)
	}
	f.Inputs, f.total = append(f.Inputs, path), f.total+len(data)
	if IsLFSPointer(data) {
		return nil, ErrLFSPointer
	}
	f.contents[info.Size()] = append(f.contents[info.Size()], content{info, data})
	return data, nil
}

func unreadable(err error) error { return fmt.Errorf("unreadable: %w", Cause(err)) }

func dataURI(uri string) ([]byte, error) {
	header, payload, _ := strings.Cut(uri, ",")
	if unescaped, err := url.PathUnescape(payload); err == nil {
		payload = unescaped
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return []byte(payload), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
	if err != nil {
		return nil, errors.New("its embedded data is damaged, and is not base64; export it again")
	}
	return data, nil
}
