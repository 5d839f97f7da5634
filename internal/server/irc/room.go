//go:build !js

package irc

import (
	"maps"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/ircline"
	"github.com/holm-engine/holm/internal/names"
)

const (
	// worldKey is no shared entity's key.
	worldKey, worldName = "", "#world"
	worldTopic          = "World chat: everyone in the game hears this."
	// maxNames is how many users NAMES lists.
	maxNames = 2000
)

// A room is one of the game's channels, as IRC shows it.
type room struct {
	key, name, topic string
	// members is empty in the world's room, which is open to all.
	members map[uint64]bool
	// joined are the connections that read it, and known those that have been put in it once already.
	joined, known map[*conn]bool
	// present are the users who are listed: those who have joined, and those who hear it in the game.
	present map[*user]bool
}

func newRoom(key, name string) *room {
	r := &room{key: key, name: name, joined: map[*conn]bool{}, known: map[*conn]bool{}, present: map[*user]bool{}}
	if key == worldKey {
		r.topic = worldTopic
	}
	return r
}

func roomName(c *chat.Channel) string {
	if c.Title == "" {
		return "#" + wordOf(c.Key)
	}
	return "#" + wordOf(c.Kind) + "-" + wordOf(c.Title)
}

func (r *room) admits(u *user) bool { return r.key == worldKey || r.members[u.character.ID] }

func (r *room) tell(line []byte, except *conn) {
	for c := range r.joined {
		if c != except {
			c.send(line)
		}
	}
}

// settle lists a user or takes them off the list, and tells the others.
func (r *room) settle(u *user) {
	switch here := r.admits(u) && (u.playing || r.joined[u.conn]); {
	case here && !r.present[u]:
		r.present[u] = true
		r.tell(u.does("JOIN", r.name), u.conn)
	case !here && r.present[u]:
		delete(r.present, u)
		r.tell(u.does("PART", r.name), u.conn)
	}
}

func (r *room) join(u *user) {
	if c := u.conn; !r.joined[c] {
		r.joined[c], r.known[c] = true, true
		r.settle(u)
		if c.send(u.does("JOIN", r.name)); r.topic != "" {
			c.reply(rplTopic, r.name, r.topic)
		}
		r.listNames(c)
	}
}

func (r *room) part(u *user) {
	u.conn.send(u.does("PART", r.name))
	delete(r.joined, u.conn)
	r.settle(u)
}

func (r *room) forget(c *conn) {
	delete(r.joined, c)
	delete(r.known, c)
}

// users returns up to n of those who are listed, in order of nick.
func (r *room) users(n int) []*user {
	all := slices.SortedFunc(maps.Keys(r.present), func(a, b *user) int { return strings.Compare(a.Nick(), b.Nick()) })
	return all[:min(len(all), n)]
}

func (r *room) listNames(c *conn) {
	symbol := "@"
	if r.key == worldKey {
		symbol = "="
	}
	room, line := ircline.Max-len(ircline.Format(serverName, rplNamReply, c.addressee(), symbol, r.name, "")), ""
	for _, u := range r.users(maxNames) {
		if line != "" && len(line)+len(u.Nick()) > room {
			c.reply(rplNamReply, symbol, r.name, strings.TrimSpace(line))
			line = ""
		}
		line += u.Nick() + " "
	}
	if line != "" {
		c.reply(rplNamReply, symbol, r.name, strings.TrimSpace(line))
	}
	c.reply(rplEndOfNames, r.name, "End of /NAMES list")
}

// roomsOf returns the rooms that a user may know of, in order of name.
func (s *Server) roomsOf(u *user) (rooms []*room) {
	for _, r := range s.rooms {
		if r.admits(u) {
			rooms = append(rooms, r)
		}
	}
	slices.SortFunc(rooms, func(a, b *room) int { return strings.Compare(a.name, b.name) })
	return rooms
}

// room returns one of them by name, or nil. Others' channels do not exist as far as a user can tell.
func (s *Server) room(u *user, name string) *room {
	for _, r := range s.roomsOf(u) {
		if strings.EqualFold(r.name, name) {
			return r
		}
	}
	return nil
}

// prune forgets a room of which no member is signed in.
func (s *Server) prune(r *room) {
	if r.key != worldKey && len(r.known) == 0 {
		delete(s.rooms, r.key)
	}
}

// apply acts on news from the world.
func (s *Server) apply(ev chat.Event) {
	switch {
	case ev.Line != nil:
		s.relay(ev.Line)
	case ev.Channel != nil:
		s.update(ev.Channel)
	case ev.Came != nil:
		u := s.player(*ev.Came)
		u.playing = true
		s.settle(u)
	case ev.Went != nil && s.players[ev.Went.ID] != nil:
		u := s.players[ev.Went.ID]
		u.playing = false
		s.settle(u)
	}
}

// update makes a room match its channel. Members who are signed in are put in it, and the rest put out.
func (s *Server) update(channel *chat.Channel) {
	r := s.rooms[channel.Key]
	if r == nil {
		r = newRoom(channel.Key, roomName(channel))
		s.rooms[r.key] = r
	}
	r.members = map[uint64]bool{}
	for _, m := range channel.Members {
		r.members[m.ID] = true
	}
	for c := range r.known {
		if u := c.user.Load(); !r.admits(u) {
			if r.joined[c] {
				c.send(ircline.Format(serverName, "KICK", r.name, u.Nick(), "You are no longer a member."))
			}
			r.forget(c)
		}
	}
	for u := range r.present {
		r.settle(u)
	}
	if topic := names.CleanLine(channel.Topic, ircline.Max); topic != r.topic {
		r.topic = topic
		r.tell(ircline.Format(serverName, "TOPIC", r.name, topic), nil)
	}
	var newcomers []*user
	for _, m := range channel.Members {
		if u := s.players[m.ID]; u != nil {
			if r.settle(u); u.conn != nil && !r.known[u.conn] {
				newcomers = append(newcomers, u)
			}
		}
	}
	for _, u := range newcomers {
		r.join(u)
	}
	s.prune(r)
}

// relay passes a line on to those who read it here.
func (s *Server) relay(line *chat.Line) {
	if line.Scope == chat.World || line.Scope == chat.Members {
		if r := s.rooms[line.Channel]; r != nil && len(r.joined) > 0 {
			said := ircline.Lines(source(line.Speaker), 0, "PRIVMSG", r.name, line.Text)
			for c := range r.joined {
				if c.origin != line.Origin && (line.Scope == chat.World || slices.Contains(line.Readers, c.visitor.Character)) {
					c.send(said)
				}
			}
		}
		return
	}
	for _, id := range line.Readers {
		switch u := s.players[id]; {
		case u == nil || u.conn == nil:
		case line.Scope == chat.Notice:
			u.conn.notice(line.Text)
		default:
			u.conn.send(ircline.Lines(source(line.Speaker), 0, "PRIVMSG", u.Nick(), line.Text))
		}
	}
}
