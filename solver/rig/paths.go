package rig

// Files lists the files that the rig brings in, given its own path: its clip files and its terrain.
func (r *Rig) Files(rigPath string) (paths []string) {
	for _, file := range r.ClipFiles {
		paths = append(paths, file.Path(rigPath))
	}
	if terrain := r.Ground.Path(rigPath); terrain != "" {
		paths = append(paths, terrain)
	}
	return paths
}
