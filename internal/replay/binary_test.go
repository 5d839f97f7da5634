//go:build !js

package replay

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/internal/need"
)

var soak = flag.String("soak", "", "have 200 bots play the real program for 5 minutes, and record to this new `folder`")

const password = "correct horse battery"

// A tally counts what the bots have done.
type tally struct {
	mu    sync.Mutex
	count map[string]int
}

func (t *tally) note(deed string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err == nil {
		t.count[deed]++
	}
}

// act has a bot do one thing. Much that it tries is refused, as in any crowd.
func act(ctx context.Context, b *bot.Bot, dice *rand.Rand, done *tally) {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	use := func(deed string, protos ...string) {
		if thing, ok := b.Nearest(protos[dice.IntN(len(protos))]); ok {
			done.note(deed, b.Use(ctx, thing))
		}
	}
	page, talking := b.Dialog()
	switch roll, items := dice.IntN(20), b.Items(); {
	case talking:
		done.note("answer", b.Answer(ctx, dice.IntN(len(page.Choices)+1)))
	case roll < 4:
		use("use", "berry_bush", "berry_bush", "mushroom_patch", "chest", "door", "well", "signpost")
	case roll < 7:
		use("talk", "elder", "merchant", "smith", "child", "innkeeper", "hen", "cat")
	case roll < 9:
		done.note("say", b.Say(ctx, fmt.Sprint("Grüße ", dice.IntN(1000))))
	case roll < 11 && len(items) > 0:
		done.note("drop", b.Drop(ctx, items[0], 1))
	case roll < 13:
		use("pick up", "berries", "mushroom", "coin", "stick", "leather_vest", "straw_hat")
	case roll < 14:
		exit := exits[b.Zone()]
		done.note("travel", b.WalkTo(ctx, bot.Cell{X: int(exit.X), Y: int(exit.Y)}))
	default:
		at := b.Position()
		done.note("walk", b.WalkTo(ctx, bot.Cell{X: at.X + dice.IntN(21) - 10, Y: at.Y + dice.IntN(21) - 10, Z: at.Z}))
	}
}

// play keeps a bot busy until ctx ends. Now and then it logs out and comes back.
func play(ctx context.Context, address string, n int, joined func(), done *tally) error {
	dice, cfg := rand.New(rand.NewPCG(uint64(n), 1)), bot.Config{Account: fmt.Sprint("guest", n+1000), Password: password}
	b, err := bot.Join(ctx, address, cfg)
	for joined(); err == nil && ctx.Err() == nil; time.Sleep(time.Duration(dice.IntN(400)) * time.Millisecond) {
		if act(ctx, b, dice, done); dice.IntN(200) == 0 {
			b.Close()
			b, err = bot.Join(ctx, address, cfg)
			done.note("come back", err)
		}
	}
	if err == nil {
		b.Close()
	} else if ctx.Err() != nil {
		return nil
	}
	return err
}

// serve starts the real program, and returns its address. It is killed at the end, if not before.
func serve(t *testing.T, cmd *exec.Cmd, log io.Writer) string {
	cmd.Stderr = log
	out := bufio.NewScanner(must(cmd.StdoutPipe()))
	check(t, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	for out.Scan() {
		if url := regexp.MustCompile(`http://\S+`).FindString(out.Text()); url != "" {
			return url
		}
	}
	t.Fatal("the server did not start:", log)
	return ""
}

// With -soak this is the full check that docs/replay.md reports.
func TestBotsAgainstTheRealProgram(t *testing.T) {
	holm, dir, recordings := filepath.Join(t.TempDir(), "holm.exe"), meadowCopy(t), t.TempDir()
	bots, playTime := 4, 2*time.Second
	if *soak != "" {
		bots, playTime, recordings = 200, 5*time.Minute, *soak
	}
	build := exec.Command("go", "build", "-o", holm, "./cmd/holm")
	build.Dir = need.Root()
	output(t, build)
	var log journal
	server := exec.Command(holm, "serve", dir, "--watch", "--record", recordings, "--listen", "127.0.0.1:0", "--max-per-address", "0")
	address := serve(t, server, &log)

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var joining, playing sync.WaitGroup
	done, errs := &tally{count: map[string]int{}}, make([]error, bots)
	for n := range errs {
		joining.Add(1)
		playing.Go(func() { errs[n] = play(ctx, address, n, joining.Done, done) })
		if n%4 == 3 {
			joining.Wait()
		}
	}
	joining.Wait()
	time.Sleep(playTime / 2)
	edit(t, dir)
	for deadline := time.Now().Add(time.Minute); editions(recordings) < 2 && time.Now().Before(deadline); {
		time.Sleep(200 * time.Millisecond)
	}
	time.Sleep(playTime / 2)
	check(t, server.Process.Kill())
	stop()
	playing.Wait()
	check(t, errors.Join(errs...))
	wantText(t, log.String(), "reloaded")
	if t.Logf("the bots did: %v\nthe server said:\n%s", done.count, &log); strings.Contains(log.String(), "gap") {
		t.Error("the recording has a gap")
	}

	for _, path := range must(List(recordings)) {
		if r, err := Open(path); !errors.Is(err, ErrNothing) {
			check(t, err)
			wantNoSecrets(t, r)
			t.Logf("%s: %d bytes", filepath.Base(path), must(os.Stat(path)).Size())
		}
	}
	if n := editions(recordings); n != 2 {
		t.Fatalf("the recordings have %d versions of the game, want 2", n)
	}
	timed := func(what string, cmd *exec.Cmd) string {
		start := time.Now()
		out := output(t, cmd)
		t.Logf("%s it took %v, and %v of CPU", what, time.Since(start), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
		return out
	}
	native := timed("natively", exec.Command(holm, "replay", recordings))
	t.Log("\n" + native)
	wantText(t, native, "recordings replay as they were recorded", "cut short")
	if *soak == "" {
		return // the crowd in simulated time has run as wasm
	}
	if wasm := timed("as wasm", asWasm(t, recordings)); wasm != native {
		t.Fatalf("as wasm it gave:\n%s", wasm)
	}
}

// editions counts the versions of the game that have been recorded so far.
func editions(dir string) int {
	games := map[string]bool{}
	paths, _ := List(dir)
	for _, path := range paths {
		if r, err := Open(path); err == nil {
			games[r.Game] = true
		}
	}
	return len(games)
}

// secrets matches the bots' password, a hash of one, and a ticket or token, which is 26 characters of base 32.
var secrets = regexp.MustCompile(password + `|argon2|\b[A-Z2-7]{26}\b`)

func wantNoSecrets(t *testing.T, r *Recording) {
	for _, k := range append([]block{r.header, r.snapshot}, r.ticks...) {
		if found := secrets.Find(must(io.ReadAll(k.inflate(maxSnapshotBytes)))); found != nil {
			t.Fatalf("%s holds %q", r.Path, found)
		}
	}
}
