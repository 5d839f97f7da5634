//go:build linux

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/need"
)

func TestTheModelScalesWhatPlayersAdd(t *testing.T) {
	m := &model{
		players: 2000, login: 0.036,
		idle: usage{cores: map[string]float64{"gateway": 0.1, partPostgres: 0.1}},
		busy: usage{cores: map[string]float64{"gateway": 0.5, partPostgres: 0.5}, zone: 0.25, written: 1e6, throughNATS: 1e5},
	}
	text := m.markdown()
	for _, want := range []string{
		"| gateway | 20.1 | 7 |", "| login | 2.0 | 2 |", "| PostgreSQL | 20.1 | one of 41 cores", "logs 50 MB/s",
		"|---|\n| One zone, at one core | 8,000 |", "half busy | 80,000 |", "200 MB/s | 400,000 |",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
	if _, _, err := readPage(filepath.Join(need.Root(), "docs", "scaling.md")); err != nil {
		t.Error(err)
	}
}

func TestAFamilysCPUHasItsChildrens(t *testing.T) {
	child := command(t.Context(), "", "sh", "-c", `i=0; while [ $i -lt 50000 ]; do i=$((i+1)); done`)
	if err := child.Run(); err != nil {
		t.Fatal(err)
	}
	own, _ := cpuOf(os.Getpid())
	all, err := cpuOfFamily(os.Getpid())
	if used := child.ProcessState.UserTime(); err != nil || own <= 0 || all-own < used/2 {
		t.Errorf("the child used %v and this process %v, and the family is said to have used %v, %v", used, own, all, err)
	}
}
