// Package literal reads a Python file that assigns one literal to a name. Nothing is executed.
package literal

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

// The limits on a file.
const (
	MaxBytes   = 4 << 20
	maxNesting = 32
	maxTokens  = 500_000
	maxItems   = 100_000
	maxText    = 64 << 10
)

// Kind is a value's type.
type Kind uint8

// The kinds. A tuple is a list.
const (
	None Kind = iota
	Bool
	Number
	Text
	List
	Dict
)

func (k Kind) String() string {
	return [...]string{"None", "True or False", "a number", "text", "a list", "a dict"}[k]
}

// Position is a place in the file, counted from 1.
type Position struct{ Line, Column int }

// Value is a literal. The zero value is None.
type Value struct {
	Position
	Kind   Kind
	Number float64 // finite; 1 for True
	Text   string
	// Items holds a list's elements, or a dict's values in the order of its Keys.
	Items, Keys []Value
}

// Error is a fault at a place in the file.
type Error struct {
	Position
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

const noCode = "a spec is never run, so it can hold only dicts, lists, text, numbers, True, False and None"

// Parse returns the literal that is assigned to one of some names. Errors are [*Error].
func Parse(data []byte, names ...string) (Value, error) {
	source, err := normalize(data)
	if err != nil {
		return Value{}, err
	}
	file, err := (&syntax.FileOptions{}).Parse("", source, 0)
	if err != nil {
		return Value{}, syntaxError(err)
	}
	var found *syntax.AssignStmt
	for _, statement := range file.Stmts {
		if isDocstring(statement) {
			continue
		}
		assignment, err := assignmentTo(statement, names)
		if err != nil {
			return Value{}, err
		}
		if found != nil {
			return Value{}, errorAt(statement, "a second assignment; keep one animation in each file")
		}
		found = assignment
	}
	if found == nil {
		return Value{}, &Error{Position{1, 1}, fmt.Sprintf("there is nothing in it; write %s = {...}", names[0])}
	}
	return convert(found.RHS)
}

func syntaxError(err error) error {
	fault, ok := errors.AsType[syntax.Error](err)
	if !ok {
		return &Error{Position{1, 1}, err.Error()}
	}
	advice := noCode
	for _, closer := range []string{"'}'", "']'", "')'", "','"} {
		if strings.HasSuffix(fault.Msg, "want "+closer) {
			advice = "look for a missing comma or bracket just before this"
		}
	}
	if strings.HasSuffix(fault.Msg, "in string") {
		advice = "close its quotes"
	}
	return &Error{position(fault.Pos), fault.Msg + "; " + advice}
}

func isDocstring(statement syntax.Stmt) bool {
	expression, ok := statement.(*syntax.ExprStmt)
	if !ok {
		return false
	}
	text, ok := expression.X.(*syntax.Literal)
	return ok && text.Token == syntax.STRING
}

func assignmentTo(statement syntax.Stmt, names []string) (*syntax.AssignStmt, error) {
	switch s := statement.(type) {
	case *syntax.AssignStmt:
		if name, ok := s.LHS.(*syntax.Ident); ok && s.Op == syntax.EQ {
			if !slices.Contains(names, name.Name) {
				return nil, errorAt(s, "it assigns to %.60s; an animation spec assigns one literal, to %s", name.Name,
					names[0])
			}
			return s, nil
		}
	case *syntax.ExprStmt:
		if _, ok := s.X.(*syntax.DictExpr); ok {
			return nil, errorAt(s, "the dict has no name; put %s = before it", names[0])
		}
	}
	return nil, errorAt(statement, "this is code; %s", noCode)
}

func position(p syntax.Position) Position { return Position{max(1, int(p.Line)), max(1, int(p.Col))} }

func errorAt(node syntax.Node, format string, args ...any) error {
	return &Error{position(syntax.Start(node)), fmt.Sprintf(format, args...)}
}

func convert(expression syntax.Expr) (Value, error) {
	switch e := expression.(type) {
	case *syntax.Literal:
		return scalar(e)
	case *syntax.Ident:
		return constant(e)
	case *syntax.ParenExpr:
		return convert(e.X)
	case *syntax.ListExpr:
		return list(e.Lbrack, e.List)
	case *syntax.TupleExpr:
		return list(syntax.Start(e), e.List)
	case *syntax.DictExpr:
		return dict(e)
	case *syntax.UnaryExpr:
		return signed(e)
	case *syntax.BinaryExpr:
		return joined(e)
	}
	return Value{}, errorAt(expression, "this is code; %s", noCode)
}

func scalar(e *syntax.Literal) (Value, error) {
	v := Value{Position: position(e.TokenPos), Kind: Number}
	switch value := e.Value.(type) {
	case string:
		v.Kind, v.Text = Text, value
		if len(value) > maxText {
			return v, errorAt(e, "this text is longer than %d bytes; shorten it", maxText)
		}
	case int64:
		v.Number = float64(value)
	case *big.Int:
		v.Number, _ = value.Float64()
	case float64:
		v.Number = value
	}
	if math.IsInf(v.Number, 0) {
		return v, errorAt(e, "this number is too large")
	}
	return v, nil
}

func constant(e *syntax.Ident) (Value, error) {
	v := Value{Position: position(e.NamePos)}
	meant := map[string]string{"true": "True", "false": "False", "none": "None",
		"null": "None"}[strings.ToLower(e.Name)]
	switch {
	case meant == "":
		return v, errorAt(e, "%.60s is a name; put it in quotes if it is text, or write out its value: %s",
			e.Name, noCode)
	case meant != e.Name:
		return v, errorAt(e, "%s is not Python; did you mean %s?", e.Name, meant)
	case meant == "True":
		v.Kind, v.Number = Bool, 1
	case meant == "False":
		v.Kind = Bool
	}
	return v, nil
}

func signed(e *syntax.UnaryExpr) (Value, error) {
	if e.Op != syntax.MINUS && e.Op != syntax.PLUS {
		return Value{}, errorAt(e, "this is code; %s", noCode)
	}
	v, err := convert(e.X)
	if err == nil && v.Kind != Number {
		err = errorAt(e, "only a number can have a sign")
	}
	v.Position = position(e.OpPos)
	if e.Op == syntax.MINUS {
		v.Number = -v.Number
	}
	return v, err
}

// joined reads strings that stand side by side, which normalise has marked.
func joined(e *syntax.BinaryExpr) (Value, error) {
	sum := &Error{position(e.OpPos), "this is a calculation; write its result: " + noCode}
	var parts []string
	var first Value
	for rest := syntax.Expr(e); rest != nil; {
		part := rest
		rest = nil
		if pair, ok := part.(*syntax.BinaryExpr); ok && pair.Op == syntax.CIRCUMFLEX {
			part, rest = pair.Y, pair.X
		}
		text, ok := part.(*syntax.Literal)
		if !ok || text.Token != syntax.STRING {
			return Value{}, sum
		}
		var err error
		if first, err = scalar(text); err != nil {
			return first, err
		}
		parts = append(parts, first.Text)
	}
	slices.Reverse(parts)
	first.Text = strings.Join(parts, "")
	return first, nil
}

func list(at syntax.Position, elements []syntax.Expr) (Value, error) {
	v := Value{Position: position(at), Kind: List}
	if len(elements) > maxItems {
		return v, &Error{v.Position, fmt.Sprintf("this list has more than %d items; shorten it", maxItems)}
	}
	for _, element := range elements {
		item, err := convert(element)
		if err != nil {
			return v, err
		}
		v.Items = append(v.Items, item)
	}
	return v, nil
}

// dict keeps a repeated key's first place and its last value, as Python does.
func dict(e *syntax.DictExpr) (Value, error) {
	v := Value{Position: position(e.Lbrace), Kind: Dict}
	if len(e.List) > maxItems {
		return v, errorAt(e, "this dict has more than %d keys; shorten it", maxItems)
	}
	places := map[string]int{}
	for _, element := range e.List {
		entry := element.(*syntax.DictEntry)
		key, err := convert(entry.Key)
		if err != nil {
			return v, err
		}
		if key.Kind != Text {
			return v, errorAt(entry, "this key is %s; put it in quotes", key.Kind)
		}
		item, err := convert(entry.Value)
		if err != nil {
			return v, err
		}
		if place, repeated := places[key.Text]; repeated {
			v.Items[place] = item
			continue
		}
		places[key.Text] = len(v.Keys)
		v.Keys, v.Items = append(v.Keys, key), append(v.Items, item)
	}
	return v, nil
}
