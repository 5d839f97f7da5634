//go:build !js

package classic_test

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/need"
)

// savedHealth is what a correct server adds to each login. Everyone else has 100.
var savedHealth = map[string]int{"alice": 73, "Zoë雪": 1}

func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(need.Shared(t), "grpg", "transcripts", "*.txt"))
	if len(paths) < 8 {
		t.Fatalf("found only %q", paths)
	}
	tests := map[string]func(*testing.T){}
	for _, path := range paths {
		tests[filepath.Base(path)] = func(t *testing.T) { play(serve(t), path) }
	}
	together(t, tests)
}

// play sends what the client sent. Before each line of that, every client's state must be what GRPG's replies made it.
func play(s *site, path string) {
	data, err := os.ReadFile(path)
	s.ok(err)
	clients, wants := map[string]*client{}, map[string]*model{}
	settle := func(line int) {
		for label, c := range clients {
			c.drain()
			c.until(fmt.Sprintf("this, before line %d:\n%+v", line, *wants[label]), func() bool { return reflect.DeepEqual(&c.model, wants[label]) })
		}
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "# [timing]") || strings.IndexAny(line, ">x") == 0 {
			settle(i + 1)
		}
		if line[0] == '#' {
			continue
		}
		fields := strings.Fields(line)
		label := fields[1]
		packet, _ := hex.DecodeString(fields[2])
		switch fields[0] {
		case "x":
			clients[label].hangUp()
			delete(clients, label)
		case "<":
			_, err := wants[label].apply(mended(packet, line))
			if s.ok(err); packet[0] == 1 {
				wants[label].health = cmp.Or(savedHealth[wants[label].name], 100)
			}
		case ">":
			if clients[label] == nil {
				clients[label], wants[label] = s.dial(), &model{}
			}
			if packet[0] == 1 {
				clients[label].name, wants[label].name = string(packet[5:]), string(packet[5:])
			}
			if strings.Contains(lines[i-1], "[chance]") {
				return
			}
			if clients[label].send(packet[0], packet[1:]...); strings.Contains(line, "(no reply)") {
				time.Sleep(5 * tick) // for a wrong effect to show
			}
		}
	}
	settle(len(lines) + 1)
}

// mended returns what a server without GRPG's defects would have sent.
func mended(packet []byte, line string) []byte {
	switch {
	case strings.Contains(line, "[defect D3"):
		return []byte{6, 0, 2, 0, 0}
	case strings.Contains(line, "[defect D4"):
		return []byte{10, 0, 8, 0, 0, 0, 2, 0, 0, 0, 1}
	}
	return packet
}
