package content

import (
	"bytes"
	"errors"

	"github.com/holm-engine/holm/internal/catalog"
)

const (
	soundKind = "sound"
	musicKind = "music"
)

func (l *loader) readSound(d definition) {
	d.table(soundShape)
	g := l.game
	look := catalog.Sound{Name: d.key, Volume: d.get("volume").integer(100, 0, 100), Music: d.kind == musicKind}
	n := d.need("file", `"sounds/bell.wav"`)
	if file, data := l.media(n, maxSoundBytes); data != nil {
		var err error
		if look.Format, data, err = playable(data); err != nil {
			n.fail("%q %v", file, err)
		}
		look.File = l.asset(n, data)
	}
	g.Sounds = append(g.Sounds, &Sound{Name: d.key, Index: len(g.Sounds), Source: d.at})
	g.Catalog.Sounds = append(g.Catalog.Sounds, look)
}

// playable tells a sound's format from its contents, and returns it in a form that the client plays.
func playable(data []byte) (catalog.Format, []byte, error) {
	head := data[:min(len(data), 512)]
	switch {
	case bytes.HasPrefix(head, []byte("RIFF")):
		data, err := plainWAV(data)
		return catalog.WAV, data, err
	case bytes.HasPrefix(head, []byte("OggS")) && bytes.Contains(head, []byte("\x01vorbis")):
		return catalog.Vorbis, data, nil
	case bytes.HasPrefix(head, []byte("OggS")):
		return "", nil, errors.New("is Ogg but not Vorbis; export it as Ogg Vorbis")
	case bytes.HasPrefix(head, []byte("ID3")), len(head) > 1 && head[0] == 0xff && head[1]&0xe6 == 0xe2:
		return catalog.MP3, data, nil
	}
	return "", nil, errors.New("is not WAV, Ogg Vorbis or MP3; export it as one of those")
}

// music reads a map's music, and returns its index or nil.
func (l *loader) music(n node) *int {
	name := n.word()
	switch d, found := l.sounds[name]; {
	case found && d.kind == musicKind:
		return new(l.game.Sound(name).Index)
	case found:
		n.fail("%q is the sound at %v, which does not loop; define it as [music.%s]", name, d.at, name)
	case name != "" && !l.defsUnread:
		n.fail("no music is named %q; %s", name, hint(name, l.sounds.names(musicKind), "define [music.NAME] in defs/, and give its name here"))
	}
	return nil
}
