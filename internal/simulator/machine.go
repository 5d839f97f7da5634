//go:build !js

package simulator

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/gateway"
)

// stepsInSecond is how often a node renews its lease.
const stepsInSecond = 4

// A machine runs one node of a fleet, and starts it again when it has died.
type machine struct {
	fleet      *fleet
	name, role string
	// life is nil while it is dead.
	life *life
	// Before these steps it is dead, frozen, cut off from NATS, and cut off from the database.
	startAt, wakeAt, natsAt, databaseAt int
}

// A life is one run of a node's process.
type life struct {
	machine *machine
	id      cluster.ID
	node    *cluster.Node
	gateway *gateway.Gateway
	packets [][]byte
	// serving is set once it has joined.
	serving bool
	// saving and tending are set while those calls are under way, which a slow disk can draw out over many steps.
	saving, tending, reloading bool
	// endAt, unless 0, is the step at which an operator who has drained it restarts it.
	endAt int
}

func (m *machine) start() {
	f, r := m.fleet, m.fleet.run
	f.lastID++
	l := &life{machine: m, id: f.lastID, gateway: r.newGateway()}
	var err error
	l.node, err = cluster.New(r.ctx, cluster.Config{
		ID: l.id, Name: m.name, Roles: []string{m.role}, Save: f.save(), Bus: l, Reload: l.reload,
		World: r.configure(f.editions[0], disk{r.store, r, l}, l.gateway),
	})
	if r.fail(err); err == nil {
		m.life, l.gateway.World = l, l.node.World()
	}
}

// kill forgets all that the node had in memory. What it has sent still arrives.
func (m *machine) kill(startAt int) {
	if m.life != nil {
		l := m.life
		m.life, m.startAt, m.wakeAt = nil, startAt, 0
		m.fleet.run.closeGateway(l.gateway)
	}
}

func (m *machine) hears() bool { return !m.fleet.before(max(m.natsAt, m.fleet.natsAt)) }

// Send implements [cluster.Bus].
func (l *life) Send(to cluster.ID, packet []byte) {
	f := l.machine.fleet
	i := slices.IndexFunc(f.machines, func(m *machine) bool { return m.life != nil && m.life.id == to })
	if i >= 0 && l.machine.life == l && l.machine.hears() && f.machines[i].hears() && !f.run.inject("lost packets", f.odds.loss) {
		f.machines[i].life.packets = append(f.machines[i].life.packets, packet)
	}
}

func (l *life) cutOff() bool {
	return l.machine.fleet.before(max(l.machine.databaseAt, l.machine.fleet.databaseAt))
}

// reach returns a context in which the database answers, or else fails.
func (l *life) reach() context.Context {
	ctx := l.machine.fleet.run.ctx
	if l.cutOff() {
		ended, cancel := context.WithCancel(ctx)
		cancel()
		return ended
	}
	return ctx
}

// talk takes in what has arrived, which is sometimes only the first of it.
func (m *machine) talk() {
	l, r := m.life, m.fleet.run
	if l == nil || !l.serving {
		return
	}
	n := len(l.packets)
	if n > 0 && r.inject("late packets", 100) {
		n = r.dice.IntN(n)
	}
	arrived := l.packets[:n]
	l.packets = l.packets[n:]
	for _, packet := range arrived {
		l.node.Receive(packet)
	}
	l.node.Pulse(r.now())
	r.listen()
}

// work does what the node's other goroutines would, leaving out any that is still waiting for the disk.
func (m *machine) work() {
	f, r := m.fleet, m.fleet.run
	if m.life != nil && m.life.endAt != 0 && !f.before(m.life.endAt) {
		m.kill(0)
	}
	if m.life == nil && !f.before(m.startAt) {
		m.start()
	}
	l := m.life
	if l == nil {
		return
	}
	defer func() {
		if v := recover(); v != nil && v != (crash{}) {
			panic(v)
		} else if v != nil && m.life == l {
			m.kill(r.step + pick(r, spans))
		}
	}()
	second := (r.step+int(l.id))%stepsInSecond == 0
	if second && l.serving {
		r.expect(l.node.Renew(l.reach()))
	}
	if !l.tending && (second || !l.serving || m.role == cluster.RoleWorld && r.dice.IntN(2) == 0) {
		l.tend()
	}
	if l.serving = l.serving || l.node.Ready(); !l.serving || l.reloading || m.life != l {
		return
	}
	l.node.World().Tick(stepTime)
	if !l.saving {
		l.saving = true
		r.expect(l.node.World().Flush(l.reach()))
		l.saving = false
	}
}

func (l *life) tend() {
	f, r := l.machine.fleet, l.machine.fleet.run
	l.tending = true
	err := l.node.Tend(l.reach(), r.now())
	l.tending = false
	stale := !bytes.Equal(l.node.World().Game().Files[markedFile], f.editions[0].Files[markedFile])
	if errors.As(err, new(cluster.Refusal)) && stale {
		panic(crash{}) // and its operator starts it with the files of the last reload
	}
	r.expect(err)
}

// reload waits for the saver by being asked again.
func (l *life) reload(ctx context.Context, g *content.Game) error {
	if l.saving {
		return errInjected
	}
	l.reloading = true
	defer func() { l.reloading = false }()
	return l.node.World().Swap(ctx, g)
}

// hesitate may freeze the node on its way to or from the disk, and returns once it is awake. It never returns if the node has died.
func (l *life) hesitate() {
	m, r := l.machine, l.machine.fleet.run
	if m.life == l && r.inject("nodes frozen within a commit", m.fleet.odds.freeze/2) {
		m.wakeAt = r.step + pick(r, spans)
	}
	for m.life == l && m.fleet.before(m.wakeAt) && r.err == nil {
		r.advance()
	}
	if m.life != l {
		panic(crash{})
	}
}
