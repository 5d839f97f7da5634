//go:build !js

// Package account owns accounts, characters, tickets and sessions. It serves
// the lobby's routes, and tells the gateway whom a ticket or token stands for.
// What a character has and where it stands belong to the zones.
//
// Passwords and session tokens are stored only as hashes, and no secret is
// logged. Every table in memory is bounded. docs/lobby.md lists the limits.
package account

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/server/db"
)

const (
	maxCharacters = 8
	// minPassword and maxPassword count bytes.
	minPassword = 8
	maxPassword = 256
)

// Config adjusts a [Service]. Its zero value works.
type Config struct {
	// Looks returns the looks that a new character may have. The first is the default.
	Looks func() []string
	// PerAccount returns how many characters an account may have at once. It defaults to 8.
	PerAccount func() int
	// World is the world's address as clients are told it. It defaults to
	// [lobby.PathWorld], which is relative to the address that they dialled.
	World string
	// PerAddress is how many logins and registrations one address may make in a
	// minute. 0 lifts the limit. Wrong passwords are limited whatever it is.
	PerAddress int
	// Registration defaults to [lobby.Open]. Guests lets people play before they have an account.
	Registration lobby.Registration
	Guests       bool
	// Without a Keeper nobody is banned, and no account can be exported or deleted.
	Keeper Keeper
	// Claimed, if set, is told the name that a character had, once an account has claimed it.
	Claimed func(name string)
	// Log defaults to logging nothing.
	Log *slog.Logger
	// Now defaults to [time.Now].
	Now func() time.Time
	// Cost is the work of hashing a password. Only tests should lower it.
	Cost Cost
}

// A Service is the accounts of one database. It is safe for concurrent use.
type Service struct {
	db     *db.DB
	config Config
	hasher *hasher
	limits *limits
	// secret signs account tokens, which end with the process unless it is shared.
	secret  []byte
	tickets booth
	uses    uses
}

// New returns the service for a database. It starts no goroutine.
func New(d *db.DB, config Config) *Service {
	if config.Looks == nil {
		config.Looks = func() []string { return nil }
	}
	if config.PerAccount == nil {
		config.PerAccount = func() int { return maxCharacters }
	}
	if config.World == "" {
		config.World = lobby.PathWorld
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Service{
		db: d.Login(), config: config, hasher: newHasher(config.Cost), tickets: &tickets{},
		limits: &limits{perAddress: config.PerAddress}, secret: []byte(rand.Text()),
	}
}

// Share makes the service one of several on a PostgreSQL database, which honour each other's
// tickets and tokens. Call it before any other use.
func (s *Service) Share(ctx context.Context) error {
	secret, err := s.db.Key(ctx, "tokens")
	if err != nil {
		return fmt.Errorf("reach the accounts' database: %w", err)
	}
	s.secret, s.tickets = []byte(secret), sharedTickets{s.db}
	return nil
}

type account struct {
	id int64
	// name is set for one that was found by its token.
	name string
	// password is the hash.
	password string
	guest    bool
	// key is set for a guest's that has just been made.
	key *lobby.Credentials
}

// login treats a name that nobody has like one whose password is wrong, in its answer, its work and its limits.
func (s *Service) login(ctx context.Context, from address, c lobby.Credentials) (account, error) {
	key := names.Key(c.Name)
	try := s.limits.attempt(from, key)
	if wait := try.begin(s.config.Now()); wait > 0 {
		return account{}, tooMany("Too many wrong passwords.", wait)
	}
	a, err := s.find(ctx, key)
	right := false
	if err == nil {
		right, err = s.hasher.verify(ctx, norm.NFC.String(c.Password), a.password)
	}
	try.end(s.config.Now(), err == nil && !right)
	if err == nil && !right {
		// The name is left out: people type their password there by mistake.
		s.config.Log.Debug("wrong password", "account", a.id, "from", from)
		err = refuse(http.StatusUnauthorized, "wrong_password", "Wrong name or password.")
	}
	return a, err
}

// find returns the account with a key, or the zero account.
func (s *Service) find(ctx context.Context, key string) (a account, err error) {
	err = s.db.Read.QueryRowContext(ctx, `SELECT id, password, guest FROM accounts WHERE name_key = $1`, key).Scan(&a.id, &a.password, &a.guest)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return a, fmt.Errorf("find an account: %w", err)
	}
	return a, nil
}

func checkName(typed string) (string, error) {
	name, err := names.Check(typed)
	if err != nil {
		reason := err.Error()
		return "", refuse(http.StatusBadRequest, "bad_name", "%s%s.", strings.ToUpper(reason[:1]), reason[1:])
	}
	return name, nil
}

func (s *Service) checkLook(look string) (string, error) {
	looks := s.config.Looks()
	if look == "" && len(looks) > 0 {
		return looks[0], nil
	}
	if look != "" && !slices.Contains(looks, look) {
		return "", refuse(http.StatusBadRequest, "bad_look", "This game has no look named %.40q. It has: %s.", look, strings.Join(looks, ", "))
	}
	return look, nil
}

func (s *Service) addCharacter(ctx context.Context, a account, c lobby.NewCharacter) error {
	name, err := checkName(c.Name)
	if err != nil {
		return err
	}
	look, err := s.checkLook(c.Look)
	if err != nil {
		return err
	}
	if err := s.catchUp(ctx, a.id); err != nil {
		return err
	}
	return s.db.InTurn(ctx, func(tx *sql.Tx) error {
		if err := s.checkRoom(ctx, tx, a); err != nil {
			return err
		}
		if err := checkFree(ctx, tx, name, 0); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO characters (account, name, name_key, look, created) VALUES ($1, $2, $3, $4, $5)`,
			a.id, name, names.Key(name), look, s.config.Now().Unix())
		return err
	})
}

// living keeps a query of characters to those that have not retired.
const living = ` AND id NOT IN (SELECT id FROM retired)`

// catchUp makes that true of an account, if zones save to another database.
func (s *Service) catchUp(ctx context.Context, account int64) error {
	return s.db.CatchUp(ctx, `account = $1`, account)
}

func (s *Service) checkRoom(ctx context.Context, tx *sql.Tx, a account) error {
	var owned int
	err := tx.QueryRowContext(ctx, `SELECT COUNT(*) FROM characters WHERE account = $1`+living, a.id).Scan(&owned)
	switch most := s.config.PerAccount(); {
	case err != nil || owned < most:
		return err
	case most == 1:
		return refuse(http.StatusConflict, "too_many_characters", "An account has one character at a time. You can make another once yours has ended.")
	default:
		return refuse(http.StatusConflict, "too_many_characters", "An account may have %d characters.", most)
	}
}

// checkFree refuses a name that looks like that of any character but one, claimed or not.
func checkFree(ctx context.Context, tx *sql.Tx, name string, except uint64) error {
	var alike, owned int
	err := tx.QueryRowContext(ctx, `SELECT COUNT(*), COUNT(account) FROM characters WHERE name_key = $1 AND id <> $2`,
		names.Key(name), except).Scan(&alike, &owned)
	if err != nil || alike == 0 {
		return err
	}
	taken := refuse(http.StatusConflict, "name_taken", "There is already a character named %s, or one that looks like it.", name)
	if owned == 0 {
		taken.Message += " If it is yours, ask the game's operator for a claim code."
	}
	return taken
}

func (s *Service) entry(ctx context.Context, a account) (lobby.Entry, error) {
	if err := s.catchUp(ctx, a.id); err != nil {
		return lobby.Entry{}, fmt.Errorf("list characters: %w", err)
	}
	rows, err := s.db.Read.QueryContext(ctx, `SELECT id, name, look FROM characters WHERE account = $1`+living+` ORDER BY id`, a.id)
	if err != nil {
		return lobby.Entry{}, fmt.Errorf("list characters: %w", err)
	}
	defer rows.Close()
	now := s.config.Now()
	e := lobby.Entry{Token: s.token(a, now.Add(tokenLife).Unix()), World: s.config.World, Characters: []lobby.Character{}, Guest: a.guest, Key: a.key}
	for rows.Next() {
		var c lobby.Character
		if err := rows.Scan(&c.ID, &c.Name, &c.Look); err != nil {
			return lobby.Entry{}, fmt.Errorf("list characters: %w", err)
		}
		e.Characters = append(e.Characters, c)
	}
	if err = rows.Err(); err == nil {
		e.Ticket, err = s.tickets.issue(ctx, a.id, now)
	}
	return e, err
}
