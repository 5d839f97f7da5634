package play

import (
	"context"
	"encoding/json"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/sound"
)

// staleSound is the age at which a sound is not worth playing, as after a tab was hidden.
const staleSound = time.Second

// settings are what the player has chosen, for every game on this device.
type settings struct {
	Sound sound.Levels `json:"sound"`
}

func (a *app) startSound() {
	a.mixer = sound.New(a.ctx, func(ctx context.Context, f catalog.File) ([]byte, error) {
		files, err := a.Server.Assets(ctx, []catalog.File{f}, nil)
		if err != nil {
			return nil, err
		}
		return files[0], nil
	})
	a.kept = settings{a.mixer.Levels}
	_ = json.Unmarshal(a.Settings, &a.kept) // What is missing or damaged keeps its default.
	a.mixer.Levels = a.kept.Sound
}

// keepSettings stores a change once the player has let go of its control.
func (a *app) keepSettings() {
	if now := (settings{a.mixer.Levels}); now != a.kept && !a.ui.In.Pointer.Down && a.KeepSettings != nil {
		a.kept = now
		if data, err := json.Marshal(now); err == nil {
			a.KeepSettings(data)
		}
	}
}

// listen plays the zone's music, and the sounds made since the last frame.
func (s *world) listen(v *view) {
	v.app.mixer.Music(v.w.Music())
	for _, cue := range v.w.Sounds() {
		if cue.Serial <= s.heard {
			continue
		}
		s.heard = cue.Serial
		if v.w.Now().Sub(cue.At) < staleSound {
			v.app.mixer.Play(cue.Sound, s.stage.loudness(v, cue.Ref))
		}
	}
}

func (s *world) toggleMute(v *view) {
	levels, text := &v.app.mixer.Levels, "Sound is on."
	if levels.Muted = !levels.Muted; levels.Muted {
		text = "Sound is off. M turns it on."
	}
	s.news.tell(v, text, v.Theme.Text)
	v.app.announce(text)
}
