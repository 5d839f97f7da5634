//go:build !js

package gateway

import "github.com/holm-engine/holm/internal/wire"

// Players returns how many connections have a character.
func (g *Gateway) Players() int {
	g.mu.RLock()
	defer g.mu.RUnlock()
	return len(g.links)
}

// Notify shows a text to this gateway's players, without passing through any zone.
func (g *Gateway) Notify(text string) {
	for _, c := range g.all() {
		c.mu.Lock()
		if c.admitted && !c.closed {
			c.send(wire.Notice{Tone: wire.ToneInfo, Text: text})
		}
		c.mu.Unlock()
	}
}
