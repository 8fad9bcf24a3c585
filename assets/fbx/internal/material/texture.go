package material

import (
	"cmp"
	"math"
	"path"
	"strings"

	"sinew/assets/fbx/internal/graph"
	"sinew/assets/fbx/internal/syntax"
	"sinew/solver/anim"
)

// Texture is a material's use of an image.
type Texture struct {
	Image          int    // index into [Library.Images]
	UVSet          string // "" or an unknown name means the first
	ClampU, ClampV bool
	// Transform maps (u, v, 1) to the coordinates that are sampled, as two rows, with v running down the image.
	Transform [2][3]float32
}

// Image is a picture that the file holds or names. Its paths use forward slashes.
type Image struct {
	// Relative is from the FBX file's folder, and Absolute is on the artist's machine. Either may be "".
	Relative, Absolute string
	// Data is nil unless the picture is embedded.
	Data []byte

	content *syntax.Record
}

// Reference returns the path by which the file knows the image.
func (i Image) Reference() string { return cmp.Or(i.Relative, i.Absolute) }

// FileName returns the image's name, without its folders.
func (i Image) FileName() string { return path.Base(i.Reference()) }

// Library reads one file's materials, and gathers their images.
type Library struct {
	Images []Image

	graph  *graph.Graph
	byPath map[string]int
	// embedded has the content for each path. A file that uses a picture twice holds it once.
	embedded          map[string]*syntax.Record
	reflectionIsMetal bool
}

// NewLibrary returns a library with no images yet.
func NewLibrary(g *graph.Graph) *Library {
	creator := g.Root.Child("FBXHeaderExtension").Child("Creator").Value(0).Text()
	l := &Library{
		graph: g, byPath: map[string]int{}, embedded: map[string]*syntax.Record{},
		reflectionIsMetal: creator == "Sinew" || strings.HasPrefix(creator, "Blender"),
	}
	for _, o := range g.Objects {
		if o.Is("Video") && hasContent(o) {
			l.embedded[l.paths(o).Reference()] = o.Child("Content")
		}
	}
	return l
}

func hasContent(video *graph.Object) bool { return len(video.Child("Content").Value(0).Bytes()) > 0 }

// fileTexture finds the picture at the bottom of a stack of layers, or behind a map that only adjusts another.
func fileTexture(o *graph.Object) *graph.Object {
	const deepest = 8
	for range deepest {
		inner := o.Inputs("Texture", "")
		if len(inner) == 0 {
			break
		}
		o = inner[0]
	}
	return o
}

func (l *Library) input(o *graph.Object, property string) *Texture {
	return l.texture(o.Texture(property))
}

func (l *Library) texture(o *graph.Object) *Texture {
	if o == nil {
		return nil
	}
	if o.Is("LayeredTexture") && len(o.Inputs("Texture", "")) > 1 {
		l.graph.Warn("Of the layered texture %.80q only the first layer is kept.", o.Name)
	}
	o = fileTexture(o)
	image := l.imageOf(o)
	if image.Reference() == "" {
		return nil
	}
	index, seen := l.byPath[image.Reference()]
	if !seen {
		index, image.Data = len(l.Images), l.graph.Blob(cmp.Or(image.content, l.embedded[image.Reference()]))
		l.byPath[image.Reference()], l.Images = index, append(l.Images, image)
	}
	const clamped = 1
	return &Texture{
		Image: index, UVSet: o.Text("UVSet"), Transform: uvTransform(o),
		ClampU: o.Int("WrapModeU", 0) == clamped, ClampV: o.Int("WrapModeV", 0) == clamped,
	}
}

func (l *Library) imageOf(texture *graph.Object) Image {
	image := l.paths(texture)
	for _, video := range texture.Inputs("Video", "") {
		if image.Reference() == "" {
			image = l.paths(video)
		}
		if hasContent(video) {
			image.content = video.Child("Content")
			image.Relative = cmp.Or(image.Reference(), video.Name, texture.Name)
		}
	}
	return image
}

func (l *Library) paths(o *graph.Object) Image {
	read := func(name, otherSpelling string) string {
		raw := cmp.Or(o.Child(name), o.Child(otherSpelling)).Value(0).Bytes()
		return strings.ReplaceAll(l.graph.ValidText(raw), `\`, "/")
	}
	return Image{Relative: read("RelativeFilename", "RelativeFileName"), Absolute: read("FileName", "Filename")}
}

// uvTransform scales, turns and moves the UVs as the texture asks, between two flips of v.
func uvTransform(o *graph.Object) [2][3]float32 {
	offset, scale := o.Vector("Translation", anim.Vec3{}), o.Vector("Scaling", white)
	sin, cos := math.Sincos(o.Vector("Rotation", anim.Vec3{}).Z * math.Pi / 180)
	return [2][3]float32{
		{float32(cos * scale.X), float32(sin * scale.Y), float32(offset.X - sin*scale.Y)},
		{float32(0 - sin*scale.X), float32(cos * scale.Y), float32(1 - offset.Y - cos*scale.Y)},
	}
}
