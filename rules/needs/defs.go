package needs

import (
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/stats"
)

const maxNeeds = 8

type need struct {
	At         game.Origin
	name       string
	Title      string        `doc:"What its bar says, such as \"Food\""`
	Lasts      time.Duration `required:"true" min:"1s" max:"8760h" doc:"Time from full to empty, awake"`
	KillsAfter time.Duration `max:"8760h" doc:"Time from empty to dead; if left out, it never kills"`
	Start      int64         `default:"100" min:"1" max:"100" doc:"The percentage that a new person has"`
	Asleep     int64         `default:"50" min:"0" max:"1000" doc:"Its rate while asleep, as a percentage"`
	Away       int64         `default:"2" min:"0" max:"1000" doc:"Its rate for a body whose player has logged out, as a percentage"`
	Sleep      time.Duration `max:"8760h" doc:"Sleep on bare ground fills it in this time"`
	Tiles      []game.Tile   `doc:"It can be filled on or beside these"`
	Action     string        `default:"Drink" doc:"What filling it there is called"`
	Stages     []stage       `doc:"Penalties and bonuses; the first that fits counts"`
}

type stage struct {
	At    game.Origin
	Below int64        `min:"1" max:"100" doc:"It holds below this percentage"`
	Above int64        `min:"1" max:"99" doc:"Or above this one"`
	Title string       `required:"true" doc:"What players read, such as \"Hungry\""`
	Stats stats.Vector `keys:"stat" min:"-1000000000" max:"1000000000" doc:"What it adds"`
}

// stageAt returns the stage that holds at a percentage, or nil.
func (n *need) stageAt(percent int64) *stage {
	for i := range n.Stages {
		if s := &n.Stages[i]; percent < s.Below || s.Above > 0 && percent > s.Above {
			return s
		}
	}
	return nil
}

type sourceKeys struct {
	Restores []game.Pair[string, int64] `keys:"need" min:"-100" max:"100" doc:"The percentage of each need that using it restores"`
}

type itemKeys struct {
	Leaves game.Proto `kind:"item" doc:"What is left once it is eaten or drunk"`
	Fills  game.Proto `kind:"item" doc:"What it becomes when used beside a need's tiles"`
}

type bedKeys struct {
	Comfort int64 `min:"1" max:"10000" doc:"How fast sleep works on or beside it, as a percentage"`
}

type creatureKeys struct {
	Forage   []game.Tile `doc:"The ground on which it finds its food and water; any, if left out"`
	Needless bool        `doc:"It has no needs"`
}
