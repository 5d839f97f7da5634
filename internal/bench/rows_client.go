//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
)

func (b *bench) clientRows(ctx context.Context) []row {
	const frame = "CrowdInTheBrowser ms/frame"
	r, err := b.benchmark(ctx, "./internal/e2e", "CrowdInTheBrowser", "2x")
	program, game, downloadErr := b.download(ctx)
	return []row{
		judge(ctx, "Client: a frame with 2,000 actors", "under 8 ms of CPU", func() (bool, string) {
			return r[frame] < 8, fmt.Sprintf("%.1f ms in Chromium", r[frame])
		}, err, r.need(frame)),
		judge(ctx, "Client: meadow's download", "at most 6 MB", func() (bool, string) {
			return program+game <= 6e6, fmt.Sprintf("%.2f MB, of which art and sound are %.2f", float64(program+game)/1e6, float64(game)/1e6)
		}, downloadErr),
	}
}

var (
	clientFile = regexp.MustCompile(`client/[0-9a-f]+-[\w.]+`)
	assetHash  = regexp.MustCompile(`"hash":"(\w+)"`)
)

// download fetches what a browser would, and counts the bytes of the page with its program, and of the game's files.
func (b *bench) download(ctx context.Context) (program, game int, err error) {
	s, err := b.serveMeadow(ctx)
	if err != nil {
		return 0, 0, err
	}
	defer s.stop()
	server, err := remote.NewServer(s.url, remote.Config{})
	if err != nil {
		return 0, 0, err
	}
	info, err := server.Info(ctx)
	get := func(path string, total *int) (body string) {
		if err == nil {
			body, err = fetch(ctx, s.url+path)
		}
		*total += len(body)
		return body
	}
	files := clientFile.FindAllString(get("", &program), -1)
	if err == nil && !slices.ContainsFunc(files, func(name string) bool { return strings.HasSuffix(name, ".wasm") }) {
		return 0, 0, errors.New("this holm has no browser client inside; run make build")
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(files))) {
		get(name, &program)
	}
	for _, match := range assetHash.FindAllStringSubmatch(get(lobby.PathAssets+info.Catalog, &game), -1) {
		get(lobby.PathAssets+match[1], &game)
	}
	return program, game, err
}

// fetch returns a body as it was sent, compressed or not.
func fetch(ctx context.Context, url string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Accept-Encoding", "gzip")
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s answers %s", url, answer.Status)
	}
	body, err := io.ReadAll(answer.Body)
	return string(body), err
}
