package sound

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
)

// A studio is a device that notes what it plays.
type studio struct {
	*Mixer
	takes []*take
}

type take struct {
	studio  *studio
	name    string
	gain    float64
	stopped bool
}

func (s *studio) awake() bool { return true }

func (s *studio) decode(sound catalog.Sound, _ []byte) (clip, error) {
	if sound.Name == "damaged" {
		return nil, errors.New("it is noise")
	}
	return take{studio: s, name: sound.Name}, nil
}

func (t take) play(gain float64, _ bool) voice {
	t.gain, t.studio.takes = gain, append(t.studio.takes, &t)
	return &t
}

func (t *take) setGain(gain float64) { t.gain = gain }
func (t *take) playing() bool        { return !t.stopped }
func (t *take) stop()                { t.stopped = true }

// after lets a second pass, and returns what is sounding.
func (s *studio) after() string {
	for range 10 {
		time.Sleep(100 * time.Millisecond)
		s.Update(time.Now())
	}
	var heard []string
	for _, t := range s.takes {
		if !t.stopped {
			heard = append(heard, fmt.Sprint(t.name, " ", t.gain))
		}
	}
	return strings.Join(heard, ", ")
}

func sounds(names ...string) *catalog.Catalog {
	c := &catalog.Catalog{}
	for _, name := range names {
		c.Sounds = append(c.Sounds, catalog.Sound{Name: name, File: catalog.File{Hash: name}, Volume: 100, Music: strings.HasSuffix(name, "song")})
	}
	return c
}

func TestMixer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &studio{Mixer: New(t.Context(), func(context.Context, catalog.File) ([]byte, error) { return nil, nil })}
		s.open, s.Levels = func() device { return s }, Levels{Music: 0.5, Effects: 1}
		want := func(when, heard string) {
			t.Helper()
			if got := s.after(); got != heard {
				t.Fatalf("%s it plays %q, not %q", when, got, heard)
			}
		}
		c := sounds("bell", "damaged", "day song", "night song")
		s.Use(c)
		s.Music(&c.Sounds[2])
		want("at first", "day song 0.25")

		reloaded := sounds("day song", "night song", "bell", "damaged")
		s.Use(reloaded)
		s.Music(&reloaded.Sounds[0])
		if want("after a reload", "day song 0.25"); len(s.takes) != 1 {
			t.Error("a reload started the music again")
		}
		s.Music(&reloaded.Sounds[1])
		for _, i := range []int{2, 2, 3} {
			s.Play(&reloaded.Sounds[i], 0.5)
		}
		if want("in another zone", "bell 0.5, night song 0.25"); s.files["day song"] != nil {
			t.Error("music that has ended is still held")
		}
		s.takes[1].stop()
		s.Levels.Muted = true
		s.Play(&reloaded.Sounds[2], 1)
		want("muted", "night song 0")
		s.Music(nil)
		want("logged out", "")
	})
}
