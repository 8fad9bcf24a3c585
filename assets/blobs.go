package assets

import (
	"encoding/base64"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"strings"

	"sinew/assets/gltf"
)

var (
	errChanged   = errors.New("it changed while it was being read; open it again")
	errNotBase64 = errors.New("its embedded data is damaged, and is not base64; export it again")
)

// fileBlob opens the file for each part that is read, since a model may name thousands.
func fileBlob(path string, info fs.FileInfo) *gltf.Blob {
	return gltf.NewBlob(int(info.Size()), func(dst []byte, offset int) error {
		file, err := os.Open(path)
		if err != nil {
			return cause(err)
		}
		defer file.Close()
		_, err = file.ReadAt(dst, int64(offset))
		if now, statErr := file.Stat(); statErr == nil && (now.Size() != info.Size() || !now.ModTime().Equal(info.ModTime())) {
			return errChanged
		}
		return cause(err)
	})
}

// dataURI returns what a data: URI holds.
func dataURI(uri string) *gltf.Blob {
	header, payload, _ := strings.Cut(uri, ",")
	if strings.Contains(payload, "%") {
		if unescaped, err := url.PathUnescape(payload); err == nil {
			payload = unescaped
		}
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return gltf.BlobOf([]byte(payload))
	}
	payload = strings.TrimRight(strings.ReplaceAll(strings.ReplaceAll(payload, "\r", ""), "\n", ""), "=")
	encoding := base64.RawStdEncoding
	return gltf.NewBlob(encoding.DecodedLen(len(payload)), func(dst []byte, offset int) error {
		if _, err := encoding.Decode(dst, []byte(payload[offset/3*4:][:encoding.EncodedLen(len(dst))])); err != nil {
			return errNotBase64
		}
		return nil
	})
}
