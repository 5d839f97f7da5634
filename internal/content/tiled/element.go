package tiled

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxDepth    = 48
	maxElements = 1 << 21
)

// An element is a node of an XML or a JSON file. Both are brought to one shape, which
// is mostly that of TMX, so that one reader serves both.
type element struct {
	name     string
	line     int
	attrs    map[string]string
	children []*element
}

func (e *element) set(key, value string) {
	if e.attrs == nil {
		e.attrs = map[string]string{}
	}
	e.attrs[key] = value
}

func (e *element) all(name string) (found []*element) {
	for _, c := range e.children {
		if c.name == name {
			found = append(found, c)
		}
	}
	return found
}

// first returns an empty element if there is none.
func (e *element) first(name string) *element {
	if found := e.all(name); len(found) > 0 {
		return found[0]
	}
	return &element{line: e.line}
}

// Text returns a file as UTF-8 with no byte-order mark, whatever an editor saved it as.
func Text(data []byte) []byte {
	if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = text
	}
	if !utf8.Valid(data) {
		data, _ = charmap.Windows1252.NewDecoder().Bytes(data) // every byte is a character
	}
	return data
}

// parse goes by what a file holds and not by its name. On an error it returns the line.
func parse(data []byte) (root *element, line int, err error) {
	data = Text(data)
	switch start := bytes.TrimSpace(data); {
	case bytes.HasPrefix(start, []byte("<")):
		return parseXML(data)
	case bytes.HasPrefix(start, []byte("{")):
		p := jsonParser{Decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
		p.UseNumber()
		top := &element{}
		if err := p.value(top, "root", 0); err != nil {
			return nil, p.here(), err
		}
		return top.children[0], 0, nil
	}
	return nil, 0, errors.New("it holds neither XML nor JSON")
}

var errTooMuch = fmt.Errorf("it has more than %d parts, or they nest more than %d deep", maxElements, maxDepth)

func parseXML(data []byte) (*element, int, error) {
	d := xml.NewDecoder(bytes.NewReader(data))
	d.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) { return in, nil } // Text has seen to it
	open, texts := []*element{{}}, []*strings.Builder{{}}
	for count := 0; ; {
		line, _ := d.InputPos()
		token, err := d.Token()
		if err != nil {
			line, _ = d.InputPos()
			return nil, line, err
		}
		parent, text := open[len(open)-1], texts[len(texts)-1]
		switch t := token.(type) {
		case xml.StartElement:
			e := &element{name: t.Name.Local, line: line}
			for _, a := range t.Attr {
				e.set(a.Name.Local, a.Value)
			}
			if open, texts = append(open, e), append(texts, &strings.Builder{}); len(open) > maxDepth {
				return nil, line, errTooMuch
			}
		case xml.CharData:
			text.Write(t)
		case xml.EndElement:
			e := parent
			open, texts = open[:len(open)-1], texts[:len(texts)-1]
			if parent = open[len(open)-1]; len(open) == 1 {
				return e, 0, nil
			}
			if e.name == "tile" && (parent.name == "data" || parent.name == "chunk") {
				// Cells as elements become CSV, which takes far less room.
				texts[len(texts)-1].WriteString("0" + e.attrs["gid"] + ",")
			} else if count++; count > maxElements {
				return nil, line, errTooMuch
			} else {
				parent.adopt(e, text.String())
			}
		}
	}
}

// adopt adds an XML element, or what it holds where JSON has no such wrapper.
func (e *element) adopt(child *element, text string) {
	switch child.name {
	case "image":
		e.set("image", child.attrs["source"])
		e.set("transparentcolor", child.attrs["trans"])
		if _, inside := child.attrs["data"]; inside {
			e.set("embedded", "1")
		}
	case "data":
		e.set("encoding", child.attrs["encoding"])
		e.set("compression", child.attrs["compression"])
		e.set("data", text)
		fallthrough
	case "properties", "animation":
		e.children = append(e.children, child.children...)
	default:
		if child.name == "chunk" {
			child.set("data", text)
		} else if _, short := child.attrs["value"]; child.name == "property" && !short {
			child.set("value", text)
		}
		e.children = append(e.children, child)
	}
}

type jsonParser struct {
	*json.Decoder
	data []byte
	// line is that of the offset counted.
	line, counted, count int
}

func (p *jsonParser) here() int {
	offset := int(p.InputOffset())
	p.line, p.counted = p.line+bytes.Count(p.data[p.counted:offset], []byte("\n")), offset
	return p.line
}

// singular names the members of JSON's lists as TMX does.
var singular = map[string]string{
	"tilesets": "tileset", "tiles": "tile", "properties": "property", "animation": "frame", "objects": "object",
	"chunks": "chunk", "maps": "map", "patterns": "pattern", "polygon": "vertex", "polyline": "vertex",
}

// value reads what a key holds into an element.
func (p *jsonParser) value(into *element, key string, depth int) error {
	if p.count++; depth > maxDepth || p.count > 8*maxElements {
		return errTooMuch
	}
	if key == "data" {
		var raw json.RawMessage
		var text string
		err := p.Decode(&raw)
		if bytes.HasPrefix(raw, []byte(`"`)) && err == nil {
			err = json.Unmarshal(raw, &text)
		} else {
			text = strings.Trim(string(raw), "[]")
		}
		into.set(key, text)
		return err
	}
	token, err := p.Token()
	switch {
	case errors.Is(err, io.EOF):
		return io.ErrUnexpectedEOF
	case err != nil:
		return err
	case token == json.Delim('['):
		return p.list(into, key, depth)
	case token == json.Delim('{'):
		e := &element{name: key, line: p.here()}
		for p.More() && err == nil {
			if token, err = p.Token(); err == nil {
				err = p.value(e, fmt.Sprint(token), depth+1)
			}
		}
		if key == "layers" {
			e.name = strings.TrimPrefix(e.attrs["type"], "tile")
			delete(e.attrs, "type")
		}
		into.children = append(into.children, e)
		return p.end(err)
	case token != nil:
		into.set(key, fmt.Sprint(token))
	}
	return nil
}

func (p *jsonParser) list(into *element, key string, depth int) (err error) {
	if key == "polygon" || key == "polyline" {
		shape := &element{name: key, line: p.here()}
		into.children, into = append(into.children, shape), shape
	}
	if one := singular[key]; one != "" {
		key = one
	}
	for p.More() && err == nil {
		err = p.value(into, key, depth+1)
	}
	return p.end(err)
}

// end reads a closing bracket, unless there was an error before it.
func (p *jsonParser) end(err error) error {
	if err == nil {
		_, err = p.Token()
	}
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
