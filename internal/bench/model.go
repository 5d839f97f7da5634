//go:build linux

package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/server/cluster"
)

// These are the model's assumptions. docs/scaling.md gives the reasons.
const (
	modelPlayers = 100_000
	// A node has nodeCores, and is planned to be half busy. The largest PostgreSQL has databaseCores.
	nodeCores, databaseCores, busyShare = 8, 32, 0.5
	// A player types a password once in each stay.
	staySeconds = 1800
	// nodeConnections is the most that a node opens to PostgreSQL.
	nodeConnections = 9
	// These are in bytes a second: a link of 1 Gbit/s, and a disk's sustained writes.
	linkRate, diskRate = 125e6, 200e6
)

// A model scales one cluster's measured costs up in proportion.
type model struct {
	rows                        []row
	players, nodes, connections int
	idle, busy                  usage
	// memory is the bytes that each role grew by, and login the seconds of CPU for one password.
	memory map[string]float64
	login  float64
}

// cores returns what a part needs for a number of players.
func (m *model) cores(part string, players float64) float64 {
	cores := m.idle.cores[part] + max(m.busy.cores[part]-m.idle.cores[part], 0)*players/float64(m.players)
	if part == "login" {
		cores += m.login * players / staySeconds
	}
	return cores
}

// machines returns how many a part needs, with one to spare.
func (m *model) machines(part string, players float64) int {
	return int(math.Ceil(m.cores(part, players)/(nodeCores*busyShare))) + 1
}

// A ceiling is the number of players at which something gives out.
type ceiling struct {
	what, remedy string
	players      float64
}

// ceilings lists what more nodes do not help with, the lowest first.
func (m *model) ceilings() []ceiling {
	reach := func(limit, used float64) float64 { return limit / max(used, 1e-9) * float64(m.players) }
	net := func(part string) float64 { return m.cores(part, float64(m.players)) - m.idle.cores[part] }
	all := []ceiling{
		{"One zone, at one core", "more maps, or private copies", reach(1, m.busy.zone)},
		{fmt.Sprintf("PostgreSQL's CPU, at %d cores half busy", databaseCores), "a second world", reach(databaseCores*busyShare, net(partPostgres))},
		{fmt.Sprintf("PostgreSQL's log, at %.0f MB/s", diskRate/1e6), "a faster disk", reach(diskRate, m.busy.written)},
		{fmt.Sprintf("One NATS server's CPU, at %d cores half busy", nodeCores), "a cluster of NATS servers", reach(nodeCores*busyShare, net(partNATS))},
		{"One NATS server's link, at 1 Gbit/s", "a cluster of NATS servers", reach(linkRate, m.busy.throughNATS)},
	}
	slices.SortStableFunc(all, func(a, b ceiling) int { return cmp.Compare(a.players, b.players) })
	return all
}

func (m *model) nodesFor(players float64) (nodes int) {
	for _, part := range parts {
		if part != partNATS && part != partPostgres {
			nodes += m.machines(part, players)
		}
	}
	return nodes
}

// roughly keeps two digits.
func roughly(n float64) string {
	if n >= 100*modelPlayers {
		return "over " + commas(100*modelPlayers)
	}
	unit := math.Pow(10, max(math.Floor(math.Log10(max(n, 1)))-1, 0))
	return commas(int(math.Round(n/unit) * unit))
}

func (m *model) markdown() string {
	var text strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	scale, many := modelPlayers/float64(m.players), commas(modelPlayers)
	say("## Measured\n\nFrom one run, on %s that every process and the bots share.\n", machine())
	say("%s", markdownTable(m.rows))
	say("| Part | Cores with nobody in | Cores with %s playing | Memory for each player |\n|---|---|---|---|", commas(m.players))
	for _, part := range parts {
		memory := ""
		if part == cluster.RoleGateway || part == cluster.RoleWorld {
			memory = fmt.Sprintf("%.0f KiB", m.memory[part]/1024/float64(m.players))
		}
		say("| %s | %.3f | %.3f | %s |", part, m.idle.cores[part], m.busy.cores[part], memory)
	}
	each := func(bytes float64) string { return roughly(bytes / float64(m.players)) }
	say("\nEach second, a player was sent %s bytes, and caused %s through NATS and %s in PostgreSQL's log.", each(m.busy.toPlayers), each(m.busy.throughNATS), each(m.busy.written))
	say("A password cost a login node %.0f ms. The %d nodes had %d connections to PostgreSQL.\n", 1000*m.login, m.nodes, m.connections)

	say("## A model of %s players\n\n**This is worked out from the figures above. Nothing of this size has been run.**\n", many)
	say("| Part | Cores busy | Machines of %d cores, with one to spare |\n|---|---|---|", nodeCores)
	for _, part := range parts {
		machines := fmt.Sprint(m.machines(part, modelPlayers))
		if part == partPostgres {
			machines = fmt.Sprintf("one of %.0f cores or more, and a standby", max(math.Ceil(m.cores(part, modelPlayers)/busyShare), 2))
		}
		say("| %s | %.1f | %s |", part, m.cores(part, modelPlayers), machines)
	}
	say("\nThe gateways hold %.1f GiB and send %s Mbit/s, and the world nodes hold %.1f GiB. NATS carries %s Mbit/s.",
		m.memory[cluster.RoleGateway]*scale/(1<<30), roughly(m.busy.toPlayers*scale*8/1e6), m.memory[cluster.RoleWorld]*scale/(1<<30), roughly(m.busy.throughNATS*scale*8/1e6))
	say("PostgreSQL logs %s MB/s, and needs `max_connections` above %d.\n", roughly(m.busy.written*scale/1e6), m.nodesFor(modelPlayers)*nodeConnections)
	say("More nodes do not help with these. The first gives out first.\n\n| What gives out | At about this many players | Then |\n|---|---|---|")
	for _, c := range m.ceilings() {
		say("| %s | %s | %s |", c.what, roughly(c.players), c.remedy)
	}
	return text.String()
}
