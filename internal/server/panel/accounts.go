//go:build !js

package panel

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/sim"
)

// number returns the id that some text is, or 0.
func number(text string) int64 {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil || n < 0 {
		return 0
	}
	return n
}

// A profile is an account with all that the pages say beside it.
type profile struct {
	staff.Account
	Characters []staff.Character
	Sanctions  []staff.Sanction
	Playing    bool
}

func (p *Panel) profiles(ctx context.Context, accounts ...staff.Account) ([]profile, error) {
	sanctions, err := p.cfg.Staff.Sanctions(ctx)
	if err != nil {
		return nil, err
	}
	playing := map[int64]bool{}
	for _, player := range p.cfg.Staff.Players() {
		playing[player.Account] = true
	}
	var all []profile
	for _, a := range accounts {
		characters, err := p.cfg.Staff.Characters(ctx, a.ID)
		if err != nil {
			return nil, err
		}
		own := slices.DeleteFunc(slices.Clone(sanctions), func(s staff.Sanction) bool { return s.Account != a.ID })
		all = append(all, profile{a, characters, own, playing[a.ID]})
	}
	return all, nil
}

func (p *Panel) showAccounts(v *Visit) error {
	page := struct {
		Search    string
		Accounts  []profile
		Unclaimed []staff.Character
		Older     int64
	}{Search: v.FormValue("search")}
	accounts, err := p.cfg.Staff.Accounts(v.Context(), page.Search, cmp.Or(number(v.FormValue("before")), math.MaxInt64))
	if err != nil {
		return err
	} else if len(accounts) == staff.PageLines {
		page.Older = accounts[len(accounts)-1].ID
	}
	if page.Accounts, err = p.profiles(v.Context(), accounts...); err != nil {
		return err
	}
	if page.Unclaimed, err = p.cfg.Staff.Unclaimed(v.Context(), page.Search); err != nil {
		return err
	}
	return v.Show(Page{Title: "Accounts", Name: "accounts", Data: page})
}

var errNoAccount = Refuse(http.StatusNotFound, "There is no such account. It may have been deleted.")

func (p *Panel) showAccount(v *Visit) error {
	account, found, err := p.cfg.Staff.Account(v.Context(), number(v.PathValue("id")))
	if !found {
		return cmp.Or(err, errNoAccount)
	}
	profiles, err := p.profiles(v.Context(), account)
	if err != nil {
		return err
	}
	return v.Show(Page{Title: account.Name, Name: "account", Data: profiles[0]})
}

// A held is an item in a character's bag, or in something that they hold.
type held struct {
	ID                  sim.ID
	Proto, Title, Where string
	Count               int64
	Facts               []fact
}

// maxFact is how many bytes of a variable or a component are shown.
const maxFact = 500

type fact struct{ Name, Value string }

type characterPage struct {
	staff.Character
	Owner         staff.Account
	Saved         sim.FoundCharacter
	Playing       bool
	Bag           []held
	Skills, Facts []fact
}

func (p *Panel) showCharacter(v *Visit) error {
	ctx, g := v.Context(), p.cfg.Game()
	character, found, err := p.cfg.Staff.Character(ctx, number(v.PathValue("id")))
	if !found {
		return cmp.Or(err, Refuse(http.StatusNotFound, "There is no such character."))
	}
	page := characterPage{Character: character}
	if page.Owner, _, err = p.cfg.Staff.Account(ctx, character.Account); err != nil {
		return err
	}
	if page.Saved, err = p.store.FindCharacter(ctx, sim.ID(character.ID)); err != nil {
		return err
	}
	for _, player := range p.cfg.Staff.Players() {
		page.Playing = page.Playing || player.Character == character.ID
	}
	if r := page.Saved.Record; r != nil {
		page.Bag, page.Facts = holdings(g, r, "bag"), facts(r)
		for _, s := range r.Skills {
			value := grouped(s.XP) + " xp"
			if def := g.Skill(s.Name); def != nil {
				value = "level " + strconv.Itoa(def.Level(s.XP)) + ", " + value
			}
			page.Skills = append(page.Skills, fact{s.Name, value})
		}
	}
	return v.Show(Page{Title: character.Name, Name: "character", Data: page})
}

// holdings lists the items in a record at any depth. What holds items and is none, such as a bank's box, only names their place.
func holdings(g *content.Game, holder *sim.Record, where string) (all []held) {
	for i := range holder.Holds {
		r := &holder.Holds[i]
		item := held{r.ID, r.Proto, cmp.Or(r.Title, titleOf(g, r.Proto)), where, r.Count, facts(r)}
		if r.Worn != "" {
			item.Where = "worn: " + r.Worn
		}
		if r.Count > 0 {
			all = append(all, item)
		}
		all = append(all, holdings(g, r, "in "+item.Title)...)
	}
	return all
}

func titleOf(g *content.Game, proto string) string {
	if def := g.Proto(proto); def != nil {
		return def.Title
	}
	return proto
}

// facts returns what content keeps on an entity, as it is saved.
func facts(r *sim.Record) (all []fact) {
	for _, variable := range r.Vars {
		value, _ := json.Marshal(variable.Value) // it was read from JSON
		all = append(all, fact{variable.Name, clip(string(value), maxFact)})
	}
	for _, c := range r.Components {
		all = append(all, fact{c.Name, clip(string(c.Data), maxFact)})
	}
	return all
}
