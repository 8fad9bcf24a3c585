package bvh

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"sinew/assets/modelfile"
	"sinew/solver/anim"
	"sinew/solver/textfile"
)

const (
	// largest is beyond any length or angle in any unit, and keeps their sums and squares finite.
	largest = 1e12
	// jointCost is the bytes of a joint and its node, and valueCost those of a number and its share of a key.
	jointCost, valueCost = 1024, 20
)

type parser struct {
	capture
	text   []byte
	at     int
	budget modelfile.Budget
}

func isBlank(c byte) bool { return c <= ' ' }

func isPunctuation(c byte) bool { return c == '{' || c == '}' || c == ':' }

// word returns the next word, brace or colon. It is empty at the end.
func (p *parser) word() []byte {
	for p.at < len(p.text) && isBlank(p.text[p.at]) {
		p.at++
	}
	start := p.at
	for p.at < len(p.text) && !isBlank(p.text[p.at]) && !isPunctuation(p.text[p.at]) {
		p.at++
	}
	if p.at == start && p.at < len(p.text) {
		p.at++
	}
	return p.text[start:p.at]
}

func (p *parser) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", textfile.Line(p.text, p.at), fmt.Sprintf(format, args...))
}

func (p *parser) unexpected(word []byte, wanted string) error {
	if len(word) == 0 {
		return p.errorf("the file is truncated, and ends before %s; copy or export it again", wanted)
	}
	return p.errorf("%s should come here, not %.40q; correct it, or export the file again", wanted, word)
}

func (p *parser) expect(keywords ...string) error {
	for _, keyword := range keywords {
		word := p.word()
		if !bytes.EqualFold(word, []byte(keyword)) {
			return p.unexpected(word, strconv.Quote(keyword))
		}
	}
	return nil
}

func (p *parser) number(word []byte) (float64, error) {
	x, err := strconv.ParseFloat(string(word), 64)
	switch {
	case err == nil && math.Abs(x) <= largest:
		return x, nil
	case bytes.ContainsRune(word, ','):
		return 0, p.errorf("%.40q has a comma; export the file with decimal points, and spaces between numbers", word)
	}
	return 0, p.unexpected(word, "a finite number")
}

func (p *parser) count() (int, error) {
	word := p.word()
	n, err := strconv.Atoi(string(word))
	if err != nil || n < 0 {
		return 0, p.unexpected(word, "a count")
	}
	return n, nil
}

// hierarchy reads up to MOTION. It does not recurse, so any depth is safe.
func (p *parser) hierarchy() (err error) {
	if p.expect("HIERARCHY") != nil {
		return errors.New(`it is not a BVH file: it does not start with "HIERARCHY"`)
	}
	for open := -1; err == nil; {
		word := p.word()
		switch keyword := strings.ToUpper(string(word)); {
		case open < 0 && keyword == "MOTION" && len(p.joints) > 0:
			return nil
		case open < 0 && keyword != "ROOT" && len(p.joints) > 0:
			err = p.unexpected(word, `"MOTION"`)
		case open < 0 && keyword != "ROOT":
			err = p.unexpected(word, `"ROOT"`)
		case keyword == "ROOT" || keyword == "JOINT" || keyword == "END":
			err = p.openJoint(open, keyword == "END")
			open = len(p.joints) - 1
		case keyword == "}":
			open = p.joints[open].parent
		case keyword == "OFFSET":
			err = p.offset(&p.joints[open])
		case keyword == "CHANNELS" && p.joints[open].channels == nil:
			err = p.channels(&p.joints[open])
		default:
			err = p.unexpected(word, "an OFFSET, CHANNELS, JOINT, End Site or closing brace")
		}
	}
	return err
}

// openJoint reads a name and a brace. The name is the rest of the line, since it can have spaces and colons.
func (p *parser) openJoint(parent int, endSite bool) error {
	rest := p.text[p.at:]
	length := bytes.IndexAny(rest, "{\r\n")
	if length < 0 {
		length = len(rest)
	}
	p.at += length
	name := cmp.Or(string(bytes.TrimSpace(rest[:length])), "Joint"+strconv.Itoa(len(p.joints)))
	if endSite {
		name = p.joints[parent].name + "_end"
	}
	p.joints = append(p.joints, joint{name: name, parent: parent, endSite: endSite})
	if err := p.budget.Spend(1, jointCost+len(name)); err != nil {
		return err
	}
	return p.expect("{")
}

func (p *parser) offset(j *joint) (err error) {
	for _, coordinate := range [...]*float64{&j.offset.X, &j.offset.Y, &j.offset.Z} {
		*coordinate, err = p.number(p.word())
		if err != nil {
			return err
		}
	}
	return nil
}

var channelPaths = map[string]anim.Path{"position": anim.Translation, "rotation": anim.Rotation, "scale": anim.Scale}

func (p *parser) channels(j *joint) error {
	count, err := p.count()
	if err != nil {
		return err
	}
	j.column = p.width
	for range count {
		word := p.word()
		name := strings.ToLower(string(word))
		path, known := channelPaths[name[min(1, len(name)):]]
		if !known || name[0] < 'x' || name[0] > 'z' {
			return p.unexpected(word, `a channel such as "Xrotation"`)
		}
		j.channels = append(j.channels, channel{path, int(name[0] - 'x')})
		p.width++
	}
	return p.budget.Spend(count, 4*valueCost)
}

func (p *parser) motion() error {
	if err := p.expect("Frames", ":"); err != nil {
		return err
	}
	stated, err := p.count()
	if err != nil {
		return err
	}
	if err := p.frameTime(stated); err != nil {
		return err
	}
	firstRow, count := p.at, countWords(p.text[p.at:])
	if err := p.budget.Spend(count, valueCost); err != nil {
		return err
	}
	p.values = make([]float32, 0, count)
	for word := p.word(); len(word) > 0; word = p.word() {
		x, err := p.number(word)
		if err != nil {
			return err
		}
		p.values = append(p.values, float32(x))
	}
	p.frames = len(p.values) / max(p.width, 1)
	if p.frames*p.width != len(p.values) {
		return p.unevenRow(firstRow)
	}
	switch excess := p.frames - stated; {
	case excess == 0 || p.width == 0:
	case excess == 1 || excess == -1: // exporters count from 0, or count the rest pose
		p.warn("The file says that it has %d frames and has %d, which are all used.", stated, p.frames)
	default:
		return fmt.Errorf("it says that it has %d frames and has %d, so it is truncated or was edited; "+
			"copy it again, or correct its Frames line", stated, p.frames)
	}
	return nil
}

func countWords(text []byte) (count int) {
	for i, c := range text {
		if !isBlank(c) && (i == 0 || isBlank(text[i-1])) {
			count++
		}
	}
	return count
}

// frameTime takes a time such as 0.0333 to mean a whole rate, if that is what it would be printed as.
func (p *parser) frameTime(frames int) error {
	const shortest, longest, coarsest = 1e-5, 3600, 0.005
	if err := p.expect("Frame", "Time", ":"); err != nil {
		return err
	}
	word := p.word()
	seconds, err := p.number(word)
	switch {
	case err != nil:
		return err
	case seconds == 0 && frames <= 1:
		seconds = 1.0 / 30
	case seconds < shortest || seconds > longest:
		return p.unexpected(word, "the seconds between frames, such as 0.033333,")
	}
	_, decimals, _ := bytes.Cut(bytes.TrimRight(word, "0"), []byte("."))
	const float32Error = 1e-6
	rounding := max(min(math.Pow10(-len(decimals)), coarsest*seconds), float32Error*seconds)
	p.secondsInFrame = seconds
	whole := 1 / math.Round(1/seconds)
	if math.Abs(whole-seconds) < rounding {
		p.secondsInFrame = whole
	}
	return nil
}

// unevenRow finds the first line that does not have a number for each channel.
func (p *parser) unevenRow(firstRow int) error {
	count := 0
	for p.at = firstRow; ; count++ {
		before := p.at
		ends := len(p.word()) == 0
		if !ends && !bytes.ContainsAny(p.text[before:p.at], "\r\n") {
			continue
		}
		if ends || count > 0 && count != p.width {
			p.at = before
			return p.errorf("a frame has %d numbers for %d channels, so the file is truncated or damaged; "+
				"copy or export it again", count, p.width)
		}
		count = 0
	}
}
