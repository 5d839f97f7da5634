//go:build !js

// Package inspect describes a file as JSON. It tells the format by the
// content, not the name, and checks a file as fully as its reader does.
package inspect

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/formats/gcfg"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/playerdb"
	"github.com/holm-engine/holm/internal/formats/pack"
)

// A report has the format's name, and the fields of that format.
type report struct {
	Format string `json:"format"`

	Textures []texture  `json:"textures,omitzero"`
	Tiles    []drawn    `json:"tiles,omitzero"`
	Objects  []object   `json:"objects,omitzero"`
	NPCs     []drawn    `json:"npcs,omitzero"`
	Items    []item     `json:"items,omitzero"`
	Chunk    *chunk     `json:"chunk,omitzero"`
	Version  int        `json:"version,omitzero"`
	Files    []packFile `json:"files,omitzero"`
	*manifest
	*playerdb.Save
}

// File returns indented JSON that describes the file at path.
func File(ctx context.Context, path string) ([]byte, error) {
	data, err := disk.Read(path, pack.MaxSize)
	if err != nil {
		return nil, err
	}
	var r report
	if bytes.HasPrefix(data, []byte(playerdb.Magic)) {
		r.Format = playerdb.PlayersFile
		r.Save, err = playerdb.ReadDatabase(ctx, path)
	} else {
		err = r.fill(ctx, path, data)
	}
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(r); err != nil {
		return nil, err
	}
	return joinNumbers(out.Bytes()), nil
}

func (r *report) fill(ctx context.Context, path string, data []byte) (err error) {
	extension := strings.ToLower(filepath.Ext(path))
	switch kind := grpg.KindOf(data); {
	case len(data) == 0:
		return fmt.Errorf("%s: offset 0: the file is empty", path)
	case kind != "":
		r.Format, err = string(kind), r.fillGRPG(ctx, kind, data)
	case bytes.HasPrefix(data, []byte(pack.Magic)) || extension == pack.Extension:
		r.Format, r.Version = pack.Magic, pack.Version
		r.Files, err = packFiles(ctx, data)
	case strings.HasPrefix(extension, ".grpg") || extension != ".gcfg" && !isText(data):
		err = fmt.Errorf("offset 0: the file starts with %q, so it is cut short, or is not a GRPG file, a manifest or a Holm pack", data[:min(len(data), 8)])
	case len(data) > gcfg.MaxFileSize:
		err = fmt.Errorf("is larger than a manifest's limit of %d bytes", gcfg.MaxFileSize)
	default:
		r.Format = "GCFG"
		if r.manifest, err = readManifest(data); err != nil {
			return fmt.Errorf("%s:%w", path, err)
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func isText(data []byte) bool {
	utf16 := bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
	return utf16 || bytes.IndexByte(data, 0) < 0
}

// numberArray cannot match within a string, where a line break is escaped.
var numberArray = regexp.MustCompile(`\[\n[\s\d,.-]+\]`)

// joinNumbers puts each array of numbers on one line, so that a map looks like its grid.
func joinNumbers(indented []byte) []byte {
	return numberArray.ReplaceAllFunc(indented, func(array []byte) []byte {
		return fmt.Appendf(nil, "[%s]", bytes.Join(bytes.Fields(array[1:len(array)-1]), []byte(" ")))
	})
}
