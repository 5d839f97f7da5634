//go:build linux && !noclient

package e2e

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/grid"
)

func TestWatchingAReplayInTheBrowser(t *testing.T) {
	recordings := t.TempDir()
	s := serve(t, "--record", recordings)
	bob := join(s, "Bob")
	start := grid.Cell{X: int32(bob.Position().X), Y: int32(bob.Position().Y)}
	bob.walkTo(offset(start, 2, 0))
	if err := s.stop(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	s.args = []string{"replay", recordings, "--serve", "--at", "0", "--listen", strings.Trim(strings.TrimPrefix(s.url, "http:"), "/")}
	s.start()

	p := newBrowser(t, 800, 600).open(s.url)
	widget := func(text string) (id string) {
		p.until("the control "+text, func(s play.Status) bool {
			return slices.ContainsFunc(s.Panels["holm.replay"], func(w play.Widget) bool { id = w.Control; return strings.HasPrefix(w.Text, text) })
		})
		return id
	}
	widget("Tick 0 of")
	p.press(widget("Step"))
	widget("Tick 1 of")
	p.arrive(start)
	p.press(widget("Play"))
	p.arrive(offset(start, 2, 0))
	p.reads("The recording ends here.")
}
