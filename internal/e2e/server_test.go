//go:build linux && !noclient

package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	// Linking the command makes a change to it void these tests' cached results.
	_ "github.com/holm-engine/holm/internal/cli"
	"github.com/holm-engine/holm/internal/localcluster"
	"github.com/holm-engine/holm/internal/need"
)

// patience is how long anything may take on a machine that is busy.
const patience = 60 * time.Second

// A program is the name of a main package. All are built once, together, with the browser client inside.
type program string

const stock, fair program = "holm", "fair"

var (
	buildDir string
	build    = sync.OnceValue(func() error {
		if err := goTool("run", "./internal/server/site/build"); err != nil {
			return err
		}
		return goTool("build", "-ldflags=-s -w", "-o", buildDir, "./cmd/holm", "./internal/e2e/testdata/fair")
	})
)

func TestMain(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "holm-e2e"); err != nil {
		panic(err)
	}
	m.Run()
	chromium.quit()
	os.RemoveAll(buildDir)
}

func goTool(args ...string) error {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = need.Root(), append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go %v: %w\n%s", args, err, out)
	}
	return nil
}

// holm returns a command of the real program.
func holm(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	return stock.command(t, args...)
}

// command has no display, no sound device and none of the user's files.
func (p program) command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	if testing.Short() {
		t.Skip("SKIPPED: -short leaves out the end-to-end tests")
	}
	if err := build(); err != nil {
		t.Fatal(err)
	}
	cmd, home := exec.Command(filepath.Join(buildDir, string(p)), args...), t.TempDir()
	cmd.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_CACHE_HOME="+home, "XDG_CONFIG_HOME="+home,
		"PULSE_SERVER=unix:"+filepath.Join(home, "none"), "ALSA_CONFIG_PATH="+os.DevNull)
	return cmd
}

type process struct {
	cmd   *exec.Cmd
	ended chan struct{}
	err   error
}

// start runs a process until it is stopped or the test ends.
func start(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = t.Output(), t.Output(), time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	p := &process{cmd: cmd, ended: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		close(p.ended)
	}()
	t.Cleanup(func() { _ = p.stop(syscall.SIGTERM) })
	return p
}

func (p *process) stop(signal os.Signal) error {
	_ = p.cmd.Process.Signal(signal)
	defer time.AfterFunc(patience, func() { _ = p.cmd.Process.Kill() }).Stop()
	<-p.ended
	return p.err
}

// eventually reports whether a condition came true in time.
func eventually(done func() bool) bool {
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(25 * time.Millisecond) {
		if done() {
			return true
		}
	}
	return false
}

type server struct {
	t       testing.TB
	program program
	args    []string
	url     string
	// It is a process, or else a cluster.
	*process
	cluster *localcluster.Cluster
}

// serve runs a server on meadow, or on the game folder given.
func serve(t testing.TB, args ...string) *server {
	t.Helper()
	return serveWith(t, stock, args...)
}

func serveWith(t testing.TB, p program, args ...string) *server {
	t.Helper()
	if clustered {
		return serveCluster(t, p, args)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := free.Addr().String()
	s := &server{t: t, program: p, url: "http://" + address + "/"}
	s.args = append([]string{"serve", "--stop-warning", "0", "--listen", address, "--db", filepath.Join(t.TempDir(), "world.db")}, args...)
	p.command(t) // The port is held while the program builds.
	free.Close()
	s.start()
	return s
}

func (s *server) start() {
	s.t.Helper()
	if s.cluster != nil {
		s.startCluster()
		return
	}
	s.process = start(s.t, s.program.command(s.t, s.args...))
	healthy := eventually(func() bool {
		select {
		case <-s.ended:
			s.t.Fatal("the server ended:", s.err)
		default:
		}
		answer, err := http.Get(s.url + "healthz")
		if err != nil {
			return false
		}
		answer.Body.Close()
		return answer.StatusCode == http.StatusOK
	})
	if !healthy {
		s.t.Fatal("the server never became ready")
	}
}

func (s *server) kill() {
	if s.cluster != nil {
		s.cluster.KillNodes()
	} else {
		_ = s.stop(syscall.SIGKILL)
	}
}
