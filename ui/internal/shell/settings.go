package shell

import (
	"encoding/json"
	"os"
	"path/filepath"

	"sinew/assets"
)

// settings is what the window remembers between runs.
type settings struct {
	Navigation string          `json:"navigation"`
	Recent     []string        `json:"recent"`
	Layout     savedLayout     `json:"layout"`
	Show       map[string]bool `json:"show"`
}

type savedLayout struct {
	Signature string   `json:"signature"`
	Docks     string   `json:"docks"`
	Closed    []string `json:"closed"`
}

// SettingsPath returns where a file of the user's own is kept.
func SettingsPath(name string) (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "sinew", name), err
}

const settingsFile = "window.json"

// loadSettings returns the defaults if there is no usable file.
func loadSettings() settings {
	var loaded settings
	if path, err := SettingsPath(settingsFile); err == nil {
		if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &loaded) == nil {
			return loaded
		}
	}
	return settings{}
}

// SaveSettings does what it can: no work is lost with them, and the window must still close.
func (sh *Context) SaveSettings() {
	sh.Settings.Layout = sh.savedLayout()
	sh.Settings.Show = sh.savedShown()
	path, err := SettingsPath(settingsFile)
	if err != nil || os.MkdirAll(filepath.Dir(path), 0o755) != nil {
		return
	}
	if data, err := json.MarshalIndent(sh.Settings, "", "  "); err == nil {
		_ = assets.WriteFile(path, data)
	}
}
