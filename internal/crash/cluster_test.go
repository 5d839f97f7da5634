//go:build !js

package main

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/localcluster"
	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/db/localpg"
)

func TestTheClustersTrialNoticesWhatIsTakenBack(t *testing.T) {
	t.Parallel()
	need.Program(t, localpg.Programs()...)
	need.Program(t, "nats-server", "/usr/sbin/nats-server")
	// The spoiler starts the town again from a save in which everyone has fewer stamps or gems.
	spoiler := fault{name: "spoil the save", role: "world", ends: true}
	spoiler.strike = func(ctx context.Context, r *rig, _ *localcluster.Node) (func() error, error) {
		mend := func() error { return nil }
		w1, w2 := r.Node("w1"), r.Node("w2")
		err := errors.Join(w1.Stop(), w2.Stop())
		save, openErr := db.Visit(ctx, r.DB)
		if err := errors.Join(err, openErr); err != nil {
			return mend, err
		}
		defer save.Close()
		for _, table := range []string{"entities", "inbox"} {
			_, failure := save.Write.ExecContext(ctx, `UPDATE `+table+` SET data = replace(replace(data, '"stamp"', '"coin"'), '"gem"', '"coin"')`)
			err = errors.Join(err, failure)
		}
		return mend, errors.Join(err, w1.Start(ctx), w2.Start(ctx))
	}
	var out strings.Builder
	trial := &trial{holm: program, dir: t.TempDir(), pairs: 1, out: &out}
	err := trial.runCluster(t.Context(), []fault{faults[len(faults)-1], spoiler})
	if !errors.Is(err, errTakenBack) || trial.kills != 1 || trial.checked != 2 || trial.lost == 0 {
		t.Errorf("the score is %v, and the error %v\n%s", trial.score, err, &out)
	}
}
