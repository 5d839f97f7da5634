// Package bot plays a Holm game with no screen: for load tests, end-to-end tests
// and bots of your own. It speaks the same protocol as any player, is held to the
// same rules, and comes back by itself after a lost connection or a restart.
//
// A method that takes a context blocks until the server has dealt with what it
// asked. What came of that (an item, a page of dialogue, a refusal) is shown only
// once it has been saved, a moment later, so wait for it with [Bot.WaitFor].
// The other methods return copies of what the bot sees now.
//
// A Bot may be read from any goroutine. Give it one order at a time.
package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/remote"
)

// busyWait is the pause before asking again of a server that has too many logins waiting.
const busyWait = 2 * time.Second

// Config says whom to play as.
type Config struct {
	// Account is registered with Password if it does not exist.
	Account, Password string
	// Character is made if the account does not have it. It defaults to the account's name.
	Character string

	// speed is how many times faster than the real clock the server's zones run, as they can in a test.
	speed int
}

// A clock keeps pace with the server's.
type clock struct {
	start time.Time
	speed time.Duration
}

func (c clock) now() time.Time { return c.start.Add(time.Since(c.start) * c.speed) }

// A Bot is one character in a game.
type Bot struct {
	server  *remote.Server
	session *remote.Session
	clock   clock
	// heard and told are the last serials handed out. The world's lock guards them.
	heard, told uint64
}

// Join logs in to the server at an address such as "localhost:4420" or
// "https://example.com/game/", and returns once the character is in the world
// and sees what is around it. The context bounds only the joining.
func Join(ctx context.Context, address string, config Config) (*Bot, error) {
	clock := clock{time.Now(), time.Duration(max(config.speed, 1))}
	server, err := remote.NewServer(address, remote.Config{Now: clock.now, Speed: config.speed})
	if err != nil {
		return nil, err
	}
	defer server.CloseIdle()
	if _, err := server.Info(ctx); err != nil {
		return nil, err
	}
	entry, err := logIn(ctx, server, config)
	for failureCode(err) == "busy" {
		select {
		case <-ctx.Done():
			return nil, errors.Join(err, ctx.Err())
		case <-time.After(busyWait):
			entry, err = logIn(ctx, server, config)
		}
	}
	if err != nil {
		return nil, err
	}
	entry, character, err := pick(ctx, server, entry, cmp.Or(config.Character, config.Account))
	if err != nil {
		return nil, err
	}
	b := &Bot{server: server, session: server.Enter(entry, character), clock: clock}
	if err := b.until(ctx, (*remote.World).Settled); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// logIn tries to register first, so that the server hashes one password whether or not the account is new.
func logIn(ctx context.Context, server *remote.Server, config Config) (lobby.Entry, error) {
	entry, refused := server.Register(ctx, config.Account, config.Password)
	if code := failureCode(refused); code == "" || code == "busy" {
		return entry, refused
	}
	entry, err := server.Login(ctx, config.Account, config.Password)
	if failureCode(err) == "wrong_password" && failureCode(refused) != "name_taken" {
		return entry, refused
	}
	return entry, err
}

func failureCode(err error) string {
	if failure, ok := errors.AsType[*lobby.Failure](err); ok {
		return failure.Code
	}
	return ""
}

func pick(ctx context.Context, server *remote.Server, entry lobby.Entry, name string) (_ lobby.Entry, id uint64, err error) {
	named := func(c lobby.Character) bool { return names.Key(c.Name) == names.Key(name) }
	if !slices.ContainsFunc(entry.Characters, named) {
		if entry, err = server.NewCharacter(ctx, entry.Token, name, ""); err != nil {
			return entry, 0, err
		}
	}
	i := slices.IndexFunc(entry.Characters, named)
	if i < 0 {
		return entry, 0, errors.New("the server did not make the character")
	}
	return entry, entry.Characters[i].ID, nil
}

// Close logs out. It may be called more than once.
func (b *Bot) Close() {
	b.session.Close()
	b.server.CloseIdle()
}

// WaitFor returns once done reports true. It asks now and whenever what the bot
// sees has changed, which in space is twenty times a second. It fails if the context or the session ends first.
func (b *Bot) WaitFor(ctx context.Context, done func() bool) error {
	return b.wait(ctx, func() (bool, time.Duration) { return done(), read(b, (*remote.World).Due) })
}

// until is WaitFor for a look at the world. It also keeps a walk going.
func (b *Bot) until(ctx context.Context, done func(*remote.World) bool) error {
	return b.wait(ctx, func() (ok bool, due time.Duration) {
		b.session.With(func(w *remote.World) { ok, due = done(w), w.Due() })
		return ok, due
	})
}

func (b *Bot) wait(ctx context.Context, look func() (done bool, due time.Duration)) error {
	for {
		changed, status := b.session.Changed(), b.session.Status()
		done, due := look()
		if done {
			return nil
		}
		if status.Phase == remote.Ended {
			return status.Err
		}
		var timer <-chan time.Time
		if due > 0 {
			timer = time.After(due / b.clock.speed)
		}
		select {
		case <-changed:
		case <-timer:
		case <-ctx.Done():
			if status.Err != nil {
				return errors.Join(ctx.Err(), status.Err)
			}
			return ctx.Err()
		}
	}
}

func read[T any](b *Bot, f func(*remote.World) T) (v T) {
	b.session.With(func(w *remote.World) { v = f(w) })
	return v
}
