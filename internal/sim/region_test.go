//go:build !js

package sim_test

import (
	"strings"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
)

func TestRegionsAndBridges(t *testing.T) {
	w := start(t, func(r *game.Registry) {
		say := func(text string) func(game.Actor) error {
			return func(a game.Actor) error {
				if a.Zone().InRegion(a.Place(), "yard") {
					a.Tell(text + " yard")
				} else {
					a.Tell(text)
				}
				return nil
			}
		}
		r.OnEnterRegion("yard", say("in"))
		r.OnLeaveRegion("field:yard", say("out"))
	}, "[places]\nstart", `[[region]]
name = "yard"
at = [2, 3]
size = [2, 1]
[[region]]
name = "yard"
at = [4, 3]
[[layer]]
name = "collision"
origin = [5, 3]
rows = "ox"
[places]
start`, `"<" = "up"`, "'<' = 'up'\no = '@open'\nx = '@solid'")
	ada := w.join("ada")
	w.ok(ada.Step(grid.Down), ada.Step(grid.Right), ada.Step(grid.Right), ada.Step(grid.Right), ada.Step(grid.Right))
	want(t, "where she is, on the wall's bridge and before an unseen wall", ada.Cell(), at(5, 3))
	want(t, "what she was told", strings.Join(ada.Told[:2], ", "), "in yard, out")
}
