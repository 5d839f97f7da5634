package socket

import (
	"container/list"
	"time"
)

// holdPlaceFor is how long a place waits for a player whose connection broke, as their character does.
const holdPlaceFor = 30 * time.Second

// A Guest is one login. The door calls its functions from any goroutine, and they must not block.
type Guest struct {
	Character uint64
	// Admit is called once it has a place. That may cross with [Door.Leave].
	Admit func()
	// Tell gives its place in the queue, from 1, whenever that is news. That may cross with Admit.
	Tell func(place int)
	// Replace is called if a later login as the same character takes its place in the queue.
	Replace func()

	// The door's lock guards the rest.
	admitted bool
	told     int
}

// A place is one character's. It has two guests while one takes over from the other.
type place struct {
	guests    int
	heldUntil time.Time
}

// Join admits a guest or queues it, and reports whether it has to wait. A character that has a place never does.
func (d *Door) Join(g *Guest) (queued bool) {
	d.mu.Lock()
	if d.places == nil {
		d.places, d.waiting = map[uint64]place{}, map[uint64]*list.Element{}
	}
	if _, has := d.places[g.Character]; has || !d.full() {
		d.seat(g)
		d.mu.Unlock()
		g.Admit()
		return false
	}
	var earlier *Guest
	if e := d.waiting[g.Character]; e != nil {
		earlier, e.Value = e.Value.(*Guest), g
		g.told = earlier.told
	} else {
		d.waiting[g.Character] = d.queue.PushBack(g)
		g.told = d.queue.Len()
	}
	told := g.told
	d.mu.Unlock()
	if earlier != nil {
		earlier.Replace()
	}
	g.Tell(told)
	return true
}

func (d *Door) full() bool { return d.Max > 0 && len(d.places) >= d.Max }

func (d *Door) seat(g *Guest) {
	g.admitted = true
	d.places[g.Character] = place{guests: d.places[g.Character].guests + 1}
}

// Leave takes a guest out of the queue or its place. Unless it logged out, the place is held for a while.
func (d *Door) Leave(g *Guest, logout bool) {
	d.mu.Lock()
	if e := d.waiting[g.Character]; e != nil && e.Value == g {
		d.queue.Remove(e)
		delete(d.waiting, g.Character)
	}
	if g.admitted {
		g.admitted = false
		p := place{d.places[g.Character].guests - 1, time.Now().Add(holdPlaceFor)}
		if d.places[g.Character] = p; p.guests == 0 && logout {
			delete(d.places, g.Character)
		}
	}
	next := d.advance()
	d.mu.Unlock()
	for _, g := range next {
		g.Admit()
	}
}

// advance gives the free places to the head of the queue.
func (d *Door) advance() (admitted []*Guest) {
	for d.queue.Len() > 0 && !d.full() {
		g := d.queue.Remove(d.queue.Front()).(*Guest)
		delete(d.waiting, g.Character)
		d.seat(g)
		admitted = append(admitted, g)
	}
	return admitted
}

// Sweep frees the places that nobody came back to, and tells the queue how it stands. Call it about once a second.
func (d *Door) Sweep(now time.Time) {
	type news struct {
		guest *Guest
		place int
	}
	var moved []news
	d.mu.Lock()
	for character, p := range d.places {
		if p.guests == 0 && now.After(p.heldUntil) {
			delete(d.places, character)
		}
	}
	next := d.advance()
	for e, place := d.queue.Front(), 1; e != nil; e, place = e.Next(), place+1 {
		if g := e.Value.(*Guest); g.told != place {
			g.told, moved = place, append(moved, news{g, place})
		}
	}
	d.mu.Unlock()
	for _, g := range next {
		g.Admit()
	}
	for _, n := range moved {
		n.guest.Tell(n.place)
	}
}

// Queued returns how many guests wait.
func (d *Door) Queued() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.queue.Len()
}
