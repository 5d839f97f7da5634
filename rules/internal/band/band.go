// Package band is what parties, guilds and towns have in common: a roll of members with ranks,
// invitations, presence and a chat channel.
//
// A shared entity keeps the roll and is the authority on it. A member keeps a seat, which says
// which band they are in, and a copy of the roll for their panels. Each try at joining has a
// new ticket, so a letter about an earlier membership cannot disturb a later one.
package band

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
)

const (
	// Members report every beatEvery, and each report lapses. So a crash, which skips
	// every farewell, leaves nobody online for good.
	beatEvery = time.Minute
	beatLasts = 150 * time.Second
	// grace covers the way from one zone to the next.
	grace = 5 * time.Second

	inviteLasts = 2 * time.Minute
	// A band may have maxInvited invitations open, and a player maxOffers.
	maxInvited = 20
	maxOffers  = 3
)

// The powers that a rank can have.
const (
	Invite  = "invite"
	Kick    = "kick"
	Promote = "promote"
	Notice  = "notice"
)

// A Rank is a standing in a band.
type Rank struct {
	Name string
	May  []string
}

// Config describes a kind of band.
type Config struct {
	// Pack begins the names that saves know. Noun is what players call a band, and Channel its chat.
	Pack, Noun, Channel string
	Size                int
	// Ranks go from the leader's, who may do anything, down to a newcomer's.
	Ranks []Rank
	// Casual bands begin with an invitation, end when one member is left, and pass the lead on when the leader is away.
	Casual bool
	// Cost is what founding takes.
	Cost goods.Cost
	// Settled, if set, runs when a player's try at founding or joining has been answered.
	Settled func(a game.Actor, in bool) error
	// Changed, if set, runs on a band's shared entity when its roll has changed. One that has ended has no members.
	Changed func(e game.Entity, was, now Roll)
	// Invited runs when a player has got an invitation.
	Invited func(a game.Actor)
}

// A Member is one line of a roll.
type Member struct {
	directory.Person
	Ticket int64
	Rank   string `json:",omitempty"`
	Online bool   `json:",omitempty"`
}

// A Roll lists a band's members.
type Roll struct {
	// ID differs between any two bands, even of one name.
	ID, Name, Notice string
	Version          int64
	Leader           game.ID
	Members          []Member
	Holdings         []Holding `json:",omitempty"`
}

// A Holding is something in the world that belongs to a band.
type Holding struct {
	ID game.ID
	At game.Place
	// Chief marks the one that matters most, such as a town's hall.
	Chief bool `json:",omitempty"`
}

// Holding returns where a thing is among the holdings, or -1.
func (r Roll) Holding(id game.ID) int {
	return slices.IndexFunc(r.Holdings, func(h Holding) bool { return h.ID == id })
}

// Index returns where a player is on the roll, or -1.
func (r Roll) Index(id game.ID) int {
	return slices.IndexFunc(r.Members, func(m Member) bool { return m.ID == id })
}

func (r Roll) online() (ids []game.ID) {
	for _, m := range r.Members {
		if m.Online {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// A Seat is a player's place in a band.
type Seat struct {
	// Key is that of the band that they are in or have asked to join; ID and Name are set once they are in.
	Key, ID, Name string
	Ticket        int64
}

// An Offer is an invitation, as its player keeps it.
type Offer struct {
	Key, Name, From string
	Until           time.Duration
}

// A request is what a player asks of a band.
type request struct {
	Verb   string
	From   directory.Person
	Ticket int64
	// Whom is the one it is about. N is a version for a beat, and a step for a change of rank.
	Whom directory.Person `json:",omitzero"`
	Text string           `json:",omitempty"`
	N    int64            `json:",omitempty"`
}

// A verdict tells a player that they are in, if it has a roll, or else out.
type verdict struct {
	Ticket int64
	Roll   *Roll
	Text   string
}

// presence says who is online. It changes often, so it travels and is kept apart from the roll.
type presence struct {
	Band   string
	Online []game.ID
}

type line struct{ From, Text string }

// A Kind is one zone's rules for a kind of band.
type Kind struct {
	Config
	dir *directory.Directory

	rolls   game.Component[Roll]
	leases  game.Component[leases]
	sweep   game.Timer
	channel game.Channel

	seats   game.Component[Seat]
	copies  game.Component[Roll]
	online  game.Component[[]game.ID]
	offers  game.Component[[]Offer]
	paid    game.Component[goods.Receipt]
	beating game.Timer
	probe   directory.Call

	request  post.Letter[request]
	verdict  post.Letter[verdict]
	copy     post.Letter[Roll]
	presence post.Letter[presence]
	offer    post.Letter[Offer]
	line     post.Letter[line]
}

// New adds a kind of band.
func New(r *game.Registry, cfg Config) *Kind {
	name := cfg.Pack + "."
	k := &Kind{
		Config: cfg, dir: directory.From(r),
		rolls:  game.NewComponent(r, name+"roll", game.ComponentConfig[Roll]{}),
		leases: game.NewComponent(r, name+"leases", game.ComponentConfig[leases]{}),
		seats:  game.NewComponent(r, name+"seat", game.ComponentConfig[Seat]{}),
		copies: game.NewComponent(r, name+"copy", game.ComponentConfig[Roll]{}),
		online: game.NewComponent(r, name+"online", game.ComponentConfig[[]game.ID]{Soft: true}),
		offers: game.NewComponent(r, name+"offers", game.ComponentConfig[[]Offer]{}),
		paid:   game.NewComponent(r, name+"paid", game.ComponentConfig[goods.Receipt]{}),
	}
	k.request = post.ForShared(r, name+"request", k.serve)
	k.sweep = r.Timer(name+"sweep", func(e game.Entity, _ game.Args) error {
		k.open(e).close()
		return nil
	})
	k.channel = r.Channel(cfg.Noun, func(e game.Entity, from game.Speaker, text string) error {
		k.line.Notify(e.Zone(), line{from.Name, text}, k.rolls.Get(e).online()...)
		return nil
	})
	k.addMember(r, name)
	return k
}

// Rank returns a member's place among the ranks. One whose rank is no longer defined has the lowest.
func (k *Kind) Rank(roll Roll, m Member) int {
	if m.ID == roll.Leader {
		return 0
	}
	if i := slices.IndexFunc(k.Ranks[1:], func(r Rank) bool { return r.Name == m.Rank }); i >= 0 {
		return i + 1
	}
	return len(k.Ranks) - 1
}

// Title returns the name of a player's rank, or "".
func (k *Kind) Title(a game.Actor) string {
	roll := k.Roll(a)
	if i := roll.Index(a.ID()); i >= 0 {
		return k.Ranks[k.Rank(roll, roll.Members[i])].Name
	}
	return ""
}

// May reports whether a player has a power.
func (k *Kind) May(roll Roll, id game.ID, power string) bool {
	i := roll.Index(id)
	return i >= 0 && (id == roll.Leader || slices.Contains(k.Ranks[k.Rank(roll, roll.Members[i])].May, power))
}

// Over reports whether a player has a power, and a higher rank than another member.
func (k *Kind) Over(roll Roll, id game.ID, power string, other Member) bool {
	return k.May(roll, id, power) && k.Rank(roll, roll.Members[roll.Index(id)]) < k.Rank(roll, other)
}
