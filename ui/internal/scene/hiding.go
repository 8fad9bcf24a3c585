package scene

// IsHidden reports whether a node's bone and mesh are left out of the picture. Control bones are, until the user
// asks for them or selects one.
func (s *Stage) IsHidden(node int) bool {
	if hidden, chosen := s.hidden[s.Doc.Skeleton().Label(node)]; chosen {
		return hidden
	}
	return !s.ShowControlBones && !s.Doc.Selection.Has(node) && s.isControlBone(node)
}

func (s *Stage) isControlBone(node int) bool {
	n := &s.Doc.Skeleton().Nodes[node]
	switch {
	case n.Mesh || s.Doc.IsControl(node):
		return false
	case s.Doc.Preview.Run().Program().ActsAsControl(node): // a Blender rig has hundreds, most of them constrained
		return n.Skin.Weight == 0
	default:
		return !s.Doc.Preview.IsRigged(node) && s.Doc.RecognizedBody().IsControl(node)
	}
}

// SetHidden hides a node, or shows it. That changes no export.
func (s *Stage) SetHidden(node int, hidden bool) { s.hidden[s.Doc.Skeleton().Label(node)] = hidden }

// ShowAll undoes all hiding by hand.
func (s *Stage) ShowAll() { clear(s.hidden) }

// keepSkinned brings the model on the GPU up to the bones that are on show.
func (s *Stage) keepSkinned() error {
	if s.Model == nil {
		return nil
	}
	if model := s.Doc.Preview.Model(); s.Model.Skeleton() != model.Skeleton {
		if err := s.Model.Reskin(model); err != nil {
			return err
		}
	}
	s.Model.Hide(s.IsHidden)
	return nil
}
