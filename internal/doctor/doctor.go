//go:build !js

// Package doctor walks a player's way into a game, with no account, and finds where it breaks.
package doctor

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
)

const (
	// stepWithin is how long one step may take.
	stepWithin = 10 * time.Second
	maxAnswer  = 1 << 20
	maxLine    = 600
)

// A visit is what the steps so far have learnt.
type visit struct {
	server *remote.Server
	page   *url.URL
	client *http.Client

	info  lobby.Info
	world string
}

// Examine writes a line for each step, and stops at the first that fails. A nil transport is the usual one.
func Examine(ctx context.Context, address string, transport http.RoundTripper, out io.Writer) error {
	server, err := remote.NewServer(address, remote.Config{})
	if err != nil {
		return err
	}
	v := &visit{server: server, client: &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	defer v.client.CloseIdleConnections()
	if v.page, err = url.Parse(server.URL()); err != nil {
		return err
	}
	for _, step := range []struct {
		name string
		take func(context.Context) (string, error)
	}{
		{"page", v.loadPage}, {"login", v.logIn}, {"world address", v.findWorld}, {"socket", v.openSocket}, {"version", v.compareVersions},
	} {
		within, cancel := context.WithTimeout(ctx, stepWithin)
		found, err := step.take(within)
		cancel()
		if err != nil {
			fmt.Fprintf(out, "FAIL  %-14s %s\n", step.name, printable(err.Error()))
			return fmt.Errorf("players cannot get past the step %q", step.name)
		}
		fmt.Fprintf(out, "ok    %-14s %s\n", step.name, printable(found))
	}
	v.tryQUIC(ctx, out)
	if v.page.Scheme == "http" && !isLocal(v.page.Hostname()) {
		fmt.Fprintln(out, "WARNING: passwords travel in the clear. Serve with --domain NAME, or behind a proxy with HTTPS.")
	}
	fmt.Fprintf(out, "Players can reach %s at %s\n", printable(v.info.Title), v.page)
	return nil
}

// printable keeps what a server sent from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text[:min(len(text), maxLine)])
}
