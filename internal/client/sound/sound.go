// Package sound plays a game's effects and music.
//
// Nothing here blocks a frame or fails. With no sound device, or with a file
// that cannot be fetched or decoded, the game goes on in silence.
package sound

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
)

const (
	// maxEffects is how many effects sound at once.
	maxEffects = 16
	// repeatGap keeps a crowd that makes one sound together from making it louder.
	repeatGap = 50 * time.Millisecond
	// lateness is how long an effect waits for its file.
	lateness = 500 * time.Millisecond
	fadeTime = 700 * time.Millisecond
	maxLoads = 4
	// retryAfter is the pause before a file that could not be fetched is asked for again.
	retryAfter = 10 * time.Second
)

// Levels are the player's settings. Volumes run from 0 to 1.
type Levels struct {
	Music   float64 `json:"music"`
	Effects float64 `json:"effects"`
	Muted   bool    `json:"muted"`
}

// gain follows the ear, to which half a volume is about a quarter of the amplitude.
func (l Levels) gain(s *catalog.Sound) float64 {
	volume := l.Effects
	if s.Music {
		volume = l.Music
	}
	if l.Muted {
		return 0
	}
	volume = max(0, min(1, volume))
	return volume * volume * float64(max(0, min(100, s.Volume))) / 100
}

// A device is a platform's way to make sound.
type device interface {
	// decode may block, and runs on any goroutine.
	decode(s catalog.Sound, file []byte) (clip, error)
	// awake reports whether what is played now would be heard now.
	awake() bool
}

type clip interface {
	play(gain float64, loop bool) voice
}

type voice interface {
	setGain(gain float64)
	playing() bool
	stop()
}

// A Fetch returns the contents of a file.
type Fetch func(context.Context, catalog.File) ([]byte, error)

// A Mixer is used from one goroutine, which calls [Mixer.Update] in every frame.
type Mixer struct {
	Levels Levels

	ctx    context.Context
	fetch  Fetch
	open   func() device
	device device
	now    time.Time

	catalog *catalog.Catalog
	// files are by hash, so they outlast a catalog.
	files   map[string]*file
	loading int
	loaded  chan func()

	waiting []cue
	effects []voice
	// tracks holds the music that is fading out, and last the music that is wanted.
	tracks []*track
}

type file struct {
	clip           clip
	playedAt, redo time.Time
}

type cue struct {
	sound    *catalog.Sound
	nearness float64
	at       time.Time
}

type track struct {
	// sound is nil for silence.
	sound      *catalog.Sound
	voice      voice
	fade, gain float64
}

// New returns a mixer. It opens the sound device only once a game has sounds.
func New(ctx context.Context, fetch Fetch) *Mixer {
	return &Mixer{
		Levels: Levels{Music: 0.7, Effects: 0.9}, ctx: ctx, fetch: fetch, open: openDevice,
		files: map[string]*file{}, loaded: make(chan func(), maxLoads), tracks: []*track{{}},
	}
}

// Use names the catalog whose effects to have ready, and forgets those of others.
func (m *Mixer) Use(c *catalog.Catalog) {
	if m.catalog = c; m.device == nil && len(c.Sounds) > 0 {
		m.device = m.open()
	}
	m.forget()
}

// forget lets go of the files that are neither effects of the catalog nor music in use.
func (m *Mixer) forget() {
	keep := map[string]bool{}
	for _, s := range m.catalog.Sounds {
		keep[s.File.Hash] = keep[s.File.Hash] || !s.Music
	}
	for _, t := range m.tracks {
		if t.sound != nil {
			keep[t.sound.File.Hash] = true
		}
	}
	for hash := range m.files {
		if !keep[hash] {
			delete(m.files, hash)
		}
	}
}

// Play plays an effect. Nearness, from 0 to 1, scales its volume.
func (m *Mixer) Play(s *catalog.Sound, nearness float64) {
	if len(m.waiting) < maxEffects && nearness*m.Levels.gain(s) > 0 {
		m.waiting = append(m.waiting, cue{s, nearness, m.now})
	}
}

// Music fades over to a piece of music, or to silence for nil. The same file plays on unbroken.
func (m *Mixer) Music(s *catalog.Sound) {
	last := m.tracks[len(m.tracks)-1]
	if last.sound == s || last.sound != nil && s != nil && last.sound.File == s.File {
		last.sound = s
		return
	}
	m.tracks = append(m.tracks, &track{sound: s})
}

// Update starts and fades what is due.
func (m *Mixer) Update(now time.Time) {
	step := float64(now.Sub(m.now)) / float64(fadeTime)
	m.now = now
	for len(m.loaded) > 0 {
		(<-m.loaded)()
	}
	if m.device == nil {
		m.waiting, m.tracks = nil, m.tracks[len(m.tracks)-1:]
		return
	}
	m.effects = slices.DeleteFunc(m.effects, func(v voice) bool { return !v.playing() })
	m.waiting = slices.DeleteFunc(m.waiting, m.start)
	m.fadeTracks(step)
	for i := range m.catalog.Sounds {
		if s := &m.catalog.Sounds[i]; !s.Music && m.Levels.gain(s) > 0 {
			m.load(s)
		}
	}
}

// start reports whether a cue is dealt with.
func (m *Mixer) start(c cue) bool {
	f := m.load(c.sound)
	switch {
	case m.now.Sub(c.at) > lateness || !m.device.awake():
	case f == nil:
		return false
	case len(m.effects) < maxEffects && m.now.Sub(f.playedAt) >= repeatGap:
		f.playedAt, m.effects = m.now, append(m.effects, f.clip.play(c.nearness*m.Levels.gain(c.sound), false))
	}
	return true
}

func (m *Mixer) fadeTracks(step float64) {
	count, wanted := len(m.tracks), m.tracks[len(m.tracks)-1]
	if s := wanted.sound; s != nil && wanted.voice == nil && m.Levels.gain(s) > 0 {
		if f := m.load(s); f != nil && m.device.awake() {
			wanted.voice = f.clip.play(0, true)
		}
	}
	m.tracks = slices.DeleteFunc(m.tracks, func(t *track) bool {
		switch {
		case t.voice == nil:
			return t != wanted
		case t == wanted:
			t.fade = min(1, t.fade+step)
		default:
			if t.fade -= step; t.fade <= 0 {
				t.voice.stop()
				return true
			}
		}
		if gain := t.fade * m.Levels.gain(t.sound); gain != t.gain {
			t.gain = gain
			t.voice.setGain(gain)
		}
		return false
	})
	if len(m.tracks) < count {
		m.forget()
	}
}

// load returns a sound's file once it can be played, and until then nil.
func (m *Mixer) load(sound *catalog.Sound) *file {
	f := m.files[sound.File.Hash]
	switch {
	case f != nil && f.clip != nil:
		return f
	case f != nil && (f.redo.IsZero() || m.now.Before(f.redo)), m.loading == maxLoads:
		return nil
	}
	f = &file{}
	m.files[sound.File.Hash] = f
	m.loading++
	go func() {
		data, failed := m.fetch(m.ctx, sound.File)
		var c clip
		if failed == nil {
			var err error
			if c, err = m.device.decode(*sound, data); err != nil {
				slog.Warn("a sound cannot be played", "sound", sound.Name, "error", err)
			}
		}
		m.loaded <- func() {
			if m.loading, f.clip = m.loading-1, c; failed != nil {
				f.redo = m.now.Add(retryAfter)
			}
		}
	}()
	return nil
}
