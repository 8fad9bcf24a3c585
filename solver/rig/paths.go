package rig

// Files lists the files that the rig brings in, given its own path: its bases, clip files and terrain.
func (r *Rig) Files(rigPath string) []string {
	paths := r.BaseFiles()
	for _, file := range r.ClipFiles {
		paths = append(paths, file.Path(rigPath))
	}
	if terrain := r.Ground.Path(rigPath); terrain != "" {
		paths = append(paths, terrain)
	}
	return paths
}
