//go:build !js

package classic_test

import (
	"testing"

	"github.com/holm-engine/holm/internal/server/cluster/natstest"
	"github.com/holm-engine/holm/internal/server/db/dbtest"
)

func TestClassicPlayersOutlastALostStreamInACluster(t *testing.T) {
	nats := natstest.Start(t, "-js", "-sd", t.TempDir())
	s := serve(t, func(s *site) { s.cfg.DB, s.cfg.Cluster.NATS.URL = dbtest.Postgres(t), nats.URL })
	carl := s.login("carl")
	s.bot("ada", "Ada")
	carl.until("Ada", func() bool { return len(carl.players) == 2 })
	nats.Restart()
	s.bot("bob", "Bob")
	carl.until("Bob too", func() bool { return len(carl.players) == 3 })
}
