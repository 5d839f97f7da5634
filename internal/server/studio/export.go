//go:build !js

package studio

import (
	"context"

	"github.com/holm-engine/holm/internal/draft"
)

// An export is a zone that a builder wants as GRPG's files.
type export struct {
	asked *editor
	zone  string
}

func (s *Studio) askExport(e *editor, z *zone) error {
	switch {
	case s.cfg.Export == nil:
		return draft.Refuse("This server does not export. Run: holm export grpg DIR OUT")
	case z.unsaved():
		return draft.Refuse("Only what is saved is exported. Save the zone first.")
	}
	select {
	case s.exports <- export{e, z.name}:
		e.tell("Exporting "+z.name+"… This can take a while.", false)
		return nil
	default:
		return draft.Refuse("An export is under way. Wait for it.")
	}
}

func (s *Studio) runExports(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case job := <-s.exports:
			news, err := s.cfg.Export(ctx, s.cfg.Game(), job.zone)
			if err != nil {
				news = "The export failed: " + err.Error()
			}
			s.mu.Lock()
			job.asked.tell(news, err != nil)
			s.mu.Unlock()
		}
	}
}
