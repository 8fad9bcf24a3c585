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
)

// isOwnOutput reports whether a file is one that Sinew wrote, and so could write again. Editors pass
// on comments and extras, so where the signature is one of those it holds a checksum of the file.
func isOwnOutput(data []byte) bool {
	switch {
	case bytes.HasPrefix(data, []byte("glTF")):
		return gltf.IsSigned(data)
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
	text := fmt.Sprintf("Sinew %08x", crc32.ChecksumIEEE(data))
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

// isReport knows by their members a bake's report, a spec's validation, the report of a batch or a failure, and
// the events beside an FBX.
func isReport(data []byte) bool {
	var members map[string]json.RawMessage
	if json.Unmarshal(data, &members) != nil {
		return false
	}
	has := func(keys ...string) bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return members[key] == nil })
	}
	return has("profile", "tolerance", "clips", "losses", "findings") || has("status", "hinges", "summary") ||
		len(members) == 2 && (has("models", "failed") || has("sinew_events", "clips") || has("model", "error"))
}

// isAddOn knows an archive that holds only the Blender add-on.
func isAddOn(data []byte) bool {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	other := func(file *zip.File) bool { return !strings.HasPrefix(file.Name, "sinew_export/") }
	return err == nil && !slices.ContainsFunc(archive.File, other)
}
