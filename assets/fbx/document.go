package fbx

import (
	"math"
	"slices"

	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// objectID is what connections call an object. The scene's root is 0.
type objectID int64

func (id objectID) value() record.Value { return record.Long(int64(id)) }

// nameEnd stands between an object's name and its class.
const nameEnd = "\x00\x01"

// document is a file's objects, and the connections between them.
type document struct {
	objects, connections *record.Record
	lastID               objectID
}

func newDocument() *document {
	return &document{
		objects:     &record.Record{Name: "Objects", Block: true},
		connections: &record.Record{Name: "Connections", Block: true},
		lastID:      1_000_000,
	}
}

func (d *document) newID() objectID {
	d.lastID++
	return d.lastID
}

// object adds an object of some kind, such as a Deformer of class SubDeformer and subclass Cluster.
func (d *document) object(kind, class, subclass, name string) (*record.Record, objectID) {
	id := d.newID()
	object := d.objects.Add(kind, id.value(), record.Text(name+nameEnd+class), record.Text(subclass))
	object.Block = true
	return object, id
}

func (d *document) connect(child, parent objectID) {
	d.connections.Add("C", record.Text("OO"), child.value(), parent.value())
}

// drive connects an object to one property of another.
func (d *document) drive(child, parent objectID, property string) {
	d.connections.Add("C", record.Text("OP"), child.value(), parent.value(), record.Text(property))
}

// finish returns the whole file's records.
func (d *document) finish(c *neutral.Convention, takes []motion, extras []neutral.Extra) *record.Record {
	root := &record.Record{}
	addHeader(root)
	addSettings(root, c, takes)
	current := ""
	if len(takes) > 0 {
		current = takes[0].name
	}
	documents := root.Add("Documents")
	documents.Add("Count", record.Int(1))
	only := documents.Add("Document", d.newID().value(), record.Text(""), record.Text("Scene"))
	settings := addProperties(only)
	settings.add("SourceObject", "object", "", "")
	settings.text("ActiveAnimStackName", current)
	settings.extras(extras)
	only.Add("RootNode", record.Long(0))
	root.Add("References")
	d.addDefinitions(root)
	root.Children = append(root.Children, d.objects, d.connections)
	list := root.Add("Takes")
	list.Add("Current", record.Text(current))
	for _, m := range takes {
		take := list.Add("Take", record.Text(m.name))
		take.Add("FileName", record.Text(fileName(m.name)+".tak"))
		take.Add("LocalTime", record.Long(m.ticks(m.start)), record.Long(m.ticks(m.end)))
		take.Add("ReferenceTime", record.Long(m.ticks(m.start)), record.Long(m.ticks(m.end)))
	}
	return root
}

func addHeader(root *record.Record) {
	creator := record.Text("Sinew")
	header := root.Add("FBXHeaderExtension")
	header.Add("FBXHeaderVersion", record.Int(1003))
	header.Add("FBXVersion", record.Int(record.Version))
	header.Add("EncryptionType", record.Int(0))
	stamp, parts := header.Add("CreationTimeStamp"), [...]int{1000, 1970, 1, 1, 10, 0, 0, 0}
	for i, name := range [...]string{"Version", "Year", "Month", "Day", "Hour", "Minute", "Second", "Millisecond"} {
		stamp.Add(name, record.Int(parts[i]))
	}
	header.Add("Creator", creator)
	root.Add("FileId", record.Raw([]byte(record.FileID)))
	root.Add("CreationTime", record.Text(record.CreationTime))
	root.Add("Creator", creator)
}

// timeModes has the numbers of the usual frame rates.
var timeModes = map[float64]int{120: 1, 100: 2, 60: 3, 50: 4, 48: 5, 30: 6, 25: 10, 24: 11, 96: 15, 72: 16}

const customTimeMode = 14

// addSettings declares the axes, the unit and the frame rate.
func addSettings(root *record.Record, c *neutral.Convention, takes []motion) {
	settings := root.Add("GlobalSettings")
	settings.Add("Version", record.Int(1000))
	p := addProperties(settings)
	for _, axis := range [...]struct {
		name      string
		direction anim.Vec3
	}{{"CoordAxis", c.Right}, {"UpAxis", c.Up}, {"FrontAxis", c.Front}, {"OriginalUpAxis", c.Up}} {
		parts := axis.direction.Array()
		index := slices.IndexFunc(parts[:], func(part float64) bool { return part != 0 })
		p.integer(axis.name, index)
		p.integer(axis.name+"Sign", int(parts[index]))
	}
	centimeters := c.MetersPerUnit * centimetersInMeter
	p.double("UnitScaleFactor", centimeters)
	p.double("OriginalUnitScaleFactor", centimeters)
	// A file has one rate, and importers that resample at it lose least at the highest.
	shown, rate := motion{rate: 30}, 30.0
	if len(takes) > 0 {
		shown, rate = takes[0], 0
	}
	for _, m := range takes {
		rate = max(rate, m.rate)
	}
	mode, usual := timeModes[rate]
	if !usual {
		mode = customTimeMode
	}
	p.choice("TimeMode", mode)
	p.time("TimeSpanStart", shown.ticks(shown.start))
	p.time("TimeSpanStop", shown.ticks(shown.end))
	p.double("CustomFrameRate", rate)
}

func (d *document) addDefinitions(root *record.Record) {
	kinds, counts := []string{"GlobalSettings"}, map[string]int{"GlobalSettings": 1}
	for _, object := range d.objects.Children {
		counts[object.Name]++
		if !slices.Contains(kinds, object.Name) {
			kinds = append(kinds, object.Name)
		}
	}
	definitions := root.Add("Definitions")
	definitions.Add("Version", record.Int(100))
	definitions.Add("Count", record.Int(1+len(d.objects.Children)))
	for _, kind := range kinds {
		definitions.Add("ObjectType", record.Text(kind)).Add("Count", record.Int(counts[kind]))
	}
}

// properties is an object's named settings.
type properties struct{ list *record.Record }

const (
	propertyList = "Properties70"
	// firstPropertyValue is where a property's values start, after its name, type, label and flags.
	firstPropertyValue = 4
	animatable         = "A"
)

func addProperties(object *record.Record) properties { return properties{object.Add(propertyList)} }

func (p properties) add(name, kind, label, flags string, values ...record.Value) {
	p.list.Add("P", append([]record.Value{record.Text(name), record.Text(kind), record.Text(label), record.Text(flags)},
		values...)...)
}

func (p properties) integer(name string, n int) { p.add(name, "int", "Integer", "", record.Int(n)) }
func (p properties) choice(name string, n int)  { p.add(name, "enum", "", "", record.Int(n)) }
func (p properties) on(name string)             { p.add(name, "bool", "", "", record.Int(1)) }
func (p properties) text(name, text string)     { p.add(name, "KString", "", "", record.Text(text)) }
func (p properties) time(name string, ticks int64) {
	p.add(name, "KTime", "Time", "", record.Long(ticks))
}
func (p properties) double(name string, x float64) {
	p.add(name, "double", "Number", "", record.Double(x))
}
func (p properties) number(name string, x float64) {
	p.add(name, "Number", "", animatable, record.Double(x))
}

func (p properties) vector(name, kind string, v anim.Vec3) {
	p.add(name, kind, "", animatable, record.Double(v.X), record.Double(v.Y), record.Double(v.Z))
}

// matrix returns a matrix as the file stores it, with its translation in the file's units.
func (s *scene) matrix(m anim.Affine) record.Value {
	t := m.T.Scale(s.unit)
	return record.Array([]float64{m.X.X, m.X.Y, m.X.Z, 0, m.Y.X, m.Y.Y, m.Y.Z, 0, m.Z.X, m.Z.Y, m.Z.Z, 0, t.X, t.Y,
		t.Z, 1})
}

const degreesInRadian = 180 / math.Pi
