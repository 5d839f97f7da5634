package sim

// wake returns the actor with an id once it can act, and until then nil. If it is not
// in memory and ask is set, the store is asked where it lies, and that land is loaded.
func (z *Zone) wake(id ID, ask bool) *Entity {
	e := z.entities[id]
	switch {
	case e == nil:
		if ask {
			z.out.Characters = append(z.out.Characters, id)
		}
		return nil
	case e.filed.chunk == nil:
		return e
	}
	ready := e.filed.chunk.loaded() && !e.filed.chunk.closing && !z.behind(e)
	if z.keepLoaded(e.filed.chunk); !ready {
		return nil
	}
	return e
}

func (z *Zone) keepLoaded(c *chunk) {
	z.rouse(c)
	z.rest(c)
}

// locate acts on the store's word of where an actor that [Zone.wake] missed is, and reports whether it will come.
func (z *Zone) locate(f FoundCharacter) bool {
	if z.entities[f.ID] != nil {
		return true
	}
	if f.Record == nil || f.Zone != z.land.Name {
		return false
	}
	key, has := f.Record.Chunk()
	if !has {
		return false
	}
	c := z.need(key)
	z.keepLoaded(c)
	return !c.loaded()
}
