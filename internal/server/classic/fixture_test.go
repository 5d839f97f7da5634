//go:build !js

package classic_test

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"go.uber.org/goleak"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/convert"
	"github.com/holm-engine/holm/internal/formats/grpg/playerdb"
	"github.com/holm-engine/holm/internal/formats/grpg/save"
	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/stock"
)

const (
	// patience only keeps a broken test from hanging.
	patience = 30 * time.Second
	tick     = 60 * time.Millisecond
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("net/http.(*persistConn).readLoop"), goleak.IgnoreAnyFunction("net/http.(*persistConn).writeLoop"))
}

// together runs subtests all at once, since they mostly wait for ticks.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	need.Shared(t)
	t.Parallel()
	var wg sync.WaitGroup
	for name, test := range tests {
		wg.Go(func() { t.Run(name, test) })
	}
	wg.Wait()
}

// A site is the sample world, imported and served.
type site struct {
	*testing.T
	*server.Server
	dir string
	cfg server.Config
}

func (s *site) ok(errs ...error) {
	s.Helper()
	if err := errors.Join(errs...); err != nil {
		s.Fatal(err)
	}
}

func serve(t *testing.T, changes ...func(*site)) *site {
	t.Helper()
	s, source := &site{T: t, dir: filepath.Join(t.TempDir(), "game")}, filepath.Join(need.Shared(t), "grpg", "world")
	s.cfg = server.Config{Packs: stock.Packs(), Listen: "127.0.0.1:0", Classic: "127.0.0.1:0", DB: filepath.Join(s.dir, "world.db"), Files: os.DirFS(s.dir)}
	s.ok(os.CopyFS(s.dir, s.imported(source)))
	for _, change := range changes {
		change(s)
	}
	s.cfg.Game = s.load()
	var err error
	s.Server, err = server.New(t.Context(), s.cfg)
	s.ok(err)
	done := make(chan error)
	go func() { done <- s.Server.Run(t.Context()) }()
	t.Cleanup(func() { s.ok(<-done) })
	return s
}

// sample is the imported world with its save. It is made once, since decoding its textures is slow.
var sample struct {
	sync.Mutex
	files fstest.MapFS
}

func (s *site) imported(source string) fs.FS {
	sample.Lock()
	defer sample.Unlock()
	if sample.files != nil {
		return sample.files
	}
	dir, files := s.TempDir(), fstest.MapFS{}
	world, err := grpg.ReadWorld(source)
	s.ok(err)
	players, err := playerdb.ReadPlayers(s.Context(), source)
	s.ok(err)
	imported, err := convert.Import(s.Context(), world, dir, convert.ImportOptions{})
	s.ok(err)
	_, err = save.Import(s.Context(), imported, players, filepath.Join(dir, "world.db"))
	s.ok(err, fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[path] = &fstest.MapFile{}
			files[path].Data, err = os.ReadFile(filepath.Join(dir, path))
		}
		return err
	}))
	sample.files = files
	return files
}

func (s *site) load() *content.Game {
	s.Helper()
	g, err := content.Load(s.cfg.Files)
	s.ok(err)
	return g
}

// add puts text at the end of one of the game's files.
func (s *site) add(name, text string) {
	path := filepath.Join(s.dir, name)
	old, _ := os.ReadFile(path)
	s.ok(os.WriteFile(path, append(old, "\n"+text+"\n"...), 0o600))
}

func (s *site) ctx() context.Context {
	ctx, cancel := context.WithTimeout(s.Context(), patience)
	s.Cleanup(cancel)
	return ctx
}

// A client is a model on a real connection. It reads only while a test waits.
type client struct {
	model
	site *site
	conn *net.TCPConn
	in   *bufio.Reader
	// got holds each packet's opcode, and text the last page.
	got  []byte
	text string
}

func (s *site) dial() *client {
	s.Helper()
	conn, err := net.Dial("tcp", s.ClassicAddress())
	s.ok(err)
	s.Cleanup(func() { conn.Close() })
	return &client{site: s, conn: conn.(*net.TCPConn), in: bufio.NewReader(conn)}
}

func (s *site) login(name string) *client {
	s.Helper()
	c := s.dial()
	if !c.try(name) {
		s.Fatalf("%q was rejected", name)
	}
	return c
}

func str(s string) []byte { return append(binary.BigEndian.AppendUint32(nil, uint32(len(s))), s...) }

func cell(x, y int) []byte {
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(x)), uint32(y))
}

func (c *client) send(op byte, body ...byte) {
	c.site.Helper()
	_, err := c.conn.Write(append([]byte{op}, body...))
	c.site.ok(err)
}

// try reports whether a login is accepted.
func (c *client) try(name string) bool {
	c.site.Helper()
	before := c.rejected
	c.name = name
	c.send(1, str(name)...)
	c.until("an answer", func() bool { return c.level > 0 && c.health > 0 || c.rejected > before })
	return c.accepted
}

func (c *client) command(text string) {
	c.send(6, append(binary.BigEndian.AppendUint16(nil, uint16(len(text)+4)), str(text)...)...)
}

// move asks for a move, and returns where the answer puts the player.
func (c *client) move(x, y, facing int) stand {
	c.site.Helper()
	c.drain()
	c.players = nil
	c.send(2, append(cell(x, y), byte(facing))...)
	c.until("Players", func() bool { return c.players != nil })
	return c.players[c.name]
}

func (c *client) take() error {
	c.site.Helper()
	packet, err := readPacket(c.in)
	if err != nil {
		return err
	}
	text, err := c.apply(packet)
	if c.site.ok(err); packet[0] == 7 {
		c.text = text
	}
	c.got = append(c.got, packet[0])
	return nil
}

func (c *client) until(what string, done func() bool) {
	c.site.Helper()
	c.site.ok(c.conn.SetReadDeadline(time.Now().Add(patience)))
	for !done() {
		if err := c.take(); err != nil {
			c.site.Fatalf("%s waited for %s, and has\n%+v\n%v", c.name, what, c.model, err)
		}
	}
}

// drain takes what has come already.
func (c *client) drain() {
	c.site.Helper()
	for {
		c.site.ok(c.conn.SetReadDeadline(time.Now().Add(time.Millisecond)))
		if _, err := c.in.Peek(1); err != nil {
			return
		}
		c.site.ok(c.conn.SetReadDeadline(time.Now().Add(patience)), c.take())
	}
}

func (c *client) wantClosed() {
	c.site.Helper()
	c.site.ok(c.conn.SetReadDeadline(time.Now().Add(patience)))
	for {
		if err := c.take(); errors.Is(err, os.ErrDeadlineExceeded) {
			c.site.Fatal("the connection stayed open")
		} else if err != nil {
			return
		}
	}
}

// hangUp returns once the server has seen the client go.
func (c *client) hangUp() {
	c.site.Helper()
	c.site.ok(c.conn.CloseWrite())
	c.wantClosed()
}
