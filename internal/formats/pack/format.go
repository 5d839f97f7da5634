// Package pack keeps a game folder in one file, and opens that file as a folder again.
//
// A pack is versioned and checksummed, and the same folder gives the same bytes.
// Every file comes back exactly, except that a PNG image may come back as another
// PNG with the same pixels. docs/packs.md has the layout.
package pack

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

const (
	// Magic opens every pack.
	Magic = "HOLMPACK"
	// Extension ends a pack's name, by custom.
	Extension = ".holm"
	// Version is the format that this program writes, and the newest that it reads.
	Version = 1
	// MaxSize bounds a pack, and also its files when unpacked, in bytes.
	MaxSize = 1 << 30

	maxFiles    = 1 << 16
	maxFileSize = 64 << 20
	maxPath     = 1024
	// maxPixels bounds the JPEG XL images together, and so the time that opening takes.
	maxPixels = 256 << 20

	versionOffset = len(Magic)
	headerSize    = versionOffset + 8
	// entrySize leaves out the path and the data.
	entrySize = 11
)

// A Method is how a file is stored.
type Method uint8

// The methods. Their values are part of the format.
const (
	Raw Method = iota
	Deflate
	JPEGXL
)

func (m Method) String() string { return [...]string{"raw", "deflate", "jpegxl"}[m] }

// An Entry is one file of a pack.
type Entry struct {
	Path   string
	Method Method
	// Size is that of the file that was packed.
	Size int
	// Data is as stored.
	Data []byte

	offset int
}

// Encode returns the pack of entries, which are sorted by path.
func Encode(entries []Entry) []byte {
	b := binary.BigEndian.AppendUint32([]byte(Magic), Version)
	b = binary.BigEndian.AppendUint32(b, uint32(len(entries)))
	for _, e := range entries {
		b = binary.BigEndian.AppendUint16(b, uint16(len(e.Path)))
		b = append(b, byte(e.Method))
		b = binary.BigEndian.AppendUint32(b, uint32(e.Size))
		b = binary.BigEndian.AppendUint32(b, uint32(len(e.Data)))
		b = append(append(b, e.Path...), e.Data...)
	}
	sum := sha256.Sum256(b)
	return append(b, sum[:]...)
}

func errorAt(offset int, format string, args ...any) error {
	return fmt.Errorf("offset %d: %w", offset, fmt.Errorf(format, args...))
}

// Decode checks a pack and lists its entries, whose data are parts of it.
func Decode(data []byte) ([]Entry, error) {
	body, err := checked(data)
	if err != nil {
		return nil, err
	}
	count := int64(binary.BigEndian.Uint32(body[versionOffset+4:]))
	if count > maxFiles || count*entrySize > int64(len(body)) {
		return nil, errorAt(versionOffset+4, "the count of files is %d, which is more than this pack can hold", count)
	}
	entries := make([]Entry, count)
	at, total, previous := headerSize, 0, ""
	for i := range entries {
		e, err := entryAt(body, at)
		if err != nil {
			return nil, err
		}
		if e.Path <= previous {
			return nil, errorAt(at, "%q is repeated or out of order", e.Path)
		}
		if total += e.Size; total > MaxSize {
			return nil, errorAt(at, "the files take more than the limit of %d MiB", MaxSize>>20)
		}
		entries[i], previous = e, e.Path
		at += entrySize + len(e.Path) + len(e.Data)
	}
	if at != len(body) {
		return nil, errorAt(at, "%d bytes follow the last file", len(body)-at)
	}
	return entries, noFileIsFolder(entries)
}

// checked returns the pack without its checksum. The version comes first, since a later one may sum another way.
func checked(data []byte) ([]byte, error) {
	switch {
	case len(data) == 0:
		return nil, errorAt(0, "the file is empty; make a pack with holm pack")
	case !bytes.HasPrefix(data, []byte(Magic)) && !strings.HasPrefix(Magic, string(data)):
		return nil, errorAt(0, "this is not a Holm pack; make one with holm pack")
	case len(data) >= versionOffset+4:
		if v := binary.BigEndian.Uint32(data[versionOffset:]); v > Version {
			return nil, errorAt(versionOffset, "this pack is version %d, and this Holm reads up to version %d; use a newer Holm, or pack the game again with this one", v, Version)
		} else if v == 0 {
			return nil, errorAt(versionOffset, "there is no version 0; the pack is damaged")
		}
	}
	end := len(data) - sha256.Size
	if end < headerSize {
		return nil, errorAt(len(data), "the pack is cut short; copy it or pack it again")
	}
	if sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return nil, errorAt(end, "the checksum does not match, so the pack is cut short or damaged; copy it or pack it again")
	}
	return data[:end], nil
}

func entryAt(body []byte, at int) (Entry, error) {
	rest := body[at:]
	if len(rest) < entrySize {
		return Entry{}, errorAt(at, "the pack ends before its last file")
	}
	pathSize, method := int(binary.BigEndian.Uint16(rest)), Method(rest[2])
	size, stored := binary.BigEndian.Uint32(rest[3:]), binary.BigEndian.Uint32(rest[7:])
	rest = rest[entrySize:]
	if int64(pathSize)+int64(stored) > int64(len(rest)) {
		return Entry{}, errorAt(at, "this file is longer than the rest of the pack")
	}
	name := string(rest[:pathSize])
	switch err := checkPath(name); {
	case err != nil:
		return Entry{}, errorAt(at, "%w", err)
	case method > JPEGXL:
		return Entry{}, errorAt(at, "%q is stored by the unknown method %d", name, method)
	case size > maxFileSize:
		return Entry{}, errorAt(at, "%q is larger than the limit of %d MiB", name, maxFileSize>>20)
	}
	return Entry{Path: name, Method: method, Size: int(size), Data: rest[pathSize:][:stored:stored], offset: at}, nil
}

func checkPath(name string) error {
	if !fs.ValidPath(name) || name == "." || len(name) > maxPath || strings.ContainsAny(name, "\\\x00") {
		return fmt.Errorf("%.100q cannot be a path in a pack, which is UTF-8, relative, without backslashes and at most %d bytes", name, maxPath)
	}
	return nil
}

func noFileIsFolder(entries []Entry) error {
	files := make(map[string]bool, len(entries))
	for _, e := range entries {
		for dir := path.Dir(e.Path); dir != "."; dir = path.Dir(dir) {
			if files[dir] {
				return errorAt(e.offset, "%q is both a file and a folder", dir)
			}
		}
		files[e.Path] = true
	}
	return nil
}
