//go:build !js

package panel

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/sim"
)

var totalSpans = []span{{"day", day, time.Hour}, {"week", 7 * day, time.Hour}, {"month", 30 * day, 6 * time.Hour}, {"year", 365 * day, day}}

// A kind is the books of one item. Change is over a page's period.
type kind struct {
	Name, Title            string
	Made, Destroyed, Exist int64
	Change                 int64
}

// kinds returns every item that has ever been made, by name.
func (p *Panel) kinds(ctx context.Context, over period) ([]kind, error) {
	all, err := db.Rows(ctx, p.cfg.DB.Read, func(k *kind) []any { return []any{&k.Name, &k.Made, &k.Destroyed, &k.Change} },
		`SELECT proto, sum(made), sum(destroyed), coalesce((SELECT count FROM totals WHERE proto = ledger.proto AND hour < $1 ORDER BY hour DESC LIMIT 1), 0)
		FROM ledger GROUP BY proto ORDER BY proto`, over.start)
	for i := range all {
		k := &all[i]
		k.Title, k.Exist = titleOf(p.cfg.Game(), k.Name), k.Made-k.Destroyed
		k.Change = k.Exist - k.Change
	}
	return all, err
}

// totalChart draws how many there were of some kinds together. A total holds until the next is noted.
func (p *Panel) totalChart(ctx context.Context, title string, over period, kinds ...kind) (chart, error) {
	type row struct {
		proto       string
		hour, count int64
	}
	query, args := `SELECT proto, hour, count FROM totals WHERE hour >= $1`, []any{over.start}
	if len(kinds) == 1 {
		query, args = query+` AND proto = $2`, append(args, kinds[0].Name)
	}
	rows, err := db.Rows(ctx, p.cfg.DB.Read, func(r *row) []any { return []any{&r.proto, &r.hour, &r.count} }, query+` ORDER BY hour`, args...)
	var total, now float64
	counts := map[string]int64{}
	for _, k := range kinds {
		counts[k.Name] = k.Exist - k.Change
		total, now = total+float64(counts[k.Name]), now+float64(k.Exist)
	}
	values := over.blank()
	for step := range values {
		for ; len(rows) > 0 && rows[0].hour < over.start+int64(step+1)*over.seconds(); rows = rows[1:] {
			if earlier, wanted := counts[rows[0].proto]; wanted {
				total, counts[rows[0].proto] = total+float64(rows[0].count-earlier), rows[0].count
			}
		}
		values[step] = total
	}
	values[len(values)-1] = now
	return over.plot(title, inNumber, series{values: values}), err
}

// moneyOf names the item that the pack money would take for a game's currency.
func moneyOf(g *content.Game) string {
	for path, data := range g.Files {
		var file struct{ Money struct{ Item string } }
		if strings.HasSuffix(strings.ToLower(path), ".toml") && bytes.Contains(data, []byte("money")) &&
			toml.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &file) == nil && file.Money.Item != "" {
			return file.Money.Item
		}
	}
	return "coin"
}

func (p *Panel) showEconomy(v *Visit) (err error) {
	page := struct {
		Period period
		Charts []chart
		Kinds  []kind
	}{Period: choosePeriod(v.FormValue("span"), totalSpans, time.Now())}
	if page.Kinds, err = p.kinds(v.Context(), page.Period); err != nil {
		return err
	}
	g, goods := p.cfg.Game(), page.Kinds
	if def := g.Proto(moneyOf(g)); def != nil {
		money := kind{Name: def.Name}
		if i := slices.IndexFunc(goods, func(k kind) bool { return k.Name == def.Name }); i >= 0 {
			money, goods = goods[i], slices.Concat(goods[:i], goods[i+1:])
		}
		c, err := p.totalChart(v.Context(), "Money: "+def.Title, page.Period, money)
		if err != nil {
			return err
		}
		page.Charts = append(page.Charts, c)
	}
	c, err := p.totalChart(v.Context(), "Goods of all kinds", page.Period, goods...)
	if err != nil {
		return err
	}
	page.Charts = append(page.Charts, c)
	return v.Show(Page{Title: "Economy", Name: "economy", Data: page})
}

func (p *Panel) showKind(v *Visit) error {
	ctx, name := v.Context(), v.PathValue("name")
	page := struct {
		Kind   kind
		Period period
		Chart  chart
		Stacks []store.Stack
		Cut    bool
	}{Period: choosePeriod(v.FormValue("span"), totalSpans, time.Now())}
	kinds, err := p.kinds(ctx, page.Period)
	i := slices.IndexFunc(kinds, func(k kind) bool { return k.Name == name })
	if err != nil || i < 0 {
		return cmp.Or(err, Refuse(http.StatusNotFound, "No item of that name has ever been made."))
	}
	page.Kind = kinds[i]
	if page.Chart, err = p.totalChart(ctx, "In the world", page.Period, page.Kind); err != nil {
		return err
	}
	if v.Account.Role.AtLeast(staff.Moderator) {
		if page.Stacks, err = p.store.Stacks(ctx, name); err != nil {
			return err
		}
		slices.SortStableFunc(page.Stacks, func(a, b store.Stack) int { return cmp.Compare(b.Count, a.Count) })
		page.Cut = len(page.Stacks) == store.MaxListed
	}
	return v.Show(Page{Title: page.Kind.Title, Name: "kind", Data: page})
}

func (p *Panel) showHistory(v *Visit) error {
	id := number(v.FormValue("id"))
	if id == 0 {
		return Refuse(http.StatusBadRequest, "A stack's id is a whole number. A bag, and the page of each kind of item, list them.")
	}
	lines, err := p.store.History(v.Context(), sim.ID(id))
	if err != nil {
		return err
	}
	return v.Show(Page{Title: fmt.Sprint("Stack ", id), Name: "history", Data: struct {
		Lines []store.Line
		Cut   bool
		Days  float64
	}{lines, len(lines) == store.MaxListed, math.Round(store.HistoryAge.Hours() / 24)}})
}
