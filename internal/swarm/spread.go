//go:build !js

package swarm

import (
	"context"
	"time"

	"github.com/holm-engine/holm/internal/grid"
)

const (
	// roomy is how many cells of a chunk a bot must be able to reach for it to live there.
	roomy      = 16
	maxDetours = 8
	maxSearch  = 20_000
)

// A region is land on which a bot can walk from any cell to any other.
type region struct {
	homes   []*home
	byChunk map[grid.Chunk]*home
	bots    []*bot
}

// A home is a region's part of one chunk.
type home struct {
	cells []grid.Cell
	// bots counts those who are here or on their way.
	bots int
}

// Spread walks the bots apart until no chunk has more than perChunk, or together if that
// is 0. It gets as far as the map and the time allow; a [Report] says how far that was.
// Ships spread over their whole system.
func (s *Swarm) Spread(ctx context.Context, perChunk int, within time.Duration) error {
	if s.inSpace() {
		return s.scatter(ctx, within)
	}
	// The ground comes after the bodies, once it is saved.
	if err := s.Wait(ctx, 2*quickestPace); err != nil {
		return err
	}
	defer func() {
		for _, b := range s.bots {
			b.goal = nil
		}
	}()
	var plannedAt time.Time
	return s.takeTurns(ctx, s.rounds(within), s.travel, func() bool {
		if s.now.Sub(plannedAt) < time.Second {
			return false
		}
		walking := s.plan(perChunk)
		s.tell("Walking to their places: %d of %d still on the way", walking, len(s.bots))
		plannedAt = time.Now()
		return walking == 0
	})
}

// plan gives goals to the bots that should move, and returns how many have one.
func (s *Swarm) plan(perChunk int) (walking int) {
	groups := s.neighbours()
	settled := perChunk > 0 || len(groups) == 1
	for _, group := range groups {
		for _, b := range group {
			settled = settled && b.goal == nil && (perChunk == 0 || len(group) <= perChunk)
		}
	}
	if settled {
		return 0
	}
	for _, r := range s.regions() {
		for _, b := range r.bots {
			r.homeOf(b).bots++
		}
		for _, b := range r.bots {
			if from := r.homeOf(b); b.goal == nil && b.detours < maxDetours && !b.frozen {
				if to := r.choose(from, b.cell, perChunk); to != from {
					from.bots--
					to.bots++
					b.goal, b.route = &to.cells[s.dice.IntN(len(to.cells))], nil
				}
			}
			if b.goal != nil {
				walking++
			}
		}
	}
	return walking
}

func (r *region) homeOf(b *bot) *home {
	if b.goal != nil && r.byChunk[b.goal.Chunk()] != nil {
		return r.byChunk[b.goal.Chunk()]
	}
	return r.byChunk[b.cell.Chunk()]
}

// choose returns the fullest home for a crowd. For a town it returns the nearest with room, or
// else the emptiest: those who go there see more land, and the next plan uses it.
func (r *region) choose(from *home, cell grid.Cell, perChunk int) *home {
	best := from
	if perChunk == 0 {
		for _, h := range r.homes {
			if h.bots > best.bots || h.bots == best.bots && h == r.homes[0] {
				best = h
			}
		}
		return best
	}
	if from.bots <= perChunk {
		return from
	}
	cost := func(h *home) int {
		return max(h.bots-perChunk+1, 0)<<26 + int(grid.Four.Distance(cell, h.cells[0]))
	}
	for _, h := range r.homes {
		if len(h.cells) >= roomy && h.bots+1 < from.bots && (best == from || cost(h) < cost(best)) {
			best = h
		}
	}
	return best
}

// regions floods the known land from wherever bots stand.
func (s *Swarm) regions() (all []*region) {
	owners := map[place]*[grid.ChunkCells]*region{}
	owner := func(z *zone, cell grid.Cell) **region {
		key := place{z, cell.Chunk()}
		if owners[key] == nil {
			owners[key] = new([grid.ChunkCells]*region)
		}
		return &owners[key][cell.Index()]
	}
	for _, b := range s.bots {
		if !b.placed {
			continue
		}
		if *owner(b.zone, b.cell) == nil {
			r := &region{byChunk: map[grid.Chunk]*home{}}
			all, *owner(b.zone, b.cell) = append(all, r), r
			for queue := []grid.Cell{b.cell}; len(queue) > 0; queue = queue[1:] {
				r.add(queue[0])
				for d := grid.Up; d < grid.Dirs; d += 2 {
					if next := queue[0].Step(d); b.zone.open(next) && *owner(b.zone, next) == nil {
						queue, *owner(b.zone, next) = append(queue, next), r
					}
				}
			}
		}
		r := *owner(b.zone, b.cell)
		r.bots = append(r.bots, b)
	}
	return all
}

func (r *region) add(cell grid.Cell) {
	h := r.byChunk[cell.Chunk()]
	if h == nil {
		h = &home{}
		r.homes, r.byChunk[cell.Chunk()] = append(r.homes, h), h
	}
	h.cells = append(h.cells, cell)
}

// travel takes a bot's next step towards its goal.
func (s *Swarm) travel(b *bot) {
	if b.goal == nil || b.flying.by != nil {
		return
	}
	if len(b.route) > 0 && b.cell != b.expected {
		// Something that the map does not show is in the way. A step aside may get round it.
		b.route, b.detours = nil, b.detours+1
		s.stroll(b)
		return
	}
	if len(b.route) == 0 && b.cell.Chunk() != b.goal.Chunk() {
		b.route = grid.Search{From: b.cell, To: *b.goal, Moves: grid.Four, Open: b.zone.open, Limit: maxSearch}.Find().Steps
		if len(b.route) == 0 {
			b.detours = maxDetours
		}
	}
	if len(b.route) == 0 || b.detours >= maxDetours {
		b.goal, b.route = nil, nil
		return
	}
	s.step(b, b.route[0])
	b.expected, b.route = b.cell.Step(b.route[0]), b.route[1:]
}
