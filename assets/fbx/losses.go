package fbx

import (
	"errors"
	"sinew/assets/neutral"
	"slices"
)

// checkMeshes refuses a model that would arrive without its mesh.
func (s *scene) checkMeshes() error {
	shown := slices.ContainsFunc(s.model.Parts, func(part neutral.Part) bool { return s.inScene(&part) })
	if shown && !s.noMesh && len(s.meshes) == 0 {
		return errors.New("its meshes have no faces, and FBX holds no lines or points; " +
			"write a .glb, or leave the meshes out with --no-mesh")
	}
	return nil
}

// inScene is false for a part that no take can show. One that is only switched off is in the scene.
func (s *scene) inScene(part *neutral.Part) bool {
	return !part.Hidden || !s.visibleAtRest(s.switches(part.Node))
}

// listLosses comes last, when all that could be written is.
func (s *scene) listLosses(takes []Take) {
	for _, what := range s.model.Scene.Unmodeled {
		s.warn("FBX has no place for %s; write a .glb to keep that", what)
	}
	for _, take := range takes {
		for i := range take.Properties {
			if track := &take.Properties[i]; !s.bound[sourceOf(track)] {
				s.warn("FBX has no place for the animation of %.200s; write a .glb to keep that", track.Name)
			}
		}
	}
	for _, c := range s.model.Scene.Cameras {
		if len(c.Nodes) == 0 {
			s.warn("camera %q is on no node, and is left out of the FBX", c.Name)
		}
	}
	for _, l := range s.model.Scene.Lights {
		if len(l.Nodes) == 0 {
			s.warn("light %q is on no node, and is left out of the FBX", l.Name)
		}
	}
}

// listMaterialLosses names what a material has and FBX's do not.
func (s *scene) listMaterialLosses(index int, m *neutral.Material) {
	if s.texture(index, neutral.MetallicRoughnessSlot) != nil || s.texture(index, neutral.OcclusionSlot) != nil {
		s.warn("FBX materials have no place for metallic-roughness or occlusion textures, so those are left out")
	}
	if m.Alpha == neutral.AlphaMask {
		s.warn("FBX materials have no alpha cutoff, so cut-out materials are written as transparent ones")
	}
	if m.DoubleSided {
		s.warn("FBX materials cannot say that they are double-sided; turn that on in the engine for those that are")
	}
	if slices.ContainsFunc(s.textureSlots(index), func(t textureSlot) bool { return t.Nearest }) {
		s.warn("FBX textures have no filter; choose point filtering in the engine for those that had it")
	}
	mirrored := func(t textureSlot) bool { return t.WrapS == neutral.WrapMirror || t.WrapT == neutral.WrapMirror }
	if slices.ContainsFunc(s.textureSlots(index), mirrored) {
		s.warn("FBX textures cannot repeat mirrored, so those that do repeat plainly")
	}
}
