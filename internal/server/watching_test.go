//go:build !js

package server

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/sim"
)

func (s running) fetch(path, token string) (int, string) {
	s.t.Helper()
	req, _ := http.NewRequest(http.MethodGet, s.URL()+path, nil)
	req.Header.Set("Authorization", "Bearer "+token)
	res, err := http.DefaultClient.Do(req)
	s.ok(err)
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	s.ok(err)
	return res.StatusCode, string(body)
}

func TestMetricsNeedTheirTokenAndAreDocumented(t *testing.T) {
	if status, _ := serve(t, meadow(t)).fetch("/metrics", ""); status != http.StatusUnauthorized {
		t.Errorf("with no token set, loopback gets %d", status)
	}
	cfg := meadow(t)
	cfg.MetricsToken = "the right token"
	s := serve(t, cfg)
	if status, _ := s.fetch("/metrics", "another"); status != http.StatusUnauthorized {
		t.Errorf("a wrong token gets %d", status)
	}
	s.bot(s.URL(), "Ada")
	var text string
	s.until("a player and a tick in the metrics", func() bool {
		_, text = s.fetch("/metrics", cfg.MetricsToken)
		return strings.Contains(text, "\nholm_players 1\n") && regexp.MustCompile(`holm_tick_seconds_bucket\{le="4.194304"\} [1-9]`).MatchString(text)
	})
	for p := range sim.Phases {
		if !regexp.MustCompile(`holm_tick_phase_seconds_count\{phase="` + p.String() + `"\} [1-9]`).MatchString(text) {
			t.Errorf("the phase %s has no times", p)
		}
	}
	page, err := os.ReadFile(filepath.Join(need.Root(), "docs", "hosting.md"))
	s.ok(err)
	for _, name := range regexp.MustCompile(`# TYPE (holm_\w+)`).FindAllStringSubmatch(text, -1) {
		if !strings.Contains(string(page), "`"+name[1]+"`") {
			t.Errorf("docs/hosting.md lacks %s", name[1])
		}
	}
}

func TestReadinessFollowsTheDiskAndTheStop(t *testing.T) {
	s := serve(t, meadowInFile(t))
	answers := func(status int, text string) {
		t.Helper()
		s.until(text, func() bool {
			got, body := s.fetch("/readyz", "")
			return got == status && strings.Contains(body, text)
		})
	}
	ada := s.bot(s.URL(), "Ada")
	answers(http.StatusOK, "ready")

	other := s.outside()
	s.exec(other, "PRAGMA busy_timeout = 30000")
	s.exec(other, "BEGIN IMMEDIATE")
	bush, _ := ada.Nearest("berry_bush")
	used := make(chan error, 1)
	go func() { used <- ada.Use(s.ctx, bush) }()
	answers(http.StatusServiceUnavailable, "not saving")
	s.exec(other, "ROLLBACK")
	s.ok(<-used)
	answers(http.StatusOK, "ready")

	warned := make(chan struct{})
	go func() {
		defer close(warned)
		s.WarnOfStop(context.Background(), 10*time.Minute)
	}()
	s.awaitTold(ada, "restarts in 10 minutes")
	answers(http.StatusServiceUnavailable, "stopping")
	ada.Close()
	select {
	case <-warned:
	case <-s.ctx.Done():
		t.Error("the warning went on with nobody to hear it")
	}
}
