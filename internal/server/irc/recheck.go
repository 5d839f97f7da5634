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

// Dismiss ends an account's connections, as after a change of its password.
func (s *Server) Dismiss(account int64, why string) {
	var conns []*conn
	s.locked(func() {
		for _, u := range s.players {
			if u.conn != nil && u.conn.visitor.Account == account {
				conns = append(conns, u.conn)
			}
		}
	})
	for _, c := range conns {
		c.close(why)
	}
}

// Notify sends a notice to everyone who is connected.
func (s *Server) Notify(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, u := range s.nicks {
		if u.conn != nil {
			u.conn.notice(text)
		}
	}
}
