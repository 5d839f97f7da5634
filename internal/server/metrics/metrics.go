//go:build !js

// Package metrics gives a server's figures to Prometheus. They are read at each scrape, so they cost the tick nothing.
package metrics

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/holm-engine/holm/internal/stats"
	"github.com/holm-engine/holm/internal/version"
)

const (
	// Buckets double from shortest to longest, as the meter's own do, so their counts are exact.
	shortest = 16 * time.Microsecond
	longest  = 5 * time.Second
	// maxScrapes is how many may run at once.
	maxScrapes = 4
)

// Handler serves the figures that report returns, with those of Go and the process. node is nil outside a cluster.
func Handler(report func() stats.Report, node func() Node) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector(report), collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	if node != nil {
		registry.MustRegister(nodeCollector(node))
	}
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: maxScrapes})
}

type collector func() stats.Report

// Describe describes nothing, which leaves the checks to each scrape.
func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(out chan<- prometheus.Metric) {
	r := c()
	describe := func(name, help string, labels prometheus.Labels) *prometheus.Desc {
		return prometheus.NewDesc("holm_"+name, help, nil, labels)
	}
	gauge := func(name, help string, value float64) {
		out <- prometheus.MustNewConstMetric(describe(name, help, nil), prometheus.GaugeValue, value)
	}
	count := func(name, help string, value uint64) {
		out <- prometheus.MustNewConstMetric(describe(name+"_total", help, nil), prometheus.CounterValue, float64(value))
	}
	spread := func(name, help string, labels prometheus.Labels, h stats.Histogram) {
		buckets := map[float64]uint64{}
		for limit := shortest; limit < longest; limit *= 2 {
			buckets[limit.Seconds()] = h.Under(limit)
		}
		out <- prometheus.MustNewConstHistogram(describe(name+"_seconds", help, labels), h.Count, h.Sum.Seconds(), buckets)
	}

	out <- prometheus.MustNewConstMetric(describe("build_info", "Always 1.", prometheus.Labels{"version": version.String()}), prometheus.GaugeValue, 1)
	gauge("players", "Players in the world.", float64(r.Players))
	gauge("queued_logins", "Logins that wait for a place.", float64(r.Queue))
	gauge("batch_ticks", "The most ticks that a neighbour's movement waits to be sent.", float64(r.Batch))
	gauge("speed_ratio", "The slowest zone's clock against real time.", float64(r.Speed)/100)
	spread("tick", "The time of a tick, in zones that have players.", nil, r.Tick)
	for _, p := range r.Phases {
		spread("tick_phase", "The time of each part of a tick.", prometheus.Labels{"phase": p.Name}, p.Time)
	}
	spread("read", "The time of a poll of the sockets.", nil, r.Read)
	spread("send", "The time to pass a tick's output to the sockets.", nil, r.Send)
	spread("commit_lag", "The time from a tick to the commit of its changes.", nil, r.CommitLag)
	count("late_ticks", "Ticks that ended after the next was due.", r.LateTicks)
	count("batched_ticks", "Ticks that ran with movement batched.", r.BatchedTicks)
	count("slowed_ticks", "Ticks that ran with the clock slowed.", r.SlowedTicks)
	count("steps", "Steps that actors took.", r.Steps)
	count("socket_reads", "Reads from players' sockets.", r.Reads)
	count("socket_writes", "Writes to players' sockets.", r.Writes)
	count("sent_bytes", "Bytes sent to players.", r.Sent)
	count("received_bytes", "Bytes received from players.", r.Received)
}
