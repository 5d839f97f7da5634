//go:build !js

package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
	"go.uber.org/goleak"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/db/dbtest"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/internal/wire"
)

// patience only keeps a broken test from hanging.
const patience = time.Minute

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("net/http.(*persistConn).readLoop"), goleak.IgnoreAnyFunction("net/http.(*persistConn).writeLoop"))
}

func meadow(t *testing.T) Config {
	t.Helper()
	g, err := content.Load(games.Meadow())
	if err != nil {
		t.Fatal(err)
	}
	return Config{Game: g, Packs: stock.Packs(), Listen: "127.0.0.1:0", DB: dbtest.Save(t), Backups: Backups{Folder: t.TempDir()}}
}

// meadowInFile is for the tests of what only a file can suffer.
func meadowInFile(t *testing.T) Config {
	cfg := meadow(t)
	cfg.DB = dbtest.File(t)
	return cfg
}

type running struct {
	*Server
	t    *testing.T
	ctx  context.Context
	stop func()
}

func serve(t *testing.T, cfg Config) running {
	t.Helper()
	s, err := New(t.Context(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	life, end := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Run(life) }()
	stop := sync.OnceFunc(func() {
		end()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	return running{s, t, ctx, stop}
}

func (s running) ok(errs ...error) {
	s.t.Helper()
	if err := errors.Join(errs...); err != nil {
		s.t.Fatal(err)
	}
}

func (s running) bot(address, name string) *bot.Bot {
	s.t.Helper()
	b, err := bot.Join(s.ctx, address, bot.Config{Account: name, Password: "long enough", Character: name})
	s.ok(err)
	s.t.Cleanup(b.Close)
	return b
}

func (s running) use(b *bot.Bot, proto string) {
	s.t.Helper()
	thing, ok := b.Nearest(proto)
	if !ok {
		s.t.Fatalf("no %s is in sight", proto)
	}
	s.ok(b.Use(s.ctx, thing))
}

func (s running) post(path, token string, body any) (entry lobby.Entry) {
	s.t.Helper()
	data, _ := json.Marshal(body)
	req, _ := http.NewRequest(http.MethodPost, s.URL()+"/"+path, bytes.NewReader(data))
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Authorization", "Bearer "+token)
	resp, err := http.DefaultClient.Do(req)
	s.ok(err)
	defer resp.Body.Close()
	if s.ok(json.NewDecoder(resp.Body).Decode(&entry)); resp.StatusCode != http.StatusOK {
		s.t.Fatalf("%s answered %s", path, resp.Status)
	}
	return entry
}

// account returns a function that makes a fresh Hello for a new character.
func (s running) account(name string) func() wire.Hello {
	s.t.Helper()
	token := s.post(lobby.PathRegister, "", lobby.Credentials{Name: name, Password: "long enough"}).Token
	id := s.post(lobby.PathCharacters, token, lobby.NewCharacter{Name: name}).Characters[0].ID
	return func() wire.Hello {
		return wire.Hello{Version: wire.Version, Ticket: s.post(lobby.PathTicket, token, nil).Ticket, Character: id}
	}
}

// A rawSocket is a client that does only what the test says.
type rawSocket struct {
	net.Conn
	s    running
	rest []byte
}

func (s running) dial() *rawSocket {
	s.t.Helper()
	conn, early, _, err := ws.Dial(s.ctx, strings.Replace(s.URL(), "http", "ws", 1)+"/world")
	s.ok(err)
	s.ok(conn.SetDeadline(time.Now().Add(patience)))
	s.t.Cleanup(func() { conn.Close() })
	if early != nil {
		conn = buffered{conn, early}
	}
	return &rawSocket{Conn: conn, s: s}
}

type buffered struct {
	net.Conn
	in io.Reader
}

func (b buffered) Read(p []byte) (int, error) { return b.in.Read(p) }

func (c *rawSocket) send(messages ...wire.Message) {
	var batch []byte
	for _, m := range messages {
		batch = m.Append(batch)
	}
	c.s.ok(wsutil.WriteClientBinary(c, batch))
}

// await reads on until a message of one type.
func await[M wire.Message](c *rawSocket) M {
	c.s.t.Helper()
	for {
		var m wire.Message
		var err error
		if len(c.rest) == 0 {
			c.rest, err = wsutil.ReadServerBinary(c)
			c.s.ok(err)
		}
		m, c.rest, err = wire.FromServer(c.rest)
		c.s.ok(err)
		if wanted, ok := m.(M); ok {
			return wanted
		}
		if bye, ok := m.(wire.Goodbye); ok {
			c.s.t.Fatalf("the server said goodbye: %+v", bye)
		}
	}
}

func (c *rawSocket) wantGoodbye(reason wire.Reason, contains string) {
	c.s.t.Helper()
	if bye := await[wire.Goodbye](c); bye.Reason != reason || !strings.Contains(bye.Text, contains) {
		c.s.t.Fatalf("the server said %+v, want reason %d with %q", bye, reason, contains)
	}
	if _, err := io.Copy(io.Discard, c); err != nil {
		c.s.t.Fatalf("the connection did not end cleanly: %v", err)
	}
	c.Close()
}
