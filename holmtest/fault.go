//go:build !js

package holmtest

// StallDisk keeps anything from being saved or loaded, or lets that go on. A crash ends it too.
func (w *World) StallDisk(stalled bool) { w.s.DiskStalled = stalled }

// Disconnect drops the connection without logging out. Unless the server crashes, the character stays for a while.
func (p *Player) Disconnect() { p.p.Disconnect(false) }

// SharedCount returns how many shared entities, such as guilds, the save holds.
func (w *World) SharedCount() (n int) {
	w.t.Helper()
	w.do(func() (err error) {
		n, err = w.s.SharedCount()
		return err
	})
	return n
}

// Connect begins to log in a player who has left, without waiting for that.
func (p *Player) Connect() { p.p.Login() }
