//go:build !js

package staff

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/front"
	"github.com/holm-engine/holm/internal/server/world"
)

const (
	// refreshEvery is the most that a mute outlasts its time, or that another process's change goes unseen.
	refreshEvery = 2 * time.Second
	maxSanctions = 10_000
	maxSpan      = 3650 * 24 * time.Hour
	// widest4 and widest6 are the shortest prefixes that can be banned.
	widest4, widest6 = 8, 24
)

// A Kind is what a sanction forbids.
type Kind string

// The kinds.
const (
	Ban  Kind = "ban"
	Mute Kind = "mute"
)

func (k Kind) past() string {
	if k == Ban {
		return "banned"
	}
	return "muted"
}

// A Sanction is a ban or a mute, of an account or else of a network.
type Sanction struct {
	Kind    Kind  `json:"kind"`
	Account int64 `json:"-"`
	// Who is @ and the account's name, or the network, as unban and unmute take it.
	Who string `json:"-"`
	// Ends is 0 for never.
	Ends   Time   `json:"ends,omitempty"`
	Reason string `json:"reason"`
	At     Time   `json:"at"`
	By     string `json:"-"`
}

func (s Sanction) term() string {
	if s.Ends == 0 {
		return s.Kind.past() + " for good"
	}
	return fmt.Sprintf("%s until %s", s.Kind.past(), s.Ends)
}

func (s Sanction) String() string {
	return fmt.Sprintf("%s is %s, by %s.%s", s.Who, s.term(), s.By, because(s.Reason))
}

// notice is what the player is told.
func (s Sanction) notice() string {
	if s.Account == 0 {
		return "Your address is " + s.term() + "." + because(s.Reason)
	}
	return "You are " + s.term() + "." + because(s.Reason)
}

// Sanctions returns those in force, the newest first.
func (s *Service) Sanctions(ctx context.Context) ([]Sanction, error) {
	return db.Rows(ctx, s.people.Read, func(v *Sanction) []any { return []any{&v.Kind, &v.Account, &v.Who, &v.Ends, &v.Reason, &v.At, &v.By} },
		`SELECT kind, account, coalesce('@' || a.name, network), ends, reason, at, set_by FROM sanctions LEFT JOIN accounts a ON a.id = account
		WHERE ends = 0 OR ends > $1 ORDER BY at DESC`, int64(s.now()))
}

// sanctions are those in force, indexed. They never change once made.
type sanctions struct {
	list      []Sanction
	byAccount map[int64][]*Sanction
	byNetwork map[netip.Prefix][]*Sanction
	// widths are those of the networks.
	widths []int
	// exempt holds moderators and admins, who cannot be locked out with a neighbour.
	exempt []int64
}

func index(list []Sanction, exempt []int64) *sanctions {
	x := &sanctions{list: list, exempt: exempt, byAccount: map[int64][]*Sanction{}, byNetwork: map[netip.Prefix][]*Sanction{}}
	for i := range list {
		if s := &list[i]; s.Account != 0 {
			x.byAccount[s.Account] = append(x.byAccount[s.Account], s)
		} else if network, err := netip.ParsePrefix(s.Who); err == nil {
			x.byNetwork[network], x.widths = append(x.byNetwork[network], s), append(x.widths, network.Bits())
		}
	}
	slices.Sort(x.widths)
	x.widths = slices.Compact(x.widths)
	return x
}

// on returns a sanction that falls on an account, which may be 0, at a host:port.
func (x *sanctions) on(kind Kind, account int64, remote string, now Time) *Sanction {
	candidates := slices.Clip(x.byAccount[account])
	if len(x.widths) > 0 && !slices.Contains(x.exempt, account) {
		address := front.ParseAddress(remote)
		for _, bits := range x.widths {
			if network, err := address.Prefix(bits); err == nil {
				candidates = append(candidates, x.byNetwork[network]...)
			}
		}
	}
	for _, s := range candidates {
		if s.Kind == kind && (s.Ends == 0 || s.Ends > now) {
			return s
		}
	}
	return nil
}

// Verdict returns what an account, which may be 0, at a host:port is told if it is banned, and if it is muted. It does not block.
func (s *Service) Verdict(account int64, remote string) (banned, muted string) {
	x, now := s.inForce.Load(), s.now()
	if ban := x.on(Ban, account, remote, now); ban != nil {
		banned = ban.notice()
	}
	if mute := x.on(Mute, account, remote, now); mute != nil {
		muted = mute.notice()
	}
	return banned, muted
}

// refresh reads the sanctions, and applies them to those who are playing.
func (s *Service) refresh(ctx context.Context) error {
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	list, err := s.Sanctions(ctx)
	if err != nil {
		return err
	}
	exempt, err := db.Rows(ctx, s.people.Read, db.Column[int64], `SELECT id FROM accounts WHERE role <> 'player' AND role <> 'builder'`)
	if err != nil {
		return err
	}
	before := s.inForce.Swap(index(list, exempt))
	if len(list)+len(before.list) == 0 {
		return nil
	}
	for _, p := range s.node.Seated() {
		switch banned, muted := s.Verdict(p.Account, p.Remote); {
		case banned != "":
			s.obey(world.Order{Character: p.Character, Drop: banned})
		case muted != p.Muted && muted == "":
			s.obey(world.Order{Character: p.Character, Muted: &muted, Tell: "You can talk again."})
		case muted != p.Muted:
			s.obey(world.Order{Character: p.Character, Muted: &muted, Tell: muted})
		}
	}
	if s.cfg.Sanctioned != nil && !slices.Equal(list, before.list) {
		s.cfg.Sanctioned()
	}
	return s.refreshCurbs(ctx)
}

// parseSpan returns 0 for ever.
func parseSpan(typed string) (time.Duration, error) {
	text := strings.ToLower(typed)
	if text == "forever" {
		return 0, nil
	}
	span, err := time.ParseDuration(text)
	for suffix, unit := range map[string]time.Duration{"d": 24 * time.Hour, "w": 7 * 24 * time.Hour} {
		if digits, ok := strings.CutSuffix(text, suffix); ok {
			var n uint64
			n, err = strconv.ParseUint(digits, 10, 12)
			span = time.Duration(n) * unit
		}
	}
	if err != nil || span < time.Second || span > maxSpan {
		return 0, fmt.Errorf("%q is not a time; give one such as 30m, 12h, 7d or 2w, up to 3650d, or forever", typed)
	}
	return span, nil
}

// parseNetwork widens one IPv6 address to the /64 that a home has.
func parseNetwork(typed string) (netip.Prefix, bool) {
	network, err := netip.ParsePrefix(typed)
	if address := front.ParseAddress(typed); address.IsValid() {
		network, err = address.Prefix(min(address.BitLen(), 64))
	} else if err == nil && network.Addr().Is4In6() {
		network, err = network.Addr().Unmap().Prefix(network.Bits() - 96)
	}
	return network.Masked(), err == nil
}

// target returns the account or the network that an act is aimed at, and how to name it.
func (c *call) target() (account int64, network, who string, err error) {
	typed := c.args["who"]
	if prefix, ok := parseNetwork(typed); ok {
		// A name may be made of digits and dots. The address can still be given with its /32.
		if namesakes, err := c.lookUp(typed); err != nil || len(namesakes) == 0 || namesakes[0].Name != typed {
			if prefix.Bits() < widest4 || prefix.Addr().Is6() && prefix.Bits() < widest6 {
				err = fmt.Errorf("%s is too wide; the widest are /%d, and /%d for IPv6", prefix, widest4, widest6)
			}
			return 0, prefix.String(), prefix.String(), err
		}
	}
	a, _, err := c.player(typed)
	switch {
	case err != nil:
	case a.ID == 0:
		err = fmt.Errorf("%s belongs to no account; give their address, which who shows", a.Name)
	case a.ID == c.by.ID:
		err = errors.New("that is your own account")
	default:
		err = c.outranks(a)
	}
	return a.ID, "", "The account " + a.Name, err
}

func impose(kind Kind) func(*call) (Result, error) {
	return func(c *call) (Result, error) {
		account, network, who, err := c.target()
		if err != nil {
			return Result{}, err
		}
		span, err := parseSpan(c.args["time"])
		if err != nil {
			return Result{}, err
		} else if len(c.inForce.Load().list) >= maxSanctions {
			return Result{}, fmt.Errorf("%d bans and mutes are in force, which is the most; end some first", maxSanctions)
		}
		s := Sanction{Kind: kind}
		if span > 0 {
			s.Ends = c.now().add(span)
		}
		_, err = c.people.Write.ExecContext(c.ctx, `INSERT INTO sanctions (kind, account, network, ends, reason, at, set_by) VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (kind, account, network) DO UPDATE SET ends = excluded.ends, reason = excluded.reason, at = excluded.at, set_by = excluded.set_by`,
			string(kind), account, network, int64(s.Ends), c.args["reason"], int64(c.now()), c.by.Name)
		if err != nil {
			return Result{}, err
		}
		return Result{Text: fmt.Sprintf("%s is %s.", who, s.term())}, c.refresh(c.ctx)
	}
}

func lift(kind Kind) func(*call) (Result, error) {
	return func(c *call) (Result, error) {
		account, network, who, err := c.target()
		if err != nil {
			return Result{}, err
		}
		lifted, err := db.Rows(c.ctx, c.people.Write, db.Column[int64], `DELETE FROM sanctions WHERE kind = $1 AND account = $2 AND network = $3
			AND (ends = 0 OR ends > $4) RETURNING at`, string(kind), account, network, int64(c.now()))
		if err != nil {
			return Result{}, err
		} else if len(lifted) == 0 {
			return Result{}, fmt.Errorf("%s is not %s; bans lists those who are", c.args["who"], kind.past())
		}
		return Result{Text: fmt.Sprintf("%s is no longer %s.", who, kind.past())}, c.refresh(c.ctx)
	}
}

func (c *call) bans() (Result, error) {
	all, err := c.Sanctions(c.ctx)
	return listed(all, "in force"), err
}

func listed[T fmt.Stringer](all []T, what string) Result {
	result := Result{Text: fmt.Sprintf("%d %s.", len(all), what)}
	for _, v := range all {
		result.Lines = append(result.Lines, v.String())
	}
	return result
}
