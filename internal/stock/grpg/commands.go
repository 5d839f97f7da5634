package grpg

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/game"
)

const (
	// strayCells is how far from its home "wander" sends a creature, and strayTries how many cells it considers.
	strayCells = 2
	strayTries = 16
)

func commands(r *game.Registry) {
	command := func(name string, f func(game.Actor, string) error) {
		r.Command(name, func(player game.Actor, text string) error {
			if role := player.Role(); role != Operator && role != "admin" {
				return game.Refuse("Only operators can do that.")
			}
			return f(player, text)
		})
	}
	command("additem", addItem)
	command("damage", damage)
	command("wander", wander)
	command("logequipment", logEquipment)
	command("resethealth", func(player game.Actor, _ string) error {
		_, full := player.Health()
		player.SetHealth(full)
		return nil
	})
	command("log", func(player game.Actor, text string) error {
		player.Zone().Log(player.Title() + ": " + text)
		return nil
	})
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

// addItem takes Holm's name for an item. The classic port puts that in place of GRPG's id.
func addItem(player game.Actor, text string) error {
	item, ok := player.Zone().Lookup(firstWord(text))
	if !ok || !item.IsItem() {
		return game.Refuse("Name an item, as in /additem berries.")
	}
	return player.Give(item, 1)
}

func damage(player game.Actor, text string) error {
	n, err := strconv.ParseInt(firstWord(text), 0, 64)
	if err != nil {
		return game.Refuse("Give a number, as in /damage 3.")
	}
	now, _ := player.Health()
	player.SetHealth(now - n&0xff)
	return nil
}

// wander takes the id that the map gives a creature. GRPG's only NPC, the guide, has the uid 1.
func wander(player game.Actor, text string) error {
	z, id := player.Zone(), firstWord(text)
	if uid, err := strconv.ParseInt(id, 0, 64); err == nil && uid == 1 {
		id = Guide
	}
	placed, ok := z.Placed(id)
	var creature game.Actor
	if ok {
		creature, ok = placed.Actor()
	}
	if !ok {
		return game.Refuse("Name a creature that is near by its id on the map, as in /wander guide.")
	}
	x, y, floor := creature.Home().Cell()
	for range strayTries {
		goal := z.Cell(x+int(z.Roll(-strayCells, strayCells)), y+int(z.Roll(-strayCells, strayCells)), floor)
		if z.Open(goal) && goal != creature.Place() {
			creature.WalkTo(goal)
			break
		}
	}
	return nil
}

func logEquipment(player game.Actor, _ string) error {
	var worn []string
	for _, slot := range []string{"helmet", "chest", "legs", "weapon", "ring"} {
		if item, ok := player.Worn(slot); ok {
			worn = append(worn, slot+"="+item.Proto().Name())
		}
	}
	player.Zone().Log(fmt.Sprintf("%s wears %v", player.Title(), worn))
	return nil
}
