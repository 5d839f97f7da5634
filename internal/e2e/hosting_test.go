//go:build linux && !noclient

package e2e

import (
	"bytes"
	"debug/elf"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"

	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/need"
)

// guide returns the blocks of code under a heading of docs/hosting.md, with pairs of words replaced.
func guide(t testing.TB, heading string, count int, replace ...string) (blocks []string) {
	t.Helper()
	page := string(must(os.ReadFile(filepath.Join(need.Root(), "docs", "hosting.md"))))
	_, section, _ := strings.Cut(page, "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, block := range regexp.MustCompile("(?s)```\\w+\n(.*?)```").FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, strings.NewReplacer(replace...).Replace(block[1]))
	}
	if len(blocks) != count {
		t.Fatalf("the guide has %d blocks under %q, and this test follows %d", len(blocks), heading, count)
	}
	return blocks
}

// shell runs lines in a folder, with the stock program on the path, and no Go.
func shell(t testing.TB, dir, lines string, env ...string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-ec", lines)
	env = append(env, "PATH="+buildDir+":/usr/bin:/bin", "HOME="+t.TempDir())
	cmd.Dir, cmd.Env = dir, env
	return cmd
}

func succeeds(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if t.Logf("%s", out); err != nil {
		t.Fatalf("%v: %v", cmd.Args, err)
	}
	return string(out)
}

func listening(t testing.TB, address string) {
	t.Helper()
	if !eventually(func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	}) {
		t.Fatal("nothing listens on", address)
	}
}

// playOverHTTPS leaves checking the certificate to holm doctor, since Chromium takes no roots from a file.
func playOverHTTPS(t testing.TB, address string) player {
	b := newBrowser(t, 600, 400)
	call(b, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
	p := b.open(address)
	start := p.register("Ada")
	p.walk(grid.Right)
	p.arrive(offset(start, 1, 0))
	return p
}

// The guide's commands run as they are written, but for the name. The environment moves the ports and the authority to loopback.
func TestTheHostingGuideFromAnArchive(t *testing.T) {
	holm(t)
	machine := filepath.Join(t.TempDir(), "a rented machine")
	if err := goTool("run", "./internal/dist", "-out", machine, "-version", "v0.0.7", "-only", "server-linux-"+runtime.GOARCH); err != nil {
		t.Fatal(err)
	}
	ca := startPebble(t, 90*24*time.Hour)
	address := "https://localhost:" + portOf(ca.secure)
	steps := guide(t, "In five minutes", 3, "https://play.example.com", address, "play.example.com", "localhost")
	env := []string{
		"HOLM_LISTEN=" + ca.secure, "HOLM_REDIRECT_LISTEN=" + ca.plain, "HOLM_ACME_URL=" + ca.directory, "HOLM_ACME_ROOT=" + ca.ownRoot,
		"HOLM_STOP_WARNING=0", "SSL_CERT_FILE=" + ca.issuedRoot,
	}
	if out := succeeds(t, shell(t, machine, steps[0], env...)); !strings.Contains(out, "holm v0.0.7") {
		t.Error("the program does not know its version")
	}
	dir := filepath.Join(machine, "holm-server-linux-"+runtime.GOARCH+"-v0.0.7")
	program := must(elf.Open(filepath.Join(dir, "holm")))
	defer program.Close()
	if slices.ContainsFunc(program.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP || p.Type == elf.PT_DYNAMIC }) {
		t.Error("the server is not static")
	}
	succeeds(t, shell(t, dir, "grep -q ExecStart holm.service; grep -q certmagic NOTICES; test -s docs/hosting.md"))

	running := start(t, shell(t, dir, "exec "+steps[1], env...))
	var serial string
	if !eventually(func() bool { serial = ca.served(); return serial != "" }) {
		t.Fatal("no certificate came")
	}
	succeeds(t, shell(t, dir, steps[2], env...))
	if out, _ := shell(t, dir, "./holm doctor "+ca.plain).Output(); !bytes.Contains(out, []byte("leads on to "+address)) {
		t.Errorf("of the plain port the doctor says %s", out)
	}
	p := playOverHTTPS(t, address)

	// The certificate is kept, so a restart needs no authority.
	_ = ca.stop(syscall.SIGKILL)
	if err := running.stop(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	p.told("restarting")
	start(t, shell(t, dir, "exec "+steps[1], env...))
	p.playsOn()
	if again := ca.served(); again != serial {
		t.Errorf("the certificate was %s, and is %q", serial, again)
	}
}

// playsOn waits until the player is connected, and has them take a step.
func (p player) playsOn() {
	p.t.Helper()
	p.until("the world again", func(s play.Status) bool { return s.Screen == "world" && !strings.Contains(s.Message, "onnecting") })
	p.walk(grid.Left)
}

func TestYourOwnCertificate(t *testing.T) {
	dir, address := t.TempDir(), freePorts(1)[0]
	cert, key, _ := loopbackCertificate(t)
	succeeds(t, holm(t, "new", filepath.Join(dir, "mygame"), "--template", "blank"))
	serve := guide(t, "Your own certificate", 1, "fullchain.pem", cert, "key.pem", key)[0]
	start(t, shell(t, dir, "exec "+serve, "HOLM_LISTEN="+address))
	listening(t, address)
	succeeds(t, shell(t, dir, "holm doctor https://"+address, "SSL_CERT_FILE="+cert))
}

func TestBehindNginxUnderASubPath(t *testing.T) {
	nginx, dir := need.Program(t, "nginx", "/usr/sbin/nginx"), t.TempDir()
	succeeds(t, holm(t, "new", filepath.Join(dir, "mygame")))
	ports := freePorts(2)
	outer, inner := ports[0], ports[1]
	cert, key, client := loopbackCertificate(t)
	steps := guide(t, "Behind a proxy", 2, "example.com", outer, "127.0.0.1:4420", inner)
	config := "daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log off;\n"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += kind + "_temp_path " + kind + ";\n"
	}
	config += fmt.Sprintf("server { listen %s ssl; ssl_certificate %s; ssl_certificate_key %s;\n%s}}", outer, cert, key, steps[1])
	start(t, exec.Command(nginx, "-p", dir, "-e", "stderr", "-c", writeFile(t, filepath.Join(dir, "nginx.conf"), []byte(config))))
	start(t, shell(t, dir, "exec "+steps[0], "HOLM_LISTEN="+inner, "HOLM_MAX_PER_ADDRESS=3", "HOLM_STOP_WARNING=0"))
	listening(t, outer)
	listening(t, inner)

	address := "https://" + outer + "/game"
	succeeds(t, shell(t, dir, "holm doctor "+address, "SSL_CERT_FILE="+cert))
	playOverHTTPS(t, address)

	// Each player has a limit of their own, whoever they claim to be.
	claims := 0
	logIn := func(from byte) int {
		transport := client.Transport.(*http.Transport).Clone()
		defer transport.CloseIdleConnections()
		transport.DialContext = (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, from)}}).DialContext
		req := must(http.NewRequest(http.MethodPost, address+"/api/login", strings.NewReader(`{"name": "nobody", "password": "not this one"}`)))
		claims++
		req.Header.Set("X-Forwarded-For", fmt.Sprint("192.0.2.", claims))
		res, err := transport.RoundTrip(req)
		if err != nil {
			t.Fatal(err)
		}
		res.Body.Close()
		return res.StatusCode
	}
	for logIn(2) != http.StatusTooManyRequests {
		if claims > 8 {
			t.Fatal("a player got round the limit by naming other addresses")
		}
	}
	if status := logIn(3); status != http.StatusUnauthorized {
		t.Errorf("another player gets %d", status)
	}
}

func TestARestartWarnsAndAnOldClientReloads(t *testing.T) {
	s, b := serve(t, "--stop-warning", "5m"), newBrowser(t, 600, 400)
	// The proxy gives the client a new address, as a new build would.
	var updated atomic.Bool
	forward := httputil.NewSingleHostReverseProxy(must(url.Parse(s.url)))
	forward.ModifyResponse = func(res *http.Response) error {
		if res.Request.URL.Path == "/" && updated.Load() {
			defer res.Body.Close()
			res.Body = io.NopCloser(bytes.NewReader(bytes.Replace(must(io.ReadAll(res.Body)), []byte("client.wasm"), []byte("client.wasm?new"), 1)))
			res.Header.Del("Content-Length")
		}
		return nil
	}
	front := httptest.NewServer(forward)
	t.Cleanup(front.Close)
	p := b.open(front.URL)
	p.register("Ada")
	p.walk(grid.Right, grid.Right)
	run(b, chromedp.Evaluate[bool](`globalThis.old = true`))
	isOld := func() bool {
		old, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`Boolean(globalThis.old)`))
		return old || err != nil
	}
	restart := func() {
		_ = s.cmd.Process.Signal(syscall.SIGTERM)
		p.reads("The server restarts in 5 minutes. Stay here: nothing is lost, and you will be reconnected.")
		if !eventually(func() bool {
			res, err := http.Get(s.url + "readyz")
			return err == nil && res.Body.Close() == nil && res.StatusCode == http.StatusServiceUnavailable
		}) {
			t.Fatal("the server stayed ready")
		}
		if err := s.stop(syscall.SIGTERM); err != nil {
			t.Fatal("after a second signal:", err)
		}
		p.told("restarting")
		s.start()
	}

	restart()
	if p.playsOn(); !isOld() {
		t.Error("the page reloaded for the same client")
	}
	updated.Store(true)
	restart()
	if !eventually(func() bool { return !isOld() }) {
		t.Fatal("the old client stayed")
	}
	p.playsOn()
	s.kill()
}
