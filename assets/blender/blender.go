// Package blender holds the Blender add-on that exports a GLB with a matching rig file.
package blender

import (
	"archive/zip"
	"bytes"
	"embed"
	"encoding/json"
	"io/fs"
	"time"
)

// Module is the add-on's name in Blender, and that of its folder.
const Module = "sinew_export"

//go:embed sinew_export/*.py sinew_export/blender_manifest.toml
var sources embed.FS

// File is one of the add-on's files.
type File struct {
	// Path starts with [Module], and has forward slashes.
	Path string
	Data []byte
}

// Files returns the add-on, with a table of the constraints that this build of Sinew reads. Program is the
// path at which the add-on first looks for Sinew.
func Files(program string) ([]File, error) {
	table, err := json.MarshalIndent(declarations(program), "", " ")
	if err != nil {
		return nil, err
	}
	files := []File{{Module + "/declarations.json", append(table, '\n')}}
	err = fs.WalkDir(sources, Module, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := sources.ReadFile(path)
		files = append(files, File{path, data})
		return err
	})
	return files, err
}

// Zip returns the add-on as the archive that Blender installs, as an add-on or as an extension.
func Zip(program string) ([]byte, error) {
	files, err := Files(program)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	archive, earliest := zip.NewWriter(&data), time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, file := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.Path, Method: zip.Deflate, Modified: earliest})
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(file.Data); err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return data.Bytes(), err
}
