package content

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tomltree"
)

// locate returns the spelling on disk of the path that n holds, or "".
func (l *loader) locate(n node) string {
	if n.is(tomltree.Text) && strings.TrimSpace(n.value.Text) == "" {
		n.wrong(`a path, such as "art/rock.png"`)
	}
	if strings.TrimSpace(n.text("", maxTextBytes)) == "" {
		return ""
	}
	// The text is not normalised, as the file's name may not be.
	tidy, err := tidyPath(strings.TrimSpace(n.value.Text))
	file := ""
	if err == nil {
		file, err = l.folder.find(tidy)
	}
	if err != nil {
		n.fail("%v", err)
		return ""
	}
	if file != tidy {
		l.warnings.add(n.at, "%+q is spelled %+q on disk; make them the same, as other programs may not find it", tidy, file)
	}
	return file
}

// readBinary reads a file of the kinds that git may keep elsewhere.
func (l *loader) readBinary(file string, mostBytes int64) ([]byte, error) {
	data, err := l.folder.read(file, mostBytes)
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return nil, fmt.Errorf("%q is only a Git LFS pointer; run git lfs pull", file)
	}
	return data, err
}

// media reads the sound or font that n names. Its data is nil if there is none to use.
func (l *loader) media(n node, mostBytes int64) (file string, data []byte) {
	if file = l.locate(n); file == "" || l.mediaBytes > maxMediaBytes {
		return "", nil
	}
	data, err := l.readBinary(file, mostBytes)
	if err != nil {
		n.fail("%v", err)
	}
	return file, data
}

// asset publishes a sound or a font.
func (l *loader) asset(n node, data []byte) catalog.File {
	file := catalog.File{Hash: catalog.Hash(data), Size: len(data)}
	if _, known := l.game.Assets[file.Hash]; !known {
		l.game.Assets[file.Hash] = data
		if l.mediaBytes += len(data); l.mediaBytes > maxMediaBytes {
			n.fail("this takes the game's sounds and fonts past %d MiB; remove some, or save them as Ogg Vorbis", maxMediaBytes>>20)
		}
	}
	return file
}
