//go:build !js

package irc

// Recheck has the warden asked about everyone now, as after a ban. It does not block.
func (s *Server) Recheck() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, u := range s.nicks {
		if u.conn != nil {
			select {
			case u.conn.recheck <- struct{}{}:
			default:
			}
		}
	}
}
