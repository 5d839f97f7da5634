package sim

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
)

// A Digest is a checksum of an entity as a tick left it.
type Digest struct {
	ID  ID     `json:"id"`
	Sum uint32 `json:"sum"`
}

// emitDigests must follow the saving of the tick's durable changes, whose rows it sums.
func (z *Zone) emitDigests() {
	out := z.out
	for _, e := range z.pending.changed {
		if e != z.self && e.changed&(soft|durable) != 0 {
			out.Digests = append(out.Digests, Digest{e.id, e.softSum()})
		}
	}
	if out.Changes != nil {
		for i := range out.Changes.Put {
			out.Digests = append(out.Digests, Digest{out.Changes.Put[i].ID, sumJSON(&out.Changes.Put[i])})
		}
	}
	// The clock is left out, so that a recording can skip the ticks in which nothing happens.
	own := sum(int64(z.dice), int64(z.lastID), int64(z.lastOrder))
	if z.self.changed != 0 {
		own ^= sumJSON(&Head{Vars: z.self.vars, Timers: z.self.timers, Components: z.self.savedComponents()})
	}
	if len(z.pending.sent) > 0 {
		own ^= sumJSON(&z.pending.sent)
	}
	for i := range z.pending.speech {
		own = crc32.Update(own, crc32.IEEETable, z.pending.speech[i].append(nil))
	}
	out.Digests = append(out.Digests, Digest{z.self.id, own})
}

// softSum sums what no row of the tick need hold. It is 0 for an entity that is gone.
func (e *Entity) softSum() uint32 {
	switch cell := e.Cell(); {
	case !e.exists:
		return 0
	case e.course != nil:
		s := sum(int64(cell.X), int64(cell.Y), e.hurt, e.FullHealth) ^ sumJSON(&Record{Course: e.course, Handling: e.handling})
		if e.changed&changedSoft != 0 {
			s ^= sumJSON(&Head{Timers: e.timers, Components: e.savedComponents()})
		}
		return s
	case e.actor == nil:
		return sum(int64(cell.X), int64(cell.Y), int64(cell.Z))
	default:
		s := sum(int64(cell.X), int64(cell.Y), int64(cell.Z), int64(e.facing), e.hurt, e.FullHealth, e.Pace)
		if e.changed&changedSoft != 0 {
			s ^= sumJSON(&Head{Timers: e.timers, Components: e.savedComponents()})
		}
		return s
	}
}

func sum(numbers ...int64) uint32 {
	b := make([]byte, 0, 64)
	for _, n := range numbers {
		b = binary.LittleEndian.AppendUint64(b, uint64(n))
	}
	return crc32.ChecksumIEEE(b)
}

func sumJSON[T any](v *T) uint32 {
	data, _ := json.Marshal(v) // what is saved always encodes
	return crc32.ChecksumIEEE(data)
}
