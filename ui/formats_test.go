package ui

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
)

const nodBVH = `HIERARCHY
ROOT hips { OFFSET 0 100 0 CHANNELS 1 Yrotation
	JOINT neck { OFFSET 0 60 0 CHANNELS 1 Xrotation End Site { OFFSET 0 40 0 } }
}
MOTION
Frames: 2
Frame Time: 0.5
0 0
10 30
`

const cardFBX = `; FBX 7.4.0 project file
Objects: {
	Model: 1, "Model::card", "Mesh" { }
	Geometry: 2, "Geometry::", "Mesh" {
		Vertices: *9 { a: 0,0,0, 100,0,0, 0,100,0 }
		PolygonVertexIndex: *3 { a: 0,1,-3 }
		LayerElementUV: 0 { MappingInformationType: "AllSame" ReferenceInformationType: "Direct" UV: *2 { a: 0,0 } }
	}
	Material: 3, "Material::paint", "" { }
	Texture: 4, "Texture::", "" { FileName: "C:\art\paint.png" }
}
Connections: { C: "OO",1,0 C: "OO",2,1 C: "OO",3,1 C: "OP",4,3,"DiffuseColor" }
`

func TestADroppedFBXReloadsWithItsTexture(t *testing.T) {
	u, folder := open(t, "demo"), t.TempDir()
	paint := func(side int) (path string, data []byte) {
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
			t.Fatal(err)
		}
		return write(t, folder, "paint.png", file.Bytes()), file.Bytes()
	}
	texture, first := paint(1)
	u.dropFiles(texture, write(t, folder, "card.fbx", []byte(cardFBX)))
	has := func(data []byte) func() bool {
		return func() bool { return u.Doc.Name() == "card.fbx" && bytes.Equal(u.Doc.Model().Images[0].Data, data) }
	}
	u.Until("the model", has(first))
	_, second := paint(64)
	u.Until("the new texture", has(second))
}

func TestABVHShowsAsASkeletonAndReloads(t *testing.T) {
	folder := t.TempDir()
	u := open(t, write(t, folder, "nod.bvh", []byte(nodBVH)))
	if len(u.viewport.Scene.Through.Bones) != 2 || u.Doc.Model().Clips[0].Name != "nod" {
		t.Errorf("%d bones are drawn, for %q", len(u.viewport.Scene.Through.Bones), u.Doc.Model().Clips[0].Name)
	}
	u.Snap("bvh")
	write(t, folder, "nod.bvh", []byte(strings.Replace(nodBVH, "Frames: 2", "Frames: 3", 1)+"20 0\n"))
	u.Until("the longer clip", func() bool { return u.Doc.Playback.Clips()[0].Duration > 0.9 })
}
