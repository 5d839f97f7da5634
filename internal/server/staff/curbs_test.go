//go:build !js

package staff

import "testing"

func TestCurbsFollowTheSanctionsOnAccounts(t *testing.T) {
	d := newDesk(t)
	d.add("troll", "Troll", Player)
	for _, c := range []struct {
		act, who      string
		banned, muted int
	}{{"mute", "Troll", 0, 1}, {"ban", "Troll", 1, 1}, {"ban", "192.0.2.7", 1, 1}, {"unmute", "Troll", 1, 0}, {"unban", "Troll", 0, 0}} {
		args := Args{"who": c.who}
		if c.act[:2] != "un" {
			args["time"] = "1h"
		}
		_, err := d.Do(t.Context(), Console(), c.act, args)
		d.ok(err)
		got := d.Curbs()
		if d.ok(d.refresh(t.Context())); len(got.Banned) != c.banned || len(got.Muted) != c.muted || d.Curbs() != got {
			t.Errorf("after %s %s the curbs are %+v", c.act, c.who, got)
		}
	}
}
