package gltf

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
)

const (
	checksumKey = "checksum"
	noChecksum  = "00000000"
)

// IsSigned reports whether a GLB is as Sinew wrote it, with [neutral.EncodeOptions.Signed].
func IsSigned(data []byte) bool {
	at := checksumAt(data)
	return at >= 0 && string(data[at:at+len(noChecksum)]) == glbChecksum(data, at)
}

// signedGLB writes a document whose mark starts with a checksum of all the file's other bytes.
func signedGLB(doc *document.Document) ([]byte, error) {
	others := markOf(doc.Root).Without(checksumKey).Members()
	mark := jsontree.Object(append([]jsontree.Value{jsontree.String(noChecksum).As(checksumKey)}, others...)...)
	doc.Root = withMark(doc.Root, mark)
	data, err := doc.GLB()
	if err != nil {
		return nil, err
	}
	at := checksumAt(data)
	copy(data[at:], glbChecksum(data, at))
	return data, nil
}

// checksumAt returns where a GLB's checksum is, or -1.
func checksumAt(data []byte) int {
	const before = `"` + bakedKey + `":{"` + checksumKey + `":"`
	at := bytes.Index(data, []byte(before))
	if at < 0 || at+len(before)+len(noChecksum) > len(data) {
		return -1
	}
	return at + len(before)
}

func glbChecksum(data []byte, at int) string {
	return fmt.Sprintf("%08x", crc32.Update(crc32.ChecksumIEEE(data[:at]), crc32.IEEETable, data[at+len(noChecksum):]))
}
