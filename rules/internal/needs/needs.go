// Package needs tells which packs a game will have, before all have registered.
package needs

import "github.com/holm-engine/holm/game"

// Combat reports whether a game has combat, by name or through a pack that stands on it.
func Combat(r *game.Registry) bool { return r.Uses("combat") || r.Uses("spells") || r.Uses("ai") }
