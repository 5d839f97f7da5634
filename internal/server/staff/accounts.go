//go:build !js

package staff

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/front"
	"github.com/holm-engine/holm/internal/server/world"
)

// An Account is one as staff see it.
type Account struct {
	ID      int64  `json:"id"`
	Name    string `json:"name"`
	Role    Role   `json:"role"`
	Guest   bool   `json:"guest"`
	Created Time   `json:"created"`
	// Seen is when it last entered or left the world, and Address from where.
	Seen    Time   `json:"seen,omitempty"`
	Address string `json:"address,omitempty"`
}

// A Character is one by name. Its Account is 0 if it is unclaimed.
type Character struct {
	ID      uint64
	Name    string
	Account int64
	Retired bool
}

func (s *Service) accounts(ctx context.Context, where string, args ...any) ([]Account, error) {
	return db.Rows(ctx, s.people.Read, func(a *Account) []any {
		return []any{&a.ID, &a.Name, &a.Role, &a.Guest, &a.Created, &a.Seen, &a.Address}
	},
		`SELECT id, name, role, guest, created, seen, address FROM accounts WHERE NOT deleted AND `+where, args...)
}

func (s *Service) characters(ctx context.Context, where string, args ...any) ([]Character, error) {
	if err := s.people.CatchUp(ctx, where, args...); err != nil {
		return nil, err
	}
	return db.Rows(ctx, s.people.Read, func(c *Character) []any { return []any{&c.ID, &c.Name, &c.Account, &c.Retired} },
		`SELECT id, name, coalesce(account, 0), id IN (SELECT id FROM retired) FROM characters WHERE `+where, args...)
}

// Standing returns an account as it is now. One that is deleted or banned is [ErrForbidden].
func (s *Service) Standing(ctx context.Context, id int64) (Account, error) {
	found, err := s.accounts(ctx, `id = $1`, id)
	switch {
	case err != nil:
		return Account{}, err
	case len(found) == 0:
		return Account{}, forbid("that takes an account")
	case s.inForce.Load().on(Ban, id, "", s.now()) != nil:
		return Account{}, forbid("this account is banned")
	}
	return found[0], nil
}

// account never takes a character's name, which another player could have chosen to be mistaken for the account.
func (c *call) account(name string) (Account, error) {
	name = strings.TrimPrefix(name, "@")
	found, err := c.accounts(c.ctx, `name_key = $1`, names.Key(name))
	if err != nil {
		return Account{}, err
	} else if len(found) == 0 {
		return Account{}, fmt.Errorf("no account is named %q; give the name that it logs in with, which whois finds from a character's", name)
	}
	return found[0], nil
}

// lookUp returns the character of a name, if any. Unclaimed ones may look alike, so the exact name comes first.
func (c *call) lookUp(name string) ([]Character, error) {
	return c.characters(c.ctx, `name_key = $1 AND name <> $3 ORDER BY name = $2 DESC, id LIMIT 1`, names.Key(name), name, deletedName)
}

// character returns a character that can still be played, and its account if it has one.
func (c *call) character(name string) (Character, Account, error) {
	found, err := c.lookUp(name)
	switch {
	case err != nil:
		return Character{}, Account{}, err
	case len(found) == 0:
		return Character{}, Account{}, fmt.Errorf(`no character is named %q; in chat, a name with spaces goes in "quotes"`, name)
	case found[0].Retired:
		return Character{}, Account{}, fmt.Errorf("%s has ended for good", found[0].Name)
	}
	owner, err := c.owner(found[0])
	return found[0], owner, err
}

func (c *call) owner(of Character) (Account, error) {
	if of.Account == 0 {
		return Account{Name: of.Name, Role: Player}, nil
	}
	found, err := c.accounts(c.ctx, `id = $1`, of.Account)
	if err != nil {
		return Account{}, err
	} else if len(found) == 0 {
		return Account{}, fmt.Errorf("the account of %s is deleted", of.Name)
	}
	return found[0], nil
}

// player finds an account by a character's name, or else by its own. That of an unclaimed character has no ID.
func (c *call) player(name string) (Account, []Character, error) {
	var found []Character
	var a Account
	var err error
	if !strings.HasPrefix(name, "@") {
		if found, err = c.lookUp(name); err != nil {
			return a, nil, err
		}
	}
	if len(found) > 0 {
		a, err = c.owner(found[0])
	} else if a, err = c.account(name); err != nil && !strings.HasPrefix(name, "@") {
		err = fmt.Errorf(`no character or account is named %q; in chat, a name with spaces goes in "quotes"`, name)
	}
	if err == nil && a.ID != 0 {
		found, err = c.characters(c.ctx, `account = $1 ORDER BY id`, a.ID)
	}
	return a, found, err
}

func (c *call) who() (Result, error) {
	if c.world == nil {
		return Result{}, errStopped
	}
	players := c.Players()
	result := Result{Text: fmt.Sprintf("%d playing.", len(players))}
	for _, p := range players {
		result.Lines = append(result.Lines, fmt.Sprintf("%s, in %s, from %s", p.Name, p.Zone, front.ParseAddress(p.Remote)))
	}
	return result, nil
}

func (c *call) whois() (Result, error) {
	a, characters, err := c.player(c.args["player"])
	if err != nil {
		return Result{}, err
	} else if a.ID == 0 {
		return done("%s belongs to no account.", a.Name)
	}
	result := Result{Text: fmt.Sprintf("The account %s is %s, since %s.", a.Name, a.Role.withArticle(), a.Created)}
	for _, character := range characters {
		line := "Character: " + character.Name
		if character.Retired {
			line += " (ended)"
		}
		result.Lines = append(result.Lines, line)
	}
	if a.Seen != 0 {
		result.Lines = append(result.Lines, fmt.Sprintf("Last seen %s, from %s", a.Seen, a.Address))
	}
	all, err := c.Sanctions(c.ctx)
	for _, s := range all {
		if s.Account == a.ID {
			result.Lines = append(result.Lines, s.String())
		}
	}
	return result, err
}

func (c *call) kick() (Result, error) {
	a, characters, err := c.player(c.args["player"])
	if err == nil {
		err = c.outranks(a)
	}
	if err != nil {
		return Result{}, err
	}
	if _, err := c.people.Write.ExecContext(c.ctx, `DELETE FROM sessions WHERE character_id IN (SELECT id FROM characters WHERE account = $1)`, a.ID); err != nil {
		return Result{}, err
	}
	why := "A moderator has logged you out." + because(c.args["reason"])
	if c.cfg.LoggedOut != nil && a.ID != 0 {
		c.cfg.LoggedOut(a.ID, why)
	}
	var dropped []string
	for _, p := range c.Players() {
		if slices.ContainsFunc(characters, func(own Character) bool { return own.ID == p.Character }) {
			c.obey(world.Order{Character: p.Character, Drop: why})
			dropped = append(dropped, p.Name)
		}
	}
	if len(dropped) == 0 {
		return done("%s is not playing, and will have to log in again.", c.args["player"])
	}
	return done("Logged %s out.", strings.Join(dropped, " and "))
}

func because(reason string) string {
	if reason == "" {
		return ""
	}
	return " Reason: " + reason
}

// spare refuses to take the last admin away, except at the console.
func (c *call) spare(a Account) error {
	if a.Role != Admin || c.from.console {
		return nil
	}
	others, err := c.accounts(c.ctx, `role = 'admin' AND id <> $1 LIMIT 1`, a.ID)
	if err == nil && len(others) == 0 {
		err = fmt.Errorf("%s is the only admin; make another first", a.Name)
	}
	return err
}

func (c *call) setRole() (Result, error) {
	role := Role(c.args["role"])
	a, err := c.account(c.args["account"])
	if err == nil && role != Admin {
		err = c.spare(a)
	}
	if err != nil {
		return Result{}, err
	} else if a.Guest && role != Player {
		return Result{}, fmt.Errorf("%s is a guest, who must choose a name and a password first", a.Name)
	}
	if _, err := c.people.Write.ExecContext(c.ctx, `UPDATE accounts SET role = $1 WHERE id = $2`, string(role), a.ID); err != nil {
		return Result{}, err
	}
	for _, p := range c.Players() {
		if p.Account == a.ID {
			c.obey(world.Order{Character: p.Character, Role: string(role), Tell: "You are now " + role.withArticle() + "."})
		}
	}
	return Result{Text: fmt.Sprintf("%s now has the role %s.", a.Name, role)}, c.refresh(c.ctx)
}

func (c *call) invite() (Result, error) {
	code, err := account.InviteCode(c.ctx, c.people, c.cfg.Now())
	return Result{Code: code, Text: fmt.Sprintf("This code makes one account, within %.0f days.", account.InviteLife.Hours()/24)}, err
}

func (c *call) resetCode() (Result, error) {
	a, err := c.account(c.args["account"])
	if err != nil {
		return Result{}, err
	}
	code, err := account.ResetCode(c.ctx, c.people, a.ID, c.cfg.Now())
	return Result{Code: code, Text: fmt.Sprintf(`This code sets the password of %s once, within %.0f hours. Its player chooses "Forgot your password?".`,
		a.Name, account.ResetLife.Hours())}, err
}

func (c *call) claimCode() (Result, error) {
	name := c.args["character"]
	code, operator, err := account.ClaimCode(c.ctx, c.people, name, c.cfg.Now())
	text := fmt.Sprintf(`This code claims %q once, within %.0f days. Its player logs in and chooses "Claim a character".`, name, account.ClaimLife.Hours()/24)
	if operator {
		text += " That character is an operator, so the account that claims it becomes an admin."
	}
	return Result{Code: code, Text: text}, err
}
