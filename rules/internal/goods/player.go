package goods

import "github.com/holm-engine/holm/game"

// Behind returns the character of the player who possesses an actor, or else the actor itself.
func Behind(a game.Actor) game.Actor {
	if player, ok := a.Possessor(); ok {
		return player
	}
	return a
}

// Steered returns the person that a player possesses, or else their character.
func Steered(player game.Actor) game.Actor {
	if npc, ok := player.Possessing(); ok {
		return npc
	}
	return player
}
