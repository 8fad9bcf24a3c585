// Package graph turns an FBX file's records into objects, with their properties and connections.
package graph

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"sinew/assets/fbx/internal/syntax"
)

const (
	oldestVersion = 6000
	// firstNumberedVersion is the first whose objects have numbers. Earlier files connect them by name.
	firstNumberedVersion = 7000
	objectCost, linkCost = 400, 128
)

// Graph is a file's objects.
type Graph struct {
	*syntax.File
	Objects []*Object
	// Scene is the root, to which the top nodes are connected.
	Scene *Object
	// Settings has the axes, the unit and the frame rate.
	Settings *Object

	byID     map[objectID]*Object
	warnings []warning
}

// Object is a node, a mesh, a material, a curve or the like.
type Object struct {
	*syntax.Record
	Name string
	// Subclass tells kinds of one record apart, such as a Deformer that is a "Skin" from one that is a "Cluster".
	Subclass string
	// Sources has what is connected to the object, in the file's order, and Targets what it is connected to.
	Sources, Targets []Link

	file       *syntax.File
	template   *Object
	properties map[string]Property
}

// Link is the other end of a connection.
type Link struct {
	*Object
	// Property is the target's property that the connection feeds, or "" for the object itself.
	Property string
}

type objectID struct {
	number int64
	name   string
}

// Read links the objects of a parsed file.
func Read(file *syntax.File) (*Graph, error) {
	if file.Version < oldestVersion {
		return nil, fmt.Errorf("it is FBX version %d, and the oldest that can be read is 6; export it again as FBX 7",
			file.Version)
	}
	objects, connections := file.Root.Child("Objects"), file.Root.Child("Connections")
	if objects == nil || connections == nil {
		return nil, errors.New("it is truncated: it lacks its objects or their connections; copy or export it again")
	}
	g := &Graph{File: file, Scene: &Object{}, Settings: &Object{Record: file.Root.Child("GlobalSettings")}}
	if g.Settings.Record == nil {
		g.Settings.Record = objects.Child("GlobalSettings")
	}
	if !file.Spend(len(objects.Children), objectCost) || !file.Spend(len(connections.Children), linkCost) {
		return nil, file.Err()
	}
	g.readObjects(objects)
	for connection := range connections.All {
		g.connect(connection.Values())
	}
	return g, nil
}

// Legacy reports whether the file is of version 6, which keeps meshes in their nodes and curves in its takes.
func (g *Graph) Legacy() bool { return g.Version < firstNumberedVersion }

// Find returns the object that a value refers to, or nil.
func (g *Graph) Find(reference syntax.Value) *Object { return g.byID[idOf(reference)] }

func idOf(reference syntax.Value) objectID { return objectID{reference.Int(), reference.Text()} }

func (g *Graph) readObjects(list *syntax.Record) {
	templates := map[string]*Object{}
	for definition := range g.Root.Child("Definitions").Named("ObjectType") {
		templates[definition.Value(0).Text()] = &Object{Record: definition.Child("PropertyTemplate")}
	}
	g.byID = make(map[objectID]*Object, len(list.Children))
	objects := make([]Object, len(list.Children))
	for i := range objects {
		record := &list.Children[i]
		values := record.Values()
		id := values.Next()
		name := id
		if !id.IsText() {
			name = values.Next()
		}
		objects[i] = Object{
			Record: record, Name: g.ValidText(withoutClass(name.Bytes())), Subclass: values.Next().Text(),
			file: g.File, template: templates[record.Name()],
		}
		if len(id) > 0 && g.Find(id) == nil {
			g.byID[idOf(id)] = &objects[i]
			g.Objects = append(g.Objects, &objects[i])
		}
	}
	for _, root := range [...]objectID{{}, {name: "Model::Scene"}, {name: "Scene\x00\x01Model"}} {
		g.byID[root] = g.Scene
	}
}

// withoutClass takes the name from "name\x00\x01Class" in a binary file, or from "Class::name" in an ASCII one.
func withoutClass(full []byte) []byte {
	name, _, isBinary := bytes.Cut(full, []byte{0, 1})
	_, afterClass, isASCII := bytes.Cut(full, []byte("::"))
	if isASCII && !isBinary {
		return afterClass
	}
	return name
}

// ValidText returns a string as UTF-8. Bytes of some unknown code page become %XX, which keeps names apart.
func (g *Graph) ValidText(raw []byte) string {
	if utf8.Valid(raw) {
		return string(raw)
	}
	var text strings.Builder
	for _, c := range raw {
		if c < utf8.RuneSelf {
			text.WriteByte(c)
		} else {
			fmt.Fprintf(&text, "%%%02X", c)
		}
	}
	g.Warn("The name %.80q is not UTF-8, so its bytes are shown as numbers; rename it and export again.", text.String())
	return text.String()
}

// connect reads a connection. Its kind says, for the source and then the target, O for an object or P for a property.
func (g *Graph) connect(values syntax.Values) {
	kind, source := values.Next().Bytes(), g.Find(values.Next())
	if len(kind) != 2 || kind[0] != 'O' {
		return
	}
	target, property := g.Find(values.Next()), values.Next().Text()
	if source != nil && target != nil && source != g.Scene {
		target.Sources = append(target.Sources, Link{source, property})
		source.Targets = append(source.Targets, Link{target, property})
	}
}

// search pays for going through a list. Any number of objects can share one, so the budget must bound that time too.
func (o *Object) search(length int) bool { return o.file == nil || o.file.Spend(length, 4) }

// Child returns the object's first record with a name, or nil.
func (o *Object) Child(name string) *syntax.Record {
	if o.Record == nil || !o.search(len(o.Children)) {
		return nil
	}
	return o.Record.Child(name)
}

// Inputs lists the sources with a record name and, unless that is "", a subclass.
func (o *Object) Inputs(name, subclass string) (found []*Object) {
	if !o.search(len(o.Sources)) {
		return nil
	}
	for _, link := range o.Sources {
		if link.Is(name) && (subclass == "" || link.Subclass == subclass) {
			found = append(found, link.Object)
		}
	}
	return found
}

// Texture returns the texture that feeds a property, or nil.
func (o *Object) Texture(property string) *Object {
	if property == "" || !o.search(len(o.Sources)) {
		return nil
	}
	for _, link := range o.Sources {
		if link.Property == property && (link.Is("Texture") || link.Is("LayeredTexture")) {
			return link.Object
		}
	}
	return nil
}
