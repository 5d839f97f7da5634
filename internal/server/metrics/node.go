//go:build !js

package metrics

import (
	"strings"

	"github.com/prometheus/client_golang/prometheus"
)

// A Node is the figures that a server has only in a cluster.
type Node struct {
	Name  string
	Roles []string
	Ready bool
	// Connected are the players of its gateway, and InZones those of its Zones.
	Nodes, Connected, Zones, InZones int
	LogWaiting                       int
	LogLost                          uint64
}

type nodeCollector func() Node

// Describe describes nothing, which leaves the checks to each scrape.
func (nodeCollector) Describe(chan<- *prometheus.Desc) {}

func (c nodeCollector) Collect(out chan<- prometheus.Metric) {
	n, ready := c(), 0
	if n.Ready {
		ready = 1
	}
	gauge := func(name, help string, labels prometheus.Labels, value int) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("holm_"+name, help, nil, labels), prometheus.GaugeValue, float64(value))
	}
	gauge("node_ready", "1 if the node is a member that hears NATS and is not drained.",
		prometheus.Labels{"node": strings.ToValidUTF8(n.Name, "?"), "roles": strings.Join(n.Roles, ",")}, ready)
	gauge("cluster_nodes", "Nodes in the cluster.", nil, n.Nodes)
	gauge("gateway_players", "Players who are connected to this node.", nil, n.Connected)
	gauge("zones", "Zones that run on this node.", nil, n.Zones)
	gauge("zone_players", "Players in this node's zones.", nil, n.InZones)
	gauge("log_lines_waiting", "Lines of the logs that NATS has yet to take from this node.", nil, n.LogWaiting)
	out <- prometheus.MustNewConstMetric(prometheus.NewDesc("holm_log_lines_lost_total", "Lines of the logs for which this node had no room.", nil, nil),
		prometheus.CounterValue, float64(n.LogLost))
}
