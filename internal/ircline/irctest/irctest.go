//go:build !js

// Package irctest gives tests a bare IRC client and a real IRC server, on loopback.
package irctest

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/ircline"
	"github.com/holm-engine/holm/internal/need"
)

const patience = time.Minute

// A Client fails its test on any line that is too long, badly ended or not UTF-8.
type Client struct {
	net.Conn
	t  testing.TB
	in *bufio.Reader
	// Seen holds every line that has been read.
	Seen []string
}

// Over returns a client on a connection, which is closed when the test ends.
func Over(t testing.TB, conn net.Conn) *Client {
	t.Cleanup(func() { _ = conn.Close() })
	return &Client{Conn: conn, t: t, in: bufio.NewReader(conn)}
}

// Dial connects, and sends some lines.
func Dial(t testing.TB, address string, lines ...string) *Client {
	t.Helper()
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	return Over(t, conn).Send(lines...)
}

// Join registers with a nick and joins a channel.
func Join(t testing.TB, address, nick, channel string) *Client {
	t.Helper()
	c := Dial(t, address, "NICK "+nick, "USER u 0 * :u")
	c.Want(" 001 ")
	c.Send("JOIN " + channel).Want(" 366 ")
	return c
}

// Send sends lines.
func (c *Client) Send(lines ...string) *Client {
	c.t.Helper()
	for _, line := range lines {
		if _, err := c.Write([]byte(line + "\r\n")); err != nil {
			c.t.Fatal(err)
		}
	}
	return c
}

// Want reads up to a line that holds some text, and returns that line.
func (c *Client) Want(text string) string {
	c.t.Helper()
	_ = c.SetReadDeadline(time.Now().Add(patience))
	for {
		raw, err := c.in.ReadString('\n')
		if err != nil {
			c.t.Fatalf("no line holds %q (%v); these came:\n%s", text, err, strings.Join(c.Seen, "\n"))
		}
		line, ended := strings.CutSuffix(raw, "\r\n")
		if !ended || len(raw) > ircline.Max || !utf8.ValidString(line) || strings.ContainsAny(line, "\r\x00") {
			c.t.Errorf("this is not a line of IRC: %q", raw)
		}
		if c.Seen = append(c.Seen, line); strings.Contains(line, text) {
			return line
		}
	}
}

// WantNot fails if a line so far has held some text.
func (c *Client) WantNot(text string) {
	c.t.Helper()
	if all := strings.Join(c.Seen, "\n"); strings.Contains(all, text) {
		c.t.Errorf("%q came, in:\n%s", text, all)
	}
}

// Ngircd runs that server until the test ends, and returns its host:port. Its nicks have nine letters at most.
func Ngircd(t testing.TB) string {
	t.Helper()
	program, file := need.Program(t, "ngircd", "/usr/sbin/ngircd"), filepath.Join(t.TempDir(), "ngircd.conf")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := free.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	config := fmt.Sprintf(`[Global]
Name = irc.example.org
Info = A test
Listen = 127.0.0.1
Ports = %s
MotdPhrase = Hello
[Limits]
MaxConnectionsIP = 0
MaxNickLength = 9
MaxPenaltyTime = 0
[Options]
DNS = no
Ident = no
PAM = no
IncludeDir =
`, port)
	if err := os.WriteFile(file, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	_ = free.Close()
	var log strings.Builder
	cmd := exec.CommandContext(t.Context(), program, "--nodaemon", "--config", file)
	cmd.Stdout, cmd.Stderr = &log, &log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _ = cmd.Wait(); t.Failed() {
			t.Log(log.String())
		}
	})
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			_ = conn.Close()
			return address
		}
	}
	t.Fatal("ngircd did not start")
	return ""
}
