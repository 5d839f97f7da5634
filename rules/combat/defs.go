package combat

import (
	"time"

	"github.com/holm-engine/holm/game"
)

// statNames say which of the game's stats plays each part. One that the game does not define is 0.
type statNames struct {
	Damage      string `ref:"stat" doc:"Damage of a blow"`
	Range       string `ref:"stat" doc:"How far a weapon reaches"`
	Cooldown    string `ref:"stat" doc:"Milliseconds between attacks"`
	Haste       string `ref:"stat" doc:"Percent more attacks"`
	Shots       string `ref:"stat" doc:"Blows in one attack"`
	Accuracy    string `ref:"stat" doc:"Adds to hit_chance"`
	Evasion     string `ref:"stat" doc:"Takes from an attacker's hit_chance"`
	Critical    string `ref:"stat" doc:"Adds to critical_chance"`
	Armour      string `ref:"stat" doc:"Lessens damage"`
	Shield      string `ref:"stat" doc:"Damage that is soaked up before health"`
	Regen       string `ref:"stat" doc:"Health regained each regen_every, even in a fight"`
	ShieldRegen string `ref:"stat" doc:"The same for the shield"`
}

type safePlace struct {
	Place  game.Place `required:"true" doc:"Its middle"`
	Radius int        `required:"true" min:"0" max:"1024" doc:"How far it reaches"`
}

type settings struct {
	At    game.Origin
	Stats statNames `doc:"The game's own names for the stats that combat reads"`

	Cooldown        time.Duration `min:"10ms" max:"1h" doc:"Time between attacks, for a weapon whose stats do not say"`
	HitChance       int64         `min:"0" max:"100" doc:"Percent of blows that hit"`
	CriticalChance  int64         `min:"0" max:"100" doc:"Percent of hits that are critical"`
	CriticalPercent int64         `min:"100" max:"10000" doc:"Damage of a critical hit, as a percentage"`
	Spread          int64         `min:"0" max:"100" doc:"Percent by which damage varies either way"`
	ArmourScale     int64         `min:"1" max:"1000000000" doc:"The armour that halves damage"`
	Flight          time.Duration `max:"300ms" doc:"Time for a projectile to go one step"`
	FightBack       bool          `doc:"An idle player strikes back at a creature in reach"`

	CalmTime   time.Duration `min:"100ms" max:"1h" doc:"Time after the last blow until an actor rests"`
	RegenEvery time.Duration `min:"100ms" max:"1h" doc:"How often health and shields come back"`
	RestRegen  int64         `min:"0" max:"100" doc:"Percent of health and shield regained each time at rest"`

	PvP        bool        `toml:"pvp" doc:"Players may attack each other"`
	SafeZones  []string    `doc:"Zones in which nobody is harmed"`
	SafePlaces []safePlace `doc:"Places round which nobody is harmed"`
	SeeThrough []game.Tile `doc:"Solid tiles that do not block sight, such as water"`

	RespawnAt        game.Place    `doc:"Where dead players come back, if not at the start"`
	Lose             string        `oneof:"nothing bag everything" doc:"What a dead player leaves in their corpse"`
	Corpse           game.Proto    `kind:"object" doc:"What the dead leave behind"`
	Container        game.Proto    `kind:"object" doc:"What they leave in space, if not that"`
	CorpseTime       time.Duration `min:"1s" doc:"How long a creature's corpse lasts"`
	PlayerCorpseTime time.Duration `min:"1s" doc:"How long a player's corpse lasts"`
	FreeLoot         bool          `doc:"Anyone may loot any corpse"`
}

func defaults(r *game.Registry) settings {
	return settings{
		Stats: statNames{
			Damage: "damage", Range: "range", Cooldown: "cooldown", Haste: "haste", Shots: "shots", Accuracy: "accuracy",
			Evasion: "evasion", Critical: "critical", Armour: "armour", Shield: "shield", Regen: "regen", ShieldRegen: "shield_regen",
		},
		Cooldown: 1500 * time.Millisecond, HitChance: 90, CriticalChance: 5, CriticalPercent: 200, Spread: 25, ArmourScale: 20,
		Flight: 50 * time.Millisecond, FightBack: true, CalmTime: 6 * time.Second, RegenEvery: 2 * time.Second, RestRegen: 5,
		RespawnAt: r.Start(), Lose: "nothing", CorpseTime: 2 * time.Minute, PlayerCorpseTime: 15 * time.Minute,
	}
}

type damageKind struct {
	Resist        string `ref:"stat" doc:"The stat that takes a percentage off it"`
	IgnoresArmour bool   `doc:"Armour does not lessen it"`
}

// attackKeys are those of a weapon, or of a creature's own attack.
type attackKeys struct {
	At          game.Origin
	DamageKind  string      `ref:"damage" doc:"The kind of damage that it deals"`
	Ammo        game.Proto  `kind:"item" doc:"What each shot uses up, whose damage is added"`
	Projectile  game.Sprite `doc:"What flies to the victim; the blow lands with it"`
	HitEffect   game.Sprite `doc:"Played on the victim"`
	AttackSound game.Sound  `doc:"Played at each attack"`
}

type itemKeys struct {
	KeptAtDeath bool `doc:"A player never loses it by dying"`
}

type creatureKeys struct {
	Side         string                         `default:"monsters" doc:"Those on one side do not fight. Players are on the side \"players\""`
	Respawn      time.Duration                  `default:"30s" doc:"Time until it comes back after dying; \"0s\" is never"`
	Loot         string                         `ref:"loot" doc:"The loot table that fills its corpse"`
	XP           []game.Pair[game.Skill, int64] `toml:"xp" min:"0" max:"1000000000" doc:"Experience by skill, shared by those with credit"`
	Corpse       game.Proto                     `kind:"object" doc:"What it leaves behind, if not the game's corpse"`
	Immune       []string                       `ref:"damage" doc:"Kinds of damage that do not harm it"`
	Invulnerable bool                           `doc:"No damage harms it"`
	DeathSound   game.Sound                     `doc:"Played when it dies"`
}
