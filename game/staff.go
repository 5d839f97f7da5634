package game

import "github.com/holm-engine/holm/internal/sim"

// MaySpeak refuses an actor whose player a moderator has muted. The engine asks for local
// and world chat; ask wherever else a player's own words reach others.
func (a Actor) MaySpeak() error { return a.zone.live().MaySpeak(a.thing()) }

// Audit writes to the audit log that an actor used a power of the game's staff. It is saved or undone with the handler.
func (a Actor) Audit(deed string) { a.zone.live().Note(false, a.thing(), 0, deed) }

// LogTrade writes to the trade log, which moderators search, that an actor dealt with
// someone, who may be away, or with 0 for nobody. It is saved or undone with the handler.
func (a Actor) LogTrade(with ID, deal string) {
	a.zone.live().Note(true, a.thing(), sim.ID(with), deal)
}
