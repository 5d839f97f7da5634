package wire

import (
	"fmt"
	"unicode/utf8"
)

// The most text in a Press and in a Part, as the schema has them.
const pressBytes, partBytes = 1024, 4000

// Split returns the messages that carry a command: itself, after any parts that its text needs.
func Split(c Command) (all []Message) {
	p, ok := c.(Press)
	if !ok {
		return []Message{c}
	}
	for offset := 0; len(p.Text) > pressBytes; {
		n := min(len(p.Text), partBytes)
		for n < len(p.Text) && n > partBytes-utf8.UTFMax && !utf8.RuneStart(p.Text[n]) {
			n--
		}
		all = append(all, Part{Press: p.Seq, Offset: uint32(offset), Text: p.Text[:n]})
		offset, p.Text = offset+n, p.Text[n:]
	}
	return append(all, p)
}

// A Joiner undoes [Split].
type Joiner struct {
	press uint32
	text  []byte
}

// Add takes a part.
func (j *Joiner) Add(p Part) error {
	if p.Offset == 0 {
		*j = Joiner{press: p.Press}
	}
	switch {
	case p.Press != j.press || int(p.Offset) != len(j.text):
		return fmt.Errorf("a Part at offset %d does not follow the last", p.Offset)
	case len(j.text)+len(p.Text) > MaxText:
		return fmt.Errorf("a text is longer than %d bytes", MaxText)
	}
	j.text = append(j.text, p.Text...)
	return nil
}

// Join returns a command with the parts that came for it, and forgets all parts.
func (j *Joiner) Join(c Command) Command {
	if p, ok := c.(Press); ok && j.text != nil && p.Seq == j.press {
		p.Text = string(j.text) + p.Text
		c = p
	}
	*j = Joiner{}
	return c
}
