package assets

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
)

// isOwnOutput reports whether a file is one that Sinew wrote, and so could write again. Editors pass
// on comments and extras, so where the signature is one of those it holds a checksum of the file.
func isOwnOutput(data []byte) bool {
	switch {
	case bytes.HasPrefix(data, []byte("glTF")):
		at := checksumAt(data)
		return at >= 0 && string(data[at:at+len(noChecksum)]) == glbChecksum(data, at)
	case bytes.HasPrefix(data, []byte("Kaydara FBX Binary")):
		return bytes.Contains(data[:min(len(data), 1024)], []byte(fbxCreator))
	case bytes.HasPrefix(data, []byte("PK")):
		return isAddOn(data)
	case bytes.HasPrefix(data, []byte("{")):
		return isReport(data)
	}
	return isSignedPicture(data)
}

// fbxCreator is the header's record that every FBX writer fills in with its own name.
const fbxCreator = "CreatorS\x05\x00\x00\x00Sinew"

const (
	checksumKey = "checksum"
	noChecksum  = "00000000"
)

func checksum(parts ...[]byte) string {
	var sum uint32
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.IEEETable, part)
	}
	return fmt.Sprintf("%08x", sum)
}

// signedGLB writes a document whose mark starts with a checksum of all the file's other bytes.
func signedGLB(doc *gltf.Document) ([]byte, error) {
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

func glbChecksum(data []byte, at int) string { return checksum(data[:at], data[at+len(noChecksum):]) }

// SignPicture returns a PNG or a GIF with the comment by which a [Batch] knows it as Sinew's own.
func SignPicture(data []byte) []byte {
	at, signature := pictureSignature(data)
	if at < 0 {
		return data
	}
	return slices.Concat(data[:at], signature, data[at:])
}

// pictureSignature returns the comment for an unsigned picture, and where it goes: before the
// record that ends the file. That is -1 for any other file.
func pictureSignature(data []byte) (at int, signature []byte) {
	const pngEnd, gifEnd = 12, 1
	text := "Sinew " + checksum(data)
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		chunk := []byte("tEXtSoftware\x00" + text)
		signature = append(binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-len("tEXt"))), chunk...)
		return len(data) - pngEnd, binary.BigEndian.AppendUint32(signature, crc32.ChecksumIEEE(chunk))
	case bytes.HasPrefix(data, []byte("GIF89a")):
		return len(data) - gifEnd, slices.Concat([]byte{0x21, 0xfe, byte(len(text))}, []byte(text), []byte{0})
	}
	return -1, nil
}

func isSignedPicture(data []byte) bool {
	end, signature := pictureSignature(data)
	start := end - len(signature)
	return start >= 0 && bytes.Equal(data, SignPicture(slices.Concat(data[:start], data[end:])))
}

// isReport knows a bake's report and a spec's validation by their members.
func isReport(data []byte) bool {
	var members map[string]json.RawMessage
	if json.Unmarshal(data, &members) != nil {
		return false
	}
	has := func(keys ...string) bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return members[key] == nil })
	}
	return has("profile", "tolerance", "clips", "losses", "findings") || has("status", "hinges", "summary")
}

// isAddOn knows an archive that holds only the Blender add-on.
func isAddOn(data []byte) bool {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	other := func(file *zip.File) bool { return !strings.HasPrefix(file.Name, "sinew_export/") }
	return err == nil && !slices.ContainsFunc(archive.File, other)
}
