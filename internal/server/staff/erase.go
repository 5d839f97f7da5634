//go:build !js

package staff

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	deletedName = "(deleted)"
	// guestLife is how long a guest's account lasts without play.
	guestLife = 30 * 24 * time.Hour
	// tidyBatch is how many guests are deleted, and how many characters ended, in one round.
	tidyBatch = 32
	// maxExported is how many of the latest lines of each log an export has.
	maxExported = 20_000
)

// An export is all that is kept about an account, apart from secrets and what others said.
type export struct {
	Account    Account             `json:"account"`
	Characters []exportedCharacter `json:"characters"`
	Sanctions  []Sanction          `json:"sanctions"`
	Reports    []Report            `json:"reports"`
	Chat       []Line              `json:"chat"`
	Trades     []Line              `json:"trades"`
}

type exportedCharacter struct {
	Name  string      `json:"name"`
	Ended bool        `json:"ended"`
	Zone  string      `json:"zone,omitempty"`
	Saved *sim.Record `json:"saved,omitempty"`
}

func (c *call) export() (Result, error) {
	if c.from.character != 0 {
		return Result{}, errors.New("chat cannot carry a file; use the panel or holm admin")
	}
	a, err := c.account(c.args["account"])
	if err != nil {
		return Result{}, err
	}
	file, err := c.gather(c.ctx, a)
	return Result{Text: fmt.Sprintf("Exported the account %s.", a.Name), File: file}, err
}

func (s *Service) gather(ctx context.Context, a Account) ([]byte, error) {
	x := export{Account: a, Characters: []exportedCharacter{}}
	characters, err := s.characters(ctx, `account = $1 ORDER BY id`, a.ID)
	errs := []error{err, s.Flush(ctx)}
	for _, c := range characters {
		found, err := store.New(s.db).FindCharacter(ctx, sim.ID(c.ID))
		x.Characters, errs = append(x.Characters, exportedCharacter{c.Name, c.Retired, found.Zone, found.Record}), append(errs, err)
	}
	x.Sanctions, err = s.Sanctions(ctx)
	x.Sanctions, errs = slices.DeleteFunc(x.Sanctions, func(v Sanction) bool { return v.Account != a.ID }), append(errs, err)
	x.Reports, err = s.findReports(ctx, `reporter = $1 ORDER BY r.id`, a.ID)
	errs = append(errs, err)
	owned, err := s.owned(ctx, a.ID)
	errs = append(errs, err)
	x.Chat, err = s.lines(ctx, `log = 'chat' AND actor <> 0 AND actor IN `+owned+` ORDER BY id DESC LIMIT $1`, maxExported)
	errs = append(errs, err)
	x.Trades, err = s.lines(ctx, `log = 'trade' AND (actor IN `+owned+` OR other IN `+owned+`) ORDER BY id DESC LIMIT $1`, maxExported)
	if err := errors.Join(append(errs, err)...); err != nil {
		return nil, fmt.Errorf("export an account: %w", err)
	}
	slices.Reverse(x.Chat)
	slices.Reverse(x.Trades)
	return json.MarshalIndent(x, "", "  ")
}

func (c *call) erase() (Result, error) {
	a, err := c.account(c.args["account"])
	if err == nil && names.Key(c.args["again"]) != names.Key(c.args["account"]) {
		err = errors.New("the two names differ; give the account's twice")
	}
	if err == nil {
		err = c.spare(a)
	}
	if err == nil {
		err = c.wipe(c.ctx, a.ID)
	}
	if err == nil {
		err = c.endCharacters(c.ctx)
	}
	return Result{Text: fmt.Sprintf("The account %s is deleted.", a.Name)}, err
}

// wipe empties an account, and deletes what it said. Its characters are left for [Service.endCharacters].
func (s *Service) wipe(ctx context.Context, account int64) error {
	if err := s.Flush(ctx); err != nil {
		return err
	}
	// The lines go first, so that a failure leaves an account that can be deleted again.
	owned, err := s.owned(ctx, account)
	if err == nil {
		_, err = s.logs.Write.ExecContext(ctx, `DELETE FROM logs WHERE log IN ('chat', 'report') AND actor <> 0 AND actor IN `+owned)
	}
	if err != nil {
		return err
	}
	id, named := []any{account}, []any{account, deletedName}
	err = s.transact(ctx,
		statement{`UPDATE accounts SET deleted = TRUE, guest = FALSE, name = $2, name_key = $3, password = '', role = 'player', address = '' WHERE id = $1`,
			[]any{account, deletedName, fmt.Sprintf("(deleted %d)", account)}},
		statement{`UPDATE characters SET name = $2 WHERE account = $1`, named},
		statement{`UPDATE reports SET reporter_name = $2 WHERE reporter = $1`, named},
		statement{`DELETE FROM sessions WHERE character_id IN (SELECT id FROM characters WHERE account = $1)`, id},
		statement{`DELETE FROM sanctions WHERE account = $1`, id},
		statement{`DELETE FROM codes WHERE account = $1`, id},
	)
	if err == nil {
		s.dropAll(account, "This account has been deleted.")
	}
	return err
}

func (s *Service) dropAll(account int64, why string) {
	for _, p := range s.Players() {
		if p.Account == account {
			s.obey(world.Order{Character: p.Character, Drop: why})
		}
	}
	if s.cfg.LoggedOut != nil {
		s.cfg.LoggedOut(account, why)
	}
}

// endCharacters has zones retire the characters of deleted accounts, so that the ledger
// and the packs see them go. What a stop or a crash cuts short is done in a later round.
func (s *Service) endCharacters(ctx context.Context) error {
	if s.world == nil {
		return nil
	}
	left, err := s.characters(ctx, `account IN (SELECT id FROM accounts WHERE deleted) AND id NOT IN (SELECT id FROM retired) ORDER BY id DESC LIMIT $1`, tidyBatch)
	for _, c := range left {
		s.obey(world.Order{Character: c.ID, Retire: true})
	}
	return err
}

func (s *Service) tidyAccounts(ctx context.Context) error {
	before := int64(s.now().add(-guestLife))
	idle, err := s.accounts(ctx, `guest AND created < $1 AND seen < $1 ORDER BY id LIMIT $2`, before, tidyBatch)
	if err != nil {
		return err
	}
	for _, a := range idle {
		if !slices.ContainsFunc(s.Players(), func(p world.Player) bool { return p.Account == a.ID }) {
			if err := s.wipe(ctx, a.ID); err != nil {
				return err
			}
		}
	}
	return s.endCharacters(ctx)
}
