package assets

// IsOwnOutput reports whether the file at a path is one that Sinew wrote.
func IsOwnOutput(path string) bool {
	data, err := readModelFile(path)
	return err == nil && isOwnOutput(data)
}
