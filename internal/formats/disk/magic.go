package disk

import (
	"io"
	"io/fs"
	"slices"
	"strings"
)

// SQLite is how a save or a backup starts.
const SQLite = "SQLite format 3\x00"

// StartsWith reports whether a file can be read, and starts with one of some marks of up to 16 bytes.
func StartsWith(folder fs.FS, name string, marks ...string) bool {
	f, err := folder.Open(name)
	if err != nil {
		return false
	}
	defer f.Close()
	head, err := io.ReadAll(io.LimitReader(f, 16))
	return err == nil && slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(string(head), mark) })
}
