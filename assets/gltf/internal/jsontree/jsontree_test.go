package jsontree

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

func parse(t *testing.T, text string) Value {
	t.Helper()
	v, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestSpellingAndOrderSurvive(t *testing.T) {
	const text = `{"z":1.50,"a":[1E3,-0,null,true,{}],"\u00e9":"\u00e9\/","z":[]}`
	if got := parse(t, strings.ReplaceAll(text, ",", " ,\r\n\t")).String(); got != text {
		t.Errorf("got %s", got)
	}
}

func TestReading(t *testing.T) {
	v := parse(t, `{"n":1,"n":2e1,"\u0073":"a\tb","half":0.5}`)
	got := []any{
		v.Get("n").IntOr(0), v.Get("s").Text(), v.Get("half").IntOr(-1), v.Get("gone").At(3).Get("x").FloatOr(7),
	}
	if want := []any{20, "a\tb", -1, 7.0}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStringsEndWhereverTheyFall(t *testing.T) {
	for length := range 20 {
		start := strings.Repeat("é!#]", length)[:length/5*5] + strings.Repeat("a", length%5)
		for escape, want := range map[string]string{"": "", `\/`: "/", `\\/`: `\/`, `\"`: `"`, `\u0041`: "A"} {
			if got := parse(t, `["`+start+escape+`","more text"]`).At(0).Text(); got != start+want {
				t.Errorf("got %q, want %q", got, start+want)
			}
		}
		if _, err := Parse(`"` + start + "\tand more text\""); err == nil {
			t.Errorf("a tab after %q is accepted", start)
		}
	}
}

func TestEditsLeaveTheOriginal(t *testing.T) {
	const text = `{"list":[{"n":1},{"n":2},{}],"keep":1.0}`
	v := parse(t, text)
	edited := v.Rewrite("list/*/n", func(n Value) Value { return Int(7).If(n.IntOr(0) == 1) }).WithInt("keep", 1).
		With("new", String(`"`))
	if got := edited.String(); got != `{"list":[{"n":7},{},{}],"keep":1.0,"new":"\""}` || v.String() != text {
		t.Errorf("got %s from %s", got, v)
	}
	place, _ := v.Find("list/*/n", func(n Value) bool { return n.IntOr(0) == 2 })
	if place != "list[1].n" {
		t.Errorf("found %q", place)
	}
}

func TestLimits(t *testing.T) {
	for _, text := range []string{strings.Repeat("[", maxDepth+1), "[" + strings.Repeat("0,", maxValues) + "0]"} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("got %v", err)
		}
	}
}

// FuzzParse holds the parser to the standard library's idea of JSON.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-2.5e+3,"\u00e9\n"],"\u0062":{}}`, `[1,]`, `{,}`, `01`, `1.`, `"\x"`,
		`[1 2]`, `{"a"}`, `nul`, "\"\n\"", ``} {
		f.Add(seed)
	}
	meaning := func(text []byte) (value any) {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		_ = decoder.Decode(&value) // a failure gives nil, which differs
		return value
	}
	f.Fuzz(func(t *testing.T, text string) {
		v, err := Parse(text)
		if err != nil && strings.Contains(err.Error(), "limit") || !utf8.ValidString(text) {
			return
		}
		if json.Valid([]byte(text)) != (err == nil) {
			t.Fatalf("%q gave the error %v", text, err)
		}
		if err == nil && !reflect.DeepEqual(meaning(v.Append(nil)), meaning([]byte(text))) {
			t.Fatalf("%q came back as %q", text, v)
		}
	})
}
