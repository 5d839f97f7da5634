// Package stock lists the packs that every Holm program has.
package stock

import (
	"os"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/script"
	"github.com/holm-engine/holm/internal/stock/grpg"
	"github.com/holm-engine/holm/rules/achievements"
	"github.com/holm-engine/holm/rules/ai"
	"github.com/holm-engine/holm/rules/alerts"
	"github.com/holm-engine/holm/rules/bodies"
	"github.com/holm-engine/holm/rules/building"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/containers"
	"github.com/holm-engine/holm/rules/crafting"
	"github.com/holm-engine/holm/rules/farming"
	"github.com/holm-engine/holm/rules/folk"
	"github.com/holm-engine/holm/rules/galaxy"
	"github.com/holm-engine/holm/rules/gear"
	"github.com/holm-engine/holm/rules/gods"
	"github.com/holm-engine/holm/rules/guilds"
	"github.com/holm-engine/holm/rules/hints"
	"github.com/holm-engine/holm/rules/instances"
	"github.com/holm-engine/holm/rules/land"
	"github.com/holm-engine/holm/rules/leaderboards"
	"github.com/holm-engine/holm/rules/locks"
	"github.com/holm-engine/holm/rules/loot"
	"github.com/holm-engine/holm/rules/mail"
	"github.com/holm-engine/holm/rules/makers"
	"github.com/holm-engine/holm/rules/markets"
	"github.com/holm-engine/holm/rules/minting"
	"github.com/holm-engine/holm/rules/money"
	"github.com/holm-engine/holm/rules/mortality"
	"github.com/holm-engine/holm/rules/needs"
	"github.com/holm-engine/holm/rules/parties"
	"github.com/holm-engine/holm/rules/people"
	"github.com/holm-engine/holm/rules/possession"
	"github.com/holm-engine/holm/rules/practice"
	"github.com/holm-engine/holm/rules/programs"
	"github.com/holm-engine/holm/rules/quests"
	"github.com/holm-engine/holm/rules/ships"
	"github.com/holm-engine/holm/rules/shops"
	"github.com/holm-engine/holm/rules/spells"
	"github.com/holm-engine/holm/rules/stations"
	"github.com/holm-engine/holm/rules/stats"
	"github.com/holm-engine/holm/rules/towns"
	"github.com/holm-engine/holm/rules/trade"
	"github.com/holm-engine/holm/rules/wilderness"
	"github.com/holm-engine/holm/rules/writing"
)

// Always returns the packs that every game has, after those that it turns on.
func Always() []game.Pack { return []game.Pack{script.Pack(os.Stderr)} }

// Packs returns the packs that ship with Holm.
func Packs() []game.Pack {
	return []game.Pack{
		grpg.Pack,
		land.Pack, building.Pack, locks.Pack, farming.Pack,
		ai.Pack, combat.Pack, spells.Pack, stats.Pack,
		containers.Pack, crafting.Pack, gear.Pack, loot.Pack, money.Pack, shops.Pack, trade.Pack,
		makers.Pack, minting.Pack, markets.Pack, writing.Pack,
		people.Pack, mail.Pack, parties.Pack, guilds.Pack, instances.Pack, quests.Pack, achievements.Pack, leaderboards.Pack,
		wilderness.Pack,
		bodies.Pack, needs.Pack, mortality.Pack,
		towns.Pack, folk.Pack, gods.Pack, practice.Pack, hints.Pack,
		possession.Pack, alerts.Pack,
		programs.Pack,
		ships.Pack, stations.Pack, galaxy.Pack,
	}
}
