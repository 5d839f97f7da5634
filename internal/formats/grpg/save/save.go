//go:build !js

// Package save puts GRPG's players in the save of a game that was just imported.
// It keeps all that it can, and says what it had to change.
package save

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/formats/grpg/convert"
	"github.com/holm-engine/holm/internal/formats/grpg/playerdb"
	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/sim"
)

// Import writes every player and operator to a new save at path, as characters that no
// account owns. It returns a line for each thing that could not be kept as it was.
func Import(ctx context.Context, game *convert.Imported, from *playerdb.Save, path string) (notes []string, err error) {
	d, err := db.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, d.Close()) }()
	if _, err := store.New(d).Claim(ctx, convert.Zone); err != nil {
		return nil, err
	}
	im := &importer{Imported: game, from: from, taken: map[string]bool{}}
	for _, p := range from.Players {
		im.taken[p.Name] = true
	}
	err = db.Transact(ctx, d.Write, func(tx *sql.Tx) error {
		if err := im.addPlayers(ctx, tx); err != nil {
			return err
		}
		return im.addAbsentOperators(ctx, tx)
	})
	return im.notes, err
}

type importer struct {
	*convert.Imported
	from *playerdb.Save
	// taken holds the names that have a character.
	taken map[string]bool
	items sim.ID
	notes []string
}

func (im *importer) note(player, format string, args ...any) {
	im.notes = append(im.notes, fmt.Sprintf("%.40q: ", player)+fmt.Sprintf(format, args...))
}

func (im *importer) addPlayers(ctx context.Context, tx *sql.Tx) error {
	records, now := make([]sim.Record, 0, len(im.from.Players)), time.Now()
	for _, p := range im.from.Players {
		c := account.Unclaimed{Name: im.nameOf(p), Look: convert.Look, Operator: slices.Contains(im.from.Operators, p.Name)}
		id, err := account.AddUnclaimed(ctx, tx, c, now)
		if err != nil {
			return fmt.Errorf("import the player %.40q: %w", p.Name, err)
		}
		r := im.record(p)
		r.ID, r.Title = sim.ID(id), c.Name
		records = append(records, r)
	}
	return store.Seed(ctx, tx, convert.Zone, records)
}

func (im *importer) nameOf(p playerdb.Player) string {
	if account.FitsUnclaimed(p.Name) {
		return p.Name
	}
	name := fmt.Sprint("p", p.ID)
	for n := 2; im.taken[name] || slices.Contains(im.from.Operators, name); n++ {
		name = fmt.Sprintf("p%d-%d", p.ID, n)
	}
	im.taken[name] = true
	im.note(p.Name, "is now %q, since the name is blank, too long or not plain text", name)
	return name
}

func (im *importer) addAbsentOperators(ctx context.Context, tx *sql.Tx) error {
	for _, name := range im.from.Operators {
		switch {
		case im.taken[name]:
		case !account.FitsUnclaimed(name):
			im.note(name, "this operator has never played and has a name that nobody can use, so was left out")
		default:
			im.note(name, "this operator has never played, and gets a new character")
			if _, err := account.AddUnclaimed(ctx, tx, account.Unclaimed{Name: name, Look: convert.Look, Operator: true}, time.Now()); err != nil {
				return fmt.Errorf("import the operator %q: %w", name, err)
			}
		}
	}
	return nil
}
