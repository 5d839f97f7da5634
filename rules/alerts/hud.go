package alerts

import (
	"fmt"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// maxShown is how many alerts the HUD has room for.
const maxShown = 3

func (l *Rules) addHUD(r *game.Registry) {
	l.hud = r.Panel("alerts.hud", game.PanelConfig{
		Anchor: game.Top, Passive: true, Draw: l.drawHUD,
		Actions: map[string]func(game.Press) error{
			"dismiss": func(p game.Press) error {
				if err := l.dir.Throttle(goods.Behind(p.Actor())); err != nil {
					return err
				}
				l.clear(p)
				return nil
			},
			"enter": func(p game.Press) error {
				l.clear(p)
				return l.possession.Enter(p.Actor(), game.ID(p.Args().At(0).Int()))
			},
		},
	})
	r.OnChange(func(a game.Actor) error {
		if a = goods.Steered(a); a.Played() && !a.Showing(l.hud) && len(l.shown.Get(goods.Behind(a).Entity)) > 0 {
			a.Show(l.hud, game.Entity{})
		}
		return nil
	})
}

// clear dismisses the alerts about the actor that a button names, or all of them.
func (l *Rules) clear(p game.Press) {
	player := goods.Behind(p.Actor())
	l.dismiss.Share(player.Zone(), board(player.ID()), order{Player: player.ID(), Alert: alert{About: game.ID(p.Args().At(0).Int())}})
}

func (l *Rules) drawHUD(f game.Form) error {
	player := goods.Behind(f.Actor())
	all := l.shown.Get(player.Entity)
	if len(all) == 0 || !f.Actor().Played() {
		return goods.ErrClose
	}
	for _, a := range all[:min(len(all), maxShown)] {
		f.Row(func() {
			f.Text(a.Text)
			switch about := game.Int(int64(a.About)); {
			case a.About == f.Actor().ID() || a.Kind == "died":
			case a.About == player.ID():
				f.Button("Return", "enter", about)
			default:
				f.Button("Possess", "enter", about)
			}
			f.Button("Dismiss", "dismiss", game.Int(int64(a.About)))
		})
	}
	if len(all) > maxShown {
		f.Row(func() {
			f.Text(fmt.Sprintf("%d more", len(all)-maxShown))
			f.Button("Dismiss all", "dismiss")
		})
	}
	return nil
}
