package sim

// An agenda is a heap of entities by the time at which each is next due, and then
// by id, so its order does not depend on how it was filled. It is written out
// because container/heap would allocate for every entry.
type agenda struct {
	entries []appointment
}

type appointment struct {
	due    Time
	id     ID
	entity *Entity
}

func (a appointment) before(b appointment) bool {
	return a.due < b.due || a.due == b.due && a.id < b.id
}

// set makes e due at that time, whenever it was due before.
func (a *agenda) set(e *Entity, due Time) {
	i := int(e.agendaAt) - 1
	if i < 0 {
		i = len(a.entries)
		a.entries = append(a.entries, appointment{})
	}
	a.settle(i, appointment{due, e.id, e})
}

func (a *agenda) remove(e *Entity) {
	i, last := int(e.agendaAt)-1, len(a.entries)-1
	if i < 0 {
		return
	}
	moved := a.entries[last]
	a.entries[last] = appointment{}
	a.entries, e.agendaAt = a.entries[:last], 0
	if i < last {
		a.settle(i, moved)
	}
}

// next returns the entity that has been due longest, or nil if none is due by now.
func (a *agenda) next(now Time) *Entity {
	if len(a.entries) == 0 || a.entries[0].due > now {
		return nil
	}
	return a.entries[0].entity
}

// settle puts an appointment where it belongs, starting from the hole at i.
func (a *agenda) settle(i int, ap appointment) {
	for i > 0 && ap.before(a.entries[(i-1)/2]) {
		a.put(i, a.entries[(i-1)/2])
		i = (i - 1) / 2
	}
	for child := 2*i + 1; child < len(a.entries); child = 2*i + 1 {
		if child+1 < len(a.entries) && a.entries[child+1].before(a.entries[child]) {
			child++
		}
		if !a.entries[child].before(ap) {
			break
		}
		a.put(i, a.entries[child])
		i = child
	}
	a.put(i, ap)
}

func (a *agenda) put(i int, ap appointment) {
	a.entries[i] = ap
	ap.entity.agendaAt = int32(i + 1)
}
