package assets

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sinew/assets/modelfile"
	"sinew/assets/spec"
	"sinew/solver/suggest"
)

func readModelFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w%s", fs.ErrNotExist, likelyFile(path))
	case err != nil:
		return nil, modelfile.Cause(err)
	case info.IsDir():
		if models := modelsIn(path); len(models) > 0 {
			return nil, fmt.Errorf("this is a folder; did you mean %q?", filepath.Join(path, models[0]))
		}
		return nil, errors.New("this is a folder; open " + anyModel())
	case !info.Mode().IsRegular():
		return nil, errors.New("this is a device or a pipe; save the model to a file and open that")
	case info.Size() > modelfile.MaxBytes:
		return nil, fmt.Errorf("it has %d bytes, and %w", info.Size(), modelfile.ErrTooLarge)
	}
	return modelfile.ReadAll(path, info)
}

func modelsIn(dir string) []string {
	var names []string
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed suggests nothing
	for _, entry := range entries {
		if IsModelPath(entry.Name()) || strings.HasSuffix(entry.Name(), spec.Extension) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// likelyFile ends the message for a missing file.
func likelyFile(path string) string {
	dir, name := filepath.Split(path)
	if _, err := os.Stat(filepath.Clean(dir)); err != nil {
		return ", nor does its folder"
	}
	models := modelsIn(filepath.Clean(dir))
	stems := make([]string, len(models))
	for i, model := range models {
		stems[i] = stem(model)
	}
	if name == path && filepath.Ext(name) == "" {
		models, stems = append(models, DemoPath), append(stems, DemoPath)
	}
	if best, ok := suggest.Closest(stem(name), stems); ok {
		return fmt.Sprintf("; did you mean %q?", dir+models[slices.Index(stems, best)])
	}
	return ""
}

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// unknownFormat says what to do with a file that no importer accepts.
func unknownFormat(file *modelfile.File) error {
	const toGLB = "choose File > Export > glTF 2.0, and open the .glb"
	data := file.Data[:min(len(file.Data), 4096)]
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	extension := strings.ToLower(filepath.Ext(file.Path))
	switch {
	case len(data) == 0:
		return errors.New("the file is empty; copy or export it again")
	case modelfile.IsLFSPointer(data):
		return fmt.Errorf("this is %w", modelfile.ErrLFSPointer)
	case starts("BLENDER") || strings.HasPrefix(extension, ".blend"):
		return errors.New("this is a .blend file, which Sinew does not read; in Blender, " + toGLB)
	case starts("PK\x03\x04") && extension != ".usdz":
		return errors.New("this is a ZIP archive; unpack it, and open the model inside")
	case starts("\x1f\x8b"):
		return errors.New("this is compressed with gzip; unpack it, and open the model inside")
	case bytes.Contains(bytes.ToLower(data[:min(len(data), 200)]), []byte("html")):
		return errors.New("this is a web page, not a model; download the file itself, by its raw link")
	case slices.Contains([]string{".obj", ".dae", ".usd", ".usda", ".usdc", ".usdz", ".abc", ".stl", ".ply"},
		extension):
		return fmt.Errorf("this is a %s file, which Sinew does not read; import it in Blender, %s", extension, toGLB)
	case extension == ".gltf" && bytes.Contains(data, []byte("{")):
		line, _, _ := strings.Cut(strings.TrimLeft(string(data), "\ufeff \t\r\n"), "\n")
		return fmt.Errorf("it starts with %.20q, and a .gltf is plain JSON; remove what comes before its first {",
			strings.TrimSpace(line))
	}
	return errors.New("this is not a glTF, FBX or BVH file; open " + anyModel())
}

// anyModel lists the extensions, as "a .glb, .gltf or .vrm".
func anyModel() string {
	all := Extensions()
	return "a " + strings.Join(all[:len(all)-1], ", ") + " or " + all[len(all)-1]
}
