package sandbox

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// A Chunk is a compiled file. It never changes, so many states can share it.
type Chunk struct {
	Name string
	Facts
	proto *lua.FunctionProto
}

// Facts are what can be told of a file without running it.
type Facts struct {
	// Reads are its uses of globals.
	Reads []Read
	Calls []Call
	// Globals holds the globals that it sets, and Methods the names that it plainly defines methods by.
	Globals, Methods map[string]bool
	// Words holds its string constants and the names of the fields that it sets.
	Words map[string]bool

	bodies map[string]*Body
}

// A Read is the use of a global, or of a field under one, such as string.format.
type Read struct {
	Line int
	Path []string
	// Locals are the nearest of those in scope, one of which may have been meant.
	Locals []string
}

// A Call is one of a global's Path, or of some value's Method.
type Call struct {
	Line   int
	Path   []string
	Method string
	// Of is the path of the global whose method it is, if any.
	Of []string
	// Literals holds the arguments that are string constants, by position from 0.
	Literals map[int]string
	// InFunction is false at the file's top level.
	InFunction bool
}

// A Body is what one function does, with those inside it.
type Body struct {
	// Writes are its changes to globals and to locals from outside it, or to their fields.
	Writes []Write
	// Calls are those of methods of its first parameter.
	Calls []Call
}

// A Write is a change to a variable or to the table that it holds.
type Write struct {
	Line          int
	Name          string
	Global, Field bool
}

// Body returns what a function from this file does.
func (c *Chunk) Body(f *lua.LFunction) Body {
	for _, local := range f.Proto.DbgLocals {
		if b := c.bodies[local.Name]; b != nil {
			return *b
		}
	}
	return Body{}
}

// Compile compiles a file, with guards put into its code. Its time grows with the text's length alone.
func Compile(name, text string) (c *Chunk, failure *Error) {
	if strings.HasPrefix(text, "#!") {
		text = "--" + text
	}
	code, err := parse.Parse(strings.NewReader(text), name)
	if err != nil {
		return nil, syntaxError(name, text, err)
	}
	defer func() {
		if v := recover(); v != nil {
			if failure, _ = v.(*Error); failure == nil {
				failure = &Error{Text: fmt.Sprintf("this cannot be compiled: %v", v)}
			}
			c, failure.File = nil, name
		}
	}()
	c = &Chunk{Name: name, Facts: Facts{Globals: map[string]bool{}, Methods: map[string]bool{}, Words: map[string]bool{}, bodies: map[string]*Body{}}}
	r := rewriter{facts: &c.Facts, scopes: map[string][]variable{}}
	if c.proto, err = lua.Compile(r.block(code), name); err != nil {
		return nil, syntaxError(name, text, err)
	}
	return c, nil
}

func syntaxError(name, text string, err error) *Error {
	if e, ok := errors.AsType[*lua.CompileError](err); ok {
		return &Error{File: name, Line: e.Line, Text: e.Message}
	}
	e, ok := errors.AsType[*parse.Error](err)
	if !ok {
		return &Error{File: name, Text: err.Error()}
	}
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	message := strings.ToLower(strings.TrimSpace(e.Message))
	if e.Pos.Line == parse.EOF {
		if message == "syntax error" {
			message = "the file ends too soon; an \"end\" or a closing bracket is missing"
		}
		return &Error{File: name, Line: len(lines), Text: message}
	}
	if strings.HasPrefix(message, "unterminated string") {
		// The scanner has passed the line's end by then.
		return &Error{File: name, Line: max(e.Pos.Line-1, 1), Text: "this string does not end; close it on the same line, or use [[ ]]"}
	}
	fix := "look here and just before for a missing comma, bracket, \"then\" or \"end\""
	message = fmt.Sprintf("%s near %q", message, e.Token[:min(len(e.Token), 40)])
	// The scanner reads bytes, so its token is only the start of such a character.
	if e.Token != "" && (e.Token[0] < ' ' || e.Token[0] > '~') && strings.HasPrefix(message, "invalid token") && e.Pos.Line >= 1 && e.Pos.Line <= len(lines) {
		line := lines[e.Pos.Line-1]
		r, _ := utf8.DecodeRuneInString(line[min(max(e.Pos.Column-1, 0), len(line)):])
		message, fix = fmt.Sprintf("%q cannot stand outside a string or a comment", r), "names may have only a to z, digits and _"
	}
	for _, habit := range habits {
		if e.Pos.Line >= 1 && e.Pos.Line <= len(lines) && strings.Contains(lines[e.Pos.Line-1], habit[0]) {
			return &Error{File: name, Line: e.Pos.Line, Text: message + "; " + habit[1]}
		}
	}
	return &Error{File: name, Line: e.Pos.Line, Text: message + "; " + fix}
}

// habits are what other languages and word processors leave in Lua.
var habits = [][2]string{
	{"!=", "write ~= for \"is not\""},
	{"&&", "write \"and\" for &&"},
	{"||", "write \"or\" for ||"},
	{"+=", "write x = x + 1 for +="},
	{"-=", "write x = x - 1 for -="},
	{"//", "a comment starts with --, and math.floor(a / b) divides whole numbers"},
	{"“", "use straight quotes"},
	{"\u00a0", "replace the no-break space with a plain one"},
}
