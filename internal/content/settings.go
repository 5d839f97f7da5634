package content

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	defaultBagSlots = 24
	maxPerAccount   = 8
	defaultLook     = "player"
	defaultStart    = "start"
)

func (l *loader) openSettings() (root node, found bool) {
	file, err := l.folder.find(settingsFile)
	if _, missing := errors.AsType[*missingError](err); missing {
		err = errors.New("this file is missing, so this is not a game folder; add it, even if empty")
	}
	if err != nil {
		l.problems.add(Source{File: settingsFile}, "%v", err)
		return node{}, false
	}
	root, _ = l.open(file)
	return root, true
}

// readSettings reads the part of holm.toml that refers to nothing else.
func (l *loader) readSettings(root node) {
	g := l.game
	root.table(SettingsShape)
	g.PacksSource, g.PacksUnread = root.get("packs").at, !root.set()
	for _, pack := range root.get("packs").words(maxListed) {
		g.Packs = append(g.Packs, pack.name())
	}
	g.Moves = grid.Four
	switch n := root.get("directions"); {
	case !root.set(), n.set() && n.value.Int == 8:
		// With holm.toml unread, eight directions refuse nothing that may be right.
		g.Moves = grid.Eight
	case n.set() && n.value.Int != 4:
		n.wrong("4 or 8, without quotes")
	}
	checkServe(root.get("serve"))
	player := root.get("player")
	player.table(playerShape)
	g.BagSlots = player.get("bag_slots").integer(defaultBagSlots, 1, maxBagSlots)
	g.PerAccount = player.get("per_account").integer(maxPerAccount, 1, maxPerAccount)
	for _, slot := range player.get("worn").words(maxWornSlots) {
		g.WornSlots = append(g.WornSlots, slot.name())
	}
}

// checkServe checks only the form of the server's settings. Package settings knows their names.
func checkServe(serve node) {
	if !serve.set() {
		return
	}
	if serve.value.Kind != tomltree.Table {
		serve.wrong("a table, [serve], with the settings below it")
		return
	}
	notText := func(v *tomltree.Value) bool { return v.Kind != tomltree.Text }
	for _, v := range serve.value.Items {
		switch n := serve.get(v.Key); {
		case v.Kind == tomltree.Int:
			n.integer(0, 0, math.MaxInt32)
		case v.Kind == tomltree.Text, v.Kind == tomltree.Bool:
		case v.Kind != tomltree.List || len(v.Items) > maxListed || slices.ContainsFunc(v.Items, notText):
			n.wrong("text, a whole number, true, false or a list of texts")
		}
	}
}

// wornSlot reads where an item is worn. A game that lists no slots has those that its items name.
func (l *loader) wornSlot(n, listed node) string {
	g := l.game
	slot := n.name()
	switch {
	case slot == "" || slices.Contains(g.WornSlots, slot):
	case listed.set():
		n.fail("no worn slot is named %q; %s", slot, hint(slot, g.WornSlots, "add it to worn in "+settingsFile))
	case len(g.WornSlots) == maxWornSlots:
		n.fail("%q is one worn slot too many; keep to %d", slot, maxWornSlots)
	default:
		g.WornSlots = append(g.WornSlots, slot)
		slices.Sort(g.WornSlots)
	}
	return slot
}

// defineDefaultLook gives a game that lists no looks a creature for its players.
func (l *loader) defineDefaultLook(looks node) {
	if len(looks.words(maxListed)) > 0 {
		return
	}
	if d, ok := l.things[defaultLook]; !ok {
		l.things[defaultLook] = definition{string(catalog.Creature), looks.child(defaultLook, nil)}
	} else if d.kind != string(catalog.Creature) {
		d.fail("%q is the creature that players are by default; rename this %s, or set looks in %s", defaultLook, d.kind, settingsFile)
	}
}

func (l *loader) readLooks(looks node) {
	for _, look := range looks.words(maxListed) {
		if name, ok := l.refer(look, string(catalog.Creature)); ok {
			l.game.Looks = append(l.game.Looks, l.game.Proto(name))
		}
	}
	if p := l.game.Proto(defaultLook); len(l.game.Looks) == 0 && p != nil {
		l.game.Looks = []*Proto{p}
	}
}

// readStart finds where characters begin. That zone's title is the game's by default.
func (l *loader) readStart(root node) {
	g, n := l.game, root.get("start")
	title := ""
	if target := l.startTarget(root, n); target != "" {
		var ok bool
		if g.Start, ok = l.destination(n, target, ""); ok {
			title = l.zones[g.Start.Zone].look.Title
		}
	}
	g.Title = root.get("title").title(title)
}

// startTarget returns the start as zone:place, or "" if there is none to check.
func (l *loader) startTarget(root, n node) string {
	place := defaultStart
	if n.set() {
		place = n.word()
	}
	if !root.set() || place == "" {
		return ""
	}
	if strings.Contains(place, ":") {
		return place
	}
	var found []string
	for _, m := range l.game.Maps {
		if _, written := l.zones[m.Name].placedAt[place]; written {
			found = append(found, m.Name+":"+place)
		}
	}
	// A Tiled map that names no start has been given one.
	for _, m := range l.game.Maps {
		if z := l.zones[m.Name]; z.tiled != nil && place == defaultStart && len(found) == 0 {
			found = append(found, m.Name+":"+place)
		}
	}
	switch {
	case len(found) == 1:
		return found[0]
	case len(found) > 1:
		n.fail("several maps have a place %q; choose one, as in start = %q", place, found[0])
	case l.unread():
	case len(l.game.Maps) == 0:
		n.fail("the game has no map; add one, such as maps/world.toml, or a [system] in defs/")
	case l.zones[place] != nil:
		return place + ":" + defaultStart
	default:
		n.fail("no map has a place %q for new characters; add %s = [x, y] under [places] in a map", place, place)
	}
	return ""
}
