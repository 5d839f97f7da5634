package tomltree

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Clean returns a file's text as UTF-8, with no byte order mark and with LF line ends.
func Clean(data []byte) ([]byte, *Fault) {
	data, err := encodingOf(data).NewDecoder().Bytes(data)
	if err != nil {
		return nil, &Fault{1, "this file is broken UTF-16; save it as UTF-8"}
	}
	data = bytes.TrimLeft(data, "\uFEFF")
	// DOS tools end a file with Ctrl-Z.
	data = bytes.TrimSuffix(data, []byte{0x1a})
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	line := 0
	for text := range bytes.Lines(data) {
		line++
		if !utf8.Valid(text) {
			return nil, &Fault{line, "this line is not UTF-8; save the file with the encoding UTF-8"}
		}
	}
	return data, nil
}

// encodingOf returns what turns a file into UTF-8 and back. A byte order mark passes through it.
func encodingOf(data []byte) encoding.Encoding {
	if order, ok := utf16Order(data); ok {
		return unicode.UTF16(order, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

// utf16Order recognises UTF-16 by its mark, or by the zero half of a first ASCII character.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	if len(data) < 2 {
		return unicode.LittleEndian, false
	}
	if data[0] == 0xfe && data[1] == 0xff || data[0] == 0 && data[1] != 0 {
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, data[0] == 0xff && data[1] == 0xfe || data[0] != 0 && data[1] == 0
}
