//go:build linux && !noclient

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"unicode"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/need"
)

// A desktop is the desktop client in a window of an X server of its own.
type desktop struct {
	t                     *testing.T
	display, file, window string
	*process
}

func newDesktop(t *testing.T, url string, width, height int) *desktop {
	t.Helper()
	need.Program(t, "xdotool")
	need.Program(t, "xclip")
	d := &desktop{t: t, display: "DISPLAY=:" + startXvfb(t), file: filepath.Join(t.TempDir(), "status.json")}
	client := holm(t, "play", url)
	client.Env = append(client.Env, d.display, "HOLM_STATUS_FILE="+d.file)
	d.process = start(t, client)
	p := player{d, t}
	p.onScreen("login")
	d.window = d.xdotool("search", "--sync", "--onlyvisible", "--pid", fmt.Sprint(client.Process.Pid))
	// A window that has only just opened may still put its own size back.
	p.until("the window's new size", func(s play.Status) bool {
		d.xdotool("windowsize", d.window, fmt.Sprint(width), fmt.Sprint(height))
		return s.Controls["account"].Mid().X == float64(width)/2
	})
	d.xdotool("windowfocus", "--sync", d.window)
	return d
}

// startXvfb returns the number of a new display.
func startXvfb(t *testing.T) string {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	cmd := exec.Command(need.Program(t, "Xvfb"), "-displayfd", "3", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset")
	cmd.ExtraFiles = []*os.File{w}
	start(t, cmd)
	w.Close()
	number, err := bufio.NewReader(r).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start:", err)
	}
	return strings.TrimSpace(number)
}

func (d *desktop) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.t.Context(), name, args...)
	cmd.Env = append(os.Environ(), d.display)
	return cmd
}

func (d *desktop) xdotool(args ...string) string {
	d.t.Helper()
	out, err := d.command("xdotool", args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("xdotool %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (d *desktop) status() (s play.Status) {
	if data, err := os.ReadFile(d.file); err == nil {
		if err := json.Unmarshal(data, &s); err != nil {
			d.t.Fatal("the status file:", err)
		}
	}
	return s
}

func (d *desktop) tap(key string) {
	name := strings.NewReplacer("Key", "", "Digit", "", "Arrow", "", "Enter", "Return").Replace(key)
	if len(name) == 1 {
		name = strings.ToLower(name)
	}
	d.xdotool("key", "--delay", "0", name)
}

// write types what the keyboard has keys for, and pastes anything else.
func (d *desktop) write(text string) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		d.xdotool("type", text)
		return
	}
	owner := d.command("xclip", "-quiet", "-selection", "clipboard")
	owner.Stdin = strings.NewReader(text)
	start(d.t, owner)
	if !eventually(func() bool {
		held, _ := d.command("xclip", "-out", "-selection", "clipboard").Output()
		return string(held) == text
	}) {
		d.t.Fatal("the clipboard never took the text")
	}
	d.xdotool("key", "ctrl+v")
}

func (d *desktop) click(at gfx.Vec) {
	d.xdotool("mousemove", "--window", d.window, fmt.Sprint(int(at.X)), fmt.Sprint(int(at.Y)), "click", "1")
}

func TestMeadowOnTheDesktop(t *testing.T) {
	s := serve(t)
	d := newDesktop(t, s.url, 600, 400)
	story(player{d, t}, s)
	if err := d.stop(syscall.SIGTERM); err != nil {
		t.Error("the client did not exit cleanly:", err)
	}
}

func TestPlayingWithNoDisplaySaysSo(t *testing.T) {
	out, err := holm(t, "play", serve(t).url).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "cannot show a window") {
		t.Errorf("holm play gave %v and said:\n%s", err, out)
	}
}
