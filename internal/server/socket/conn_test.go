package socket

import (
	"bytes"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http/httptest"
	"runtime"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/holm-engine/holm/internal/stats"
)

// patience only keeps a broken test from hanging.
const patience = time.Minute

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// An echo sends each line back, and refuses the line "bad".
type echo struct {
	*testing.T
	*Conn
	peer  net.Conn
	parks bool
	ended chan error
}

func (e *echo) Receive(b []byte) (int, error) {
	e.Settle()
	lines := b[:bytes.LastIndexByte(b, '\n')+1]
	if string(lines) == "bad\n" {
		return 0, errors.New("refused")
	}
	e.Send(lines)
	return len(lines), nil
}

func (e *echo) Ended(err error) {
	e.Close([]byte(err.Error()))
	e.ended <- err
}

func (e *echo) ok(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

// until tends the hub until something is so.
func (e *echo) until(done func() bool) {
	e.Helper()
	for start := time.Now(); !done(); time.Sleep(time.Millisecond) {
		if time.Since(start) > patience {
			e.Fatal("it never happened")
		}
		e.hub.Poll()
		e.hub.Tend(time.Now())
	}
}

// want reads on the peer's side, to the end if toEnd is set.
func (e *echo) want(want string, toEnd bool) {
	e.Helper()
	got, limit := make(chan []byte, 1), len(want)
	if toEnd {
		limit++
	}
	go func() {
		b, err := io.ReadAll(io.LimitReader(e.peer, int64(limit)))
		if err != nil {
			e.Error(err)
		}
		got <- b
	}()
	e.until(func() bool { return len(got) > 0 })
	if b := <-got; string(b) != want {
		e.Fatalf("the peer got %d bytes, %.40q; want %d, %.40q", len(b), b, len(want), want)
	}
}

func (e *echo) say(text string) {
	e.Helper()
	_, err := io.WriteString(e.peer, text)
	e.ok(err)
}

func (e *echo) parked() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.stream == nil
}

// fill sends until the peer, which reads nothing, is behind, and returns what it sent.
func (e *echo) fill() string {
	var all []byte
	for i := byte(0); e.unsent.Load() < MaxBacklog/2; i++ {
		b := bytes.Repeat([]byte{i}, 10_000)
		e.Send(b)
		all = append(all, b...)
	}
	return string(all)
}

// eachWay runs a test on a connection that is parked where that is possible, and on one with TLS.
func eachWay(t *testing.T, test func(e *echo)) {
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	for name, secure := range map[string]bool{"plain": false, "tls": true} {
		t.Run(name, func(t *testing.T) {
			e := &echo{T: t, parks: !secure && runtime.GOOS == "linux", ended: make(chan error, 1)}
			l, err := net.Listen("tcp", "127.0.0.1:0")
			e.ok(err)
			defer l.Close()
			e.peer, err = net.Dial("tcp", l.Addr().String())
			e.ok(err)
			raw, err := l.Accept()
			if e.ok(err); secure {
				raw, e.peer = tls.Server(raw, certified.TLS), tls.Client(e.peer, &tls.Config{InsecureSkipVerify: true})
			}
			hub := NewHub(stats.NewMeter())
			defer hub.Close()
			defer e.peer.Close()
			e.Conn = hub.Open(raw)
			defer e.Close(nil)
			e.Serve([]byte("ear"), e)
			e.say("ly\n")
			e.want("early\n", false)
			e.until(func() bool { return !e.Behind() })
			e.say("\n")
			e.want("\n", false)
			e.until(func() bool { return e.parked() == e.parks })
			test(e)
			e.Close(nil)
			e.peer.Close()
			if hub.Close(); len(hub.parked)+len(hub.behind) > 0 || hub.unsent.Load() != 0 || len(e.ended) != 1 {
				t.Errorf("the hub is left with %v, %v and %d bytes", hub.parked, hub.behind, hub.unsent.Load())
			}
		})
	}
}

func TestAMessageMayComeInPiecesAndARefusalIsExplained(t *testing.T) {
	eachWay(t, func(e *echo) {
		e.say("one\ntw")
		e.want("one\n", false)
		long := string(bytes.Repeat([]byte("o"), 2*pollBuffer)) + "\n"
		e.say(long)
		e.want("tw"+long, false)
		e.say("bad\n")
		e.want("refused", true)
	})
}

func TestAPeerThatHangsUpIsNoticed(t *testing.T) {
	eachWay(t, func(e *echo) {
		e.peer.Close()
		e.until(func() bool { return len(e.ended) > 0 })
	})
}

func TestAPeerThatIsBehindGetsEverythingInOrder(t *testing.T) {
	eachWay(t, func(e *echo) {
		sent := e.fill()
		if e.Send(make([]byte, MaxBacklog+1)) {
			e.Fatal("the backlog has no limit")
		}
		e.want(sent, false)
		e.until(func() bool { return !e.Behind() })
		e.Close([]byte("bye"))
		e.want("bye", true)
	})
}

func TestAParkedPeerThatReadsNothingIsLimitedAndThenDropped(t *testing.T) {
	eachWay(t, func(e *echo) {
		if e.fill(); !e.parks {
			return
		}
		e.hub.unsent.Add(maxTotalBacklog)
		if e.Send([]byte{1}) {
			e.Error("all backlogs together have no limit")
		}
		e.hub.unsent.Add(-maxTotalBacklog)
		for now := time.Now(); e.parked(); now = now.Add(writeWithin) {
			e.hub.Tend(now)
		}
		e.until(func() bool { return len(e.ended) > 0 })
	})
}

func TestSpreadWritesEachOnce(t *testing.T) {
	for _, n := range []int{0, 1, 2*writesPerCore + 1, 10_000} {
		counts := make([]byte, n)
		Spread(n, func(i int) { counts[i]++ })
		if bytes.Count(counts, []byte{1}) != n {
			t.Errorf("of %d, some were not written once", n)
		}
	}
}
