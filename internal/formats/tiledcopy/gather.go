package tiledcopy

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"html"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/content/tiled"
	"github.com/holm-engine/holm/internal/formats/disk"
)

const maxFileBytes = 64 << 20

// sources reads Tiled's files wherever they are, and notes which refers to which.
type sources struct {
	// links holds, for each file, what it writes and the file that this means.
	links map[string]map[string]string
	// documents are the files that were parsed; the rest are images.
	documents map[string][]byte
}

func (s *sources) Find(from, written string) (string, error) {
	name := strings.ReplaceAll(written, `\`, "/")
	dir := filepath.Dir(filepath.FromSlash(from))
	if volume := filepath.VolumeName(name); path.IsAbs(name[len(volume):]) {
		dir, name = volume+string(filepath.Separator), name[len(volume)+1:]
	}
	for name = path.Clean(name); strings.HasPrefix(name, "../"); name = name[len("../"):] {
		dir = filepath.Join(dir, "..")
	}
	file, err := disk.Find(dir, name)
	if err != nil {
		return "", fmt.Errorf("there is no file %q; put it there, or choose it again in Tiled", written)
	}
	if s.links[from] == nil {
		s.links[from] = map[string]string{}
	}
	s.links[from][written] = filepath.ToSlash(file)
	return filepath.ToSlash(file), nil
}

func (s *sources) Read(name string) (data []byte, err error) {
	s.documents[name], err = disk.Read(filepath.FromSlash(name), maxFileBytes)
	return s.documents[name], err
}

func (s *sources) Beside(name string) (names []string) {
	entries, _ := os.ReadDir(filepath.Dir(filepath.FromSlash(name))) // the world then has no map, which is reported
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

// A plan is the files that a game gains.
type plan struct {
	*sources
	// game is empty for a new one.
	game  fs.FS
	files map[string][]byte
	// copies holds where each source goes, and origins the reverse.
	copies, origins map[string]string
}

var (
	xmlLink  = regexp.MustCompile(`(\b(?:source|template)\s*=\s*)("[^"]*"|'[^']*')`)
	jsonLink = regexp.MustCompile(`("(?:source|template|image|fileName)"\s*:\s*)("(?:[^"\\]|\\.)*")`)
	encoding = regexp.MustCompile(`^(\s*<\?xml[^>]*encoding\s*=\s*["'])[^"']*`)
)

// relinked returns a source whose references lead to the copies, which it plans. prefix leads from its copy to theirs.
func (p *plan) relinked(source, prefix string) (data []byte, err error) {
	document, parsed := p.documents[source]
	if !parsed {
		return disk.Read(filepath.FromSlash(source), maxFileBytes)
	}
	data = tiled.Text(document)
	link, isXML := jsonLink, bytes.HasPrefix(bytes.TrimSpace(data), []byte("<"))
	if isXML {
		link, data = xmlLink, encoding.ReplaceAll(data, []byte("${1}UTF-8"))
	}
	data = link.ReplaceAllFunc(data, func(match []byte) []byte {
		parts := link.FindSubmatch(match)
		written := html.UnescapeString(string(parts[2][1 : len(parts[2])-1]))
		if !isXML {
			_ = json.Unmarshal(parts[2], &written) // the file has been parsed
		}
		target, name := p.links[source][written], ""
		if target != "" && err == nil {
			name, err = p.copy(target)
		}
		if name == "" {
			return match
		}
		return append(bytes.Clone(parts[1]), quoted(prefix+path.Base(name), isXML)...)
	})
	return data, err
}

func quoted(text string, isXML bool) []byte {
	var b bytes.Buffer
	if !isXML {
		data, _ := json.Marshal(text) // a string always can be
		return data
	}
	_ = xml.EscapeText(&b, []byte(text)) // a buffer takes all
	return fmt.Appendf(nil, `"%s"`, &b)
}

// copy plans a file of [Folder]. One that is there with the same bytes is shared.
func (p *plan) copy(source string) (string, error) {
	if name, planned := p.copies[source]; planned {
		return name, nil
	}
	p.copies[source] = "" // ends a circle
	data, err := p.relinked(source, "")
	base := strings.TrimLeft(norm.NFC.String(path.Base(source)), ".")
	name := path.Join(Folder, base)
	for n := 2; err == nil; n++ {
		if there, taken := p.lookUp(name); !taken {
			p.files[name] = data
			break
		} else if bytes.Equal(there, data) {
			break
		}
		name = path.Join(Folder, fmt.Sprintf("%s-%d%s", strings.TrimSuffix(base, path.Ext(base)), n, path.Ext(base)))
	}
	p.copies[source], p.origins[name] = name, source
	return name, err
}

// lookUp finds a planned or present file, in any letter case. For another spelling it returns no bytes.
func (p *plan) lookUp(name string) (data []byte, taken bool) {
	for other := range p.files {
		taken = taken || strings.EqualFold(other, name)
	}
	if taken {
		return p.files[name], taken
	}
	entries, _ := fs.ReadDir(p.game, path.Dir(name)) // a folder that is missing holds nothing
	for _, e := range entries {
		taken = taken || strings.EqualFold(e.Name(), path.Base(name))
	}
	data, _ = fs.ReadFile(p.game, name)
	return data, taken
}

// listed writes a world with each map by name, since patterns find only those beside it.
func (p *plan) listed(maps []*tiled.Map, prefix string) ([]byte, error) {
	type member struct {
		FileName string `json:"fileName"`
		X        int    `json:"x"`
		Y        int    `json:"y"`
		Width    int    `json:"width"`
		Height   int    `json:"height"`
	}
	world := struct {
		Maps []member `json:"maps"`
		Type string   `json:"type"`
	}{Type: "world"}
	for _, m := range maps {
		name, err := p.copy(m.File)
		if err != nil {
			return nil, err
		}
		world.Maps = append(world.Maps, member{prefix + path.Base(name), m.At.X, m.At.Y, m.Bounds.Dx() * m.TileSize.X, m.Bounds.Dy() * m.TileSize.Y})
	}
	data, err := json.MarshalIndent(world, "", "    ")
	return append(data, '\n'), err
}
