//go:build !js

package irc

import (
	"crypto/rand"
	"slices"
	"sync/atomic"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/ircline"
	"github.com/holm-engine/holm/internal/names"
)

// A user is a guest, or a character who is being played, is signed in here, or both.
type user struct {
	guest bool
	// character is unset for a guest, and looks holds the keys of the names that a guest could be taken for.
	character chat.Speaker
	looks     []string
	// nick changes only under the server's lock.
	nick    atomic.Pointer[string]
	conn    *conn
	playing bool
}

// Nick returns the user's nick. It needs no lock.
func (u *user) Nick() string { return *u.nick.Load() }

func (u *user) speaker() chat.Speaker {
	if u.guest {
		return chat.Speaker{Name: u.Nick(), Guest: true}
	}
	return u.character
}

// identity returns a speaker's nick and what stands for their user and host. No address is ever shown.
func identity(s chat.Speaker) (nick, kind string) {
	switch {
	case s.Guest:
		return s.Name, "guest"
	case s.ID == 0:
		return nickOf(s.Name) + creatureMark, "npc"
	}
	return nickOf(s.Name), "player"
}

func source(s chat.Speaker) string {
	nick, kind := identity(s)
	return nick + "!" + kind + "@" + kind + "." + serverName
}

// does returns the line that tells of something that the user did.
func (u *user) does(command string, params ...string) []byte {
	return ircline.Format(source(u.speaker()), command, params...)
}

// player returns a character's user, and makes one if need be. Guests who look like it give way.
func (s *Server) player(character chat.Speaker) *user {
	if u := s.players[character.ID]; u != nil {
		return u
	}
	key := names.Key(character.Name)
	var alike []*user
	for guest := range s.guestList {
		if slices.Contains(guest.looks, key) || fold(guest.Nick()) == fold(nickOf(character.Name)) {
			alike = append(alike, guest)
		}
	}
	for _, guest := range alike {
		s.evict(guest)
	}
	u := &user{character: character}
	s.players[character.ID] = u
	s.name(u, nickOf(character.Name))
	return u
}

// name gives a user a nick, and tells whoever knew them by another.
func (s *Server) name(u *user, nick string) {
	if u.nick.Load() != nil {
		s.tellNeighbours(u, u.does("NICK", nick))
		delete(s.nicks, fold(u.Nick()))
	}
	u.nick.Store(&nick)
	// Characters that no account has claimed may differ by case alone. The first keeps the nick.
	if s.nicks[fold(nick)] == nil {
		s.nicks[fold(nick)] = u
	}
	if u.looks = nil; u.guest {
		for _, name := range readings(nick) {
			u.looks = append(u.looks, names.Key(name))
		}
	}
}

// evict gives a guest a nick that no character can have.
func (s *Server) evict(u *user) {
	if u.conn != nil {
		was := u.Nick()
		s.name(u, "guest["+fold(rand.Text()[:8])+"]")
		u.conn.notice("A player now has the name " + was + ", or one like it. Choose another with /nick.")
	}
}

// tellNeighbours sends a line once to a user and to everyone who is in a room with them.
func (s *Server) tellNeighbours(u *user, line []byte) {
	told := map[*conn]bool{}
	if u.conn != nil {
		told[u.conn] = true
	}
	for _, r := range s.rooms {
		if r.present[u] {
			for c := range r.joined {
				told[c] = true
			}
		}
	}
	for c := range told {
		c.send(line)
	}
}

// attach makes a connection a user's own, in place of any other.
func (s *Server) attach(c *conn, u *user) {
	if old := u.conn; old != nil {
		old.close("You have signed in from somewhere else.")
		for _, r := range s.rooms {
			r.forget(old)
		}
	}
	if u.conn = c; u.guest {
		s.guestList[u] = true
	}
	c.user.Store(u)
	s.settle(u)
}

// detach takes a closed connection out of everything.
func (s *Server) detach(c *conn) {
	u := c.user.Load()
	if u == nil || u.conn != c {
		return
	}
	for _, r := range s.rooms {
		r.forget(c)
	}
	if u.conn = nil; !u.guest {
		s.cfg.Hear(chat.Request{Verb: chat.Leave, Speaker: u.character})
	}
	s.settle(u)
}

// listen tells the world that a character is reading here, which also brings their channels.
func (s *Server) listen(u *user) {
	if !u.guest && u.conn != nil {
		s.cfg.Hear(chat.Request{Verb: chat.Listen, Speaker: u.character})
	}
}

// settle brings the rooms up to date with where a user is, and forgets one who is nowhere.
func (s *Server) settle(u *user) {
	gone := u.conn == nil && !u.playing
	if gone {
		s.tellNeighbours(u, u.does("QUIT", "Gone away"))
		delete(s.players, u.character.ID)
		delete(s.guestList, u)
		if s.nicks[fold(u.Nick())] == u {
			delete(s.nicks, fold(u.Nick()))
		}
	}
	for _, r := range s.rooms {
		if gone {
			delete(r.present, u)
		}
		r.settle(u)
		s.prune(r)
	}
}
