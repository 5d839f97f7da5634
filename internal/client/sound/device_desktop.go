//go:build !js

package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync/atomic"

	"github.com/ebitengine/oto/v3"
	"github.com/hajimehoshi/ebiten/v2/audio"
	"github.com/hajimehoshi/ebiten/v2/audio/mp3"
	"github.com/hajimehoshi/ebiten/v2/audio/vorbis"
	"github.com/hajimehoshi/ebiten/v2/audio/wav"

	"github.com/holm-engine/holm/internal/catalog"
)

const (
	sampleRate = 44100
	// frameBytes is the size of a left and a right sample of 32 bits.
	frameBytes = 8
	// keptBytes is the size up to which a sound is kept decoded: ten seconds. Longer ones decode as they play.
	keptBytes = 10 * sampleRate * frameBytes
	// The sample rates that a file may have.
	leastRate, mostRate = 1000, 384000
)

// A speaker uses oto directly, because Ebitengine's audio context ends the game when there is no device.
type speaker struct{ context atomic.Pointer[oto.Context] }

func openDevice() device {
	s := &speaker{}
	go func() {
		context, ready, err := oto.NewContext(&oto.NewContextOptions{
			SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, ApplicationName: "Holm",
		})
		if err == nil {
			<-ready
			err = context.Err()
		}
		if err != nil {
			slog.Warn("there is no sound device, so the game is silent", "error", err)
			return
		}
		s.context.Store(context)
	}()
	return s
}

func (s *speaker) awake() bool {
	context := s.context.Load()
	return context != nil && context.Err() == nil
}

func (s *speaker) decode(sound catalog.Sound, file []byte) (clip, error) {
	open := func() (io.Reader, error) { return samples(sound.Format, file) }
	head, err := io.ReadAll(io.LimitReader(&stream{open: open}, keptBytes))
	switch {
	case err != nil:
		return nil, err
	case len(head) == 0:
		return nil, errEmpty
	case len(head) < keptBytes:
		open = func() (io.Reader, error) { return bytes.NewReader(head), nil }
	}
	return recording{s, open}, nil
}

var errEmpty = errors.New("it has no samples")

// samples decodes a file to what the speaker takes.
func samples(format catalog.Format, file []byte) (io.Reader, error) {
	var decoded interface {
		io.ReadSeeker
		Length() int64
		SampleRate() int
	}
	var err error
	switch format {
	case catalog.WAV:
		decoded, err = wav.DecodeF32(bytes.NewReader(file))
	case catalog.Vorbis:
		decoded, err = vorbis.DecodeF32(bytes.NewReader(file))
	case catalog.MP3:
		decoded, err = mp3.DecodeF32(bytes.NewReader(file))
	default:
		err = fmt.Errorf("its format is %q", format)
	}
	if err != nil {
		return nil, err
	}
	if rate := decoded.SampleRate(); rate < leastRate || rate > mostRate {
		return nil, fmt.Errorf("it has %d samples a second", rate)
	}
	return audio.ResampleReaderF32(decoded, decoded.Length(), decoded.SampleRate(), sampleRate), nil
}

// A stream reads a sound, once or for ever. A decoder's panic on a damaged file becomes its error.
type stream struct {
	open   func() (io.Reader, error)
	loop   bool
	reader io.Reader
	heard  bool
}

func (s *stream) Read(p []byte) (n int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			n, err = 0, fmt.Errorf("it is damaged: %v", cause)
		}
	}()
	if s.reader == nil {
		if s.reader, err = s.open(); err != nil {
			return 0, err
		}
	}
	n, err = s.reader.Read(p)
	if s.heard = s.heard || n > 0; errors.Is(err, io.EOF) && s.loop && s.heard {
		s.reader, s.heard, err = nil, false, nil
	}
	return n, err
}

type recording struct {
	speaker *speaker
	open    func() (io.Reader, error)
}

func (r recording) play(gain float64, loop bool) voice {
	p := player{r.speaker.context.Load().NewPlayer(&stream{open: r.open, loop: loop})}
	p.SetVolume(gain)
	p.Play()
	return p
}

type player struct{ *oto.Player }

func (p player) setGain(gain float64) { p.SetVolume(gain) }
func (p player) playing() bool        { return p.IsPlaying() }
func (p player) stop()                { p.Pause() }
