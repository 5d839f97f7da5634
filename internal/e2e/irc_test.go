//go:build linux && !noclient

package e2e

import (
	"slices"
	"testing"

	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/ircline/irctest"
)

// chatAbroad has a player talk on a network in two tabs, and in the game between them.
func chatAbroad(p player, network string, pose func()) {
	bob := irctest.Join(p.t, network, "bob", "#gardening")
	p.register("Ada")
	p.say("/irc irc://" + network + " #gardening")
	p.reads("You are in #gardening as Ada.")
	p.say("When do berries ripen?")
	bob.Want("PRIVMSG #gardening :When do berries ripen?")
	bob.Send("PRIVMSG #gardening :Sooner if you stop picking them.")
	p.reads("bob: Sooner if you stop picking them.")

	p.say("/join #tea")
	p.reads("You are in #tea as Ada.")
	p.press("chat.tab.0")
	p.fill("chat", "Only for the village")
	p.tap("Enter")
	p.reads("Ada: Only for the village")
	bob.Send("JOIN #tea", "PRIVMSG #tea :Kettle's on.").Want("366 bob #tea")
	p.press("chat.tab.1")
	p.focused("chat")
	p.reads("Ada: When do berries ripen?")
	pose()
	p.tap("Tab")
	p.reads("bob: Kettle's on.")
	p.press("channel")
	bob.Want("PART #tea")
	bob.WantNot("village")
	p.until("the game's tab", func(s play.Status) bool {
		return s.Controls["chat.tab.2"].W == 0 && slices.Contains(s.Log, "Ada: Only for the village")
	})
}

func TestIRCTabsInABrowser(t *testing.T) {
	network := irctest.Ngircd(t)
	s, b := serve(t, "--irc-network", "irc://"+network), newBrowser(t, 800, 500)
	chatAbroad(b.open(s.url), network, func() { b.picture("irc") })
}

// The server lists no network, so the client must connect by itself.
func TestIRCTabsOnTheDesktop(t *testing.T) {
	network, s := irctest.Ngircd(t), serve(t)
	chatAbroad(player{newDesktop(t, s.url, 600, 400), t}, network, func() {})
}
