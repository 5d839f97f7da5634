//go:build !js

package irc

import (
	"context"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/holm-engine/holm/internal/ircline"
	"github.com/holm-engine/holm/internal/server/account"
)

func TestTheSilentAreClosed(t *testing.T) {
	for sent, want := range map[string]time.Duration{"NICK a\r\n": registerWithin, "NICK a\r\n" + userLine + "\r\n": silentAfter} {
		synctest.Test(t, func(t *testing.T) {
			near, far := net.Pipe()
			start := time.Now()
			go newConn(newServer(Config{}), near).serve(t.Context())
			_, _ = io.WriteString(far, sent)
			got, _ := io.ReadAll(far)
			pinged := strings.Contains(string(got), "PING ")
			if took := time.Since(start); took < want || took > want+2*lastWords || pinged != (want == silentAfter) || !strings.Contains(string(got), "Timed out.") {
				t.Errorf("after %q it was closed in %v, with:\n%s", sent, took, got)
			}
		})
	}
}

func TestRelaysAreCountedAndEndWithTheSession(t *testing.T) {
	_, address := serve(t, Config{})
	network, _ := ircline.ParseNetwork("irc://" + address)
	var over atomic.Bool
	y := NewRelay([]ircline.Network{network}, 0, func(context.Context, string) (s account.Session, err error) {
		if over.Load() {
			err = account.ErrDenied
		}
		return s, err
	})
	y.checkEvery = 10 * time.Millisecond
	ended := make(chan string)
	for range relaysEach + 1 {
		browser, _ := net.Pipe()
		go func() { ended <- y.connect(t.Context(), browser, "token", network.String()) }()
	}
	if why := <-ended; !strings.HasPrefix(why, "Too many") {
		t.Errorf("one relay too many gave %q", why)
	}
	over.Store(true)
	for range relaysEach {
		<-ended
	}
	if y.total != 0 || len(y.open) != 0 {
		t.Errorf("%d relays are still counted", y.total)
	}
}
