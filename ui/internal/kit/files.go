package kit

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// FileDialog browses for a file to open or to save.
type FileDialog struct {
	Title string
	// Verb labels the button that accepts.
	Verb string
	// Save asks before taking a file that exists.
	Save bool
	// Start is the folder to show, or the file to suggest.
	Start string
	// Endings are the kinds of file that are listed. A name typed for saving gets the first.
	Endings []string
	// Recent files are offered beside the usual folders.
	Recent []string
	// Chosen is given the path.
	Chosen func(path string)

	folder, address, name string
	entries               []fileEntry
	trouble               string
	replacing             string // the file that the user is being asked about
	accepted              string
}

type fileEntry struct {
	name   string
	folder bool
	size   int64
}

// Show draws the dialog and reports whether it is still open.
func (d *FileDialog) Show() bool {
	if d.folder == "" {
		d.begin()
	}
	open := Modal(d.Title, 760, 480, d.draw)
	if d.accepted != "" {
		d.Chosen(d.accepted)
	}
	return open
}

func (d *FileDialog) begin() {
	start, _ := filepath.Abs(d.Start)
	if info, err := os.Stat(start); err != nil || !info.IsDir() {
		start, d.name = filepath.Dir(start), filepath.Base(start)
	}
	d.folder, d.address = start, start
	d.enter(start)
}

func (d *FileDialog) enter(folder string) {
	listing, err := os.ReadDir(folder)
	if err != nil {
		d.trouble = fmt.Sprintf("Cannot open the folder %s: %v.", folder, cause(err))
		return
	}
	d.folder, d.address, d.trouble, d.entries = folder, folder, "", nil
	for _, entry := range listing {
		if strings.HasPrefix(entry.Name(), ".") || (entry.Type().IsRegular() && !d.wanted(entry.Name())) {
			continue
		}
		if info, err := os.Stat(filepath.Join(folder, entry.Name())); err == nil &&
			(info.IsDir() || d.wanted(entry.Name())) {
			d.entries = append(d.entries, fileEntry{entry.Name(), info.IsDir(), info.Size()})
		}
	}
	slices.SortFunc(d.entries, func(a, b fileEntry) int {
		switch {
		case a.folder && !b.folder:
			return -1
		case b.folder && !a.folder:
			return 1
		}
		return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name))
	})
}

// cause drops the path that an error from the file system repeats.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func (d *FileDialog) wanted(name string) bool {
	return slices.ContainsFunc(d.Endings, func(ending string) bool {
		return strings.HasSuffix(strings.ToLower(name), ending)
	})
}

func (d *FileDialog) draw() bool {
	if IconButton("Parent folder", icons.NavigationArrowUpward) {
		d.enter(filepath.Dir(d.folder))
	}
	imgui.SameLine()
	if Input("Folder", "", &d.address, Fill) {
		d.enter(d.resolve(d.address))
	}
	height := -FooterHeight() - imgui.FrameHeightWithSpacing()
	if d.trouble != "" {
		height -= imgui.CalcTextSizeV(d.trouble, false, imgui.ContentRegionAvail().X-Px(22)).Y + Px(4)
	}
	Inlay("Places", XY(Px(170), height), d.drawPlaces)
	imgui.SameLine()
	Inlay("Files", XY(0, height), d.drawEntries)
	if d.trouble != "" {
		Notice(icons.AlertError, Danger, d.trouble)
	}
	if imgui.IsWindowAppearing() {
		imgui.SetKeyboardFocusHere()
	}
	entered := Input("File name", "File name or path", &d.name, Fill)
	escaped := imgui.IsItemDeactivated() && KeyInDialog(imgui.KeyEscape)
	pressed := Footer(Button{Label: "Cancel"}, Button{Label: d.Verb, Primary: true, Disabled: d.name == ""})
	if d.name != "" && (entered || pressed == d.Verb) {
		d.accept(d.resolve(d.name))
	}
	if d.replacing != "" && !Modal("Replace the file?", 420, 0, d.confirm) {
		d.replacing = ""
	}
	return pressed != "Cancel" && !escaped && d.accepted == ""
}

func (d *FileDialog) drawPlaces() {
	home, _ := os.UserHomeDir()
	working, _ := os.Getwd()
	for _, place := range []struct {
		label, path string
		icon        Icon
	}{
		{"Home", home, icons.ActionHome},
		{"Working folder", working, icons.FileFolderOpen},
	} {
		if place.path != "" &&
			(Entry{Label: place.label, Icon: place.icon, Selected: place.path == d.folder}).Clicked() {
			d.enter(place.path)
		}
	}
	if len(d.Recent) > 0 {
		Gap(6)
		Small(func() { Text(Muted, "  Recent") })
	}
	for _, path := range d.Recent {
		if (Entry{Label: filepath.Base(path), Name: path, Icon: icons.ActionHistory}).Clicked() {
			d.accept(path)
		}
		Tooltip(path)
	}
}

func (d *FileDialog) drawEntries() {
	if len(d.entries) == 0 {
		Empty(icons.FileFolderOpen, "Nothing here", "This folder has no "+strings.Join(d.Endings, ", ")+" files.")
	}
	for _, file := range d.entries {
		entry := Entry{Label: file.name, Icon: icons.FileFolder, IconColor: Accent}
		if !file.folder {
			entry = Entry{
				Label: file.name, Icon: icons.EditorInsertDriveFile,
				Detail: Bytes(file.size), Selected: file.name == d.name,
			}
		}
		clicked := entry.Clicked()
		double := imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
		switch {
		case file.folder && clicked:
			d.enter(filepath.Join(d.folder, file.name))
		case clicked:
			d.name = file.name
		case double && file.name == d.name:
			d.accept(filepath.Join(d.folder, file.name))
		}
	}
}

// resolve reads a path as people type or paste it.
func (d *FileDialog) resolve(typed string) string {
	typed = strings.Trim(strings.TrimSpace(typed), `"`)
	if home, err := os.UserHomeDir(); err == nil && (typed == "~" || strings.HasPrefix(typed, "~/")) {
		return filepath.Join(home, typed[1:])
	}
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(d.folder, typed)
}

func (d *FileDialog) accept(path string) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		d.enter(path)
		if !d.Save || d.resolve(d.name) == path {
			d.name = ""
		}
		return
	}
	if d.Save && !d.wanted(path) {
		path = strings.TrimSuffix(path, filepath.Ext(d.Endings[0])) + d.Endings[0]
	}
	_, fileErr := os.Stat(path)
	_, folderErr := os.Stat(filepath.Dir(path))
	switch {
	case folderErr != nil:
		d.trouble = fmt.Sprintf("Cannot use the folder %s: %v.", filepath.Dir(path), cause(folderErr))
	case d.Save && fileErr == nil:
		d.replacing = path
	default:
		d.accepted = path
	}
}

func (d *FileDialog) confirm() bool {
	Paragraph(Ink, filepath.Base(d.replacing)+" already exists in "+filepath.Dir(d.replacing)+".")
	pressed := Footer(Button{Label: "Cancel"}, Button{Label: "Replace", Primary: true})
	if pressed == "Replace" {
		d.accepted = d.replacing
	}
	return pressed == ""
}
