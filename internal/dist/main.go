//go:build !js

// Dist builds the archives of a release, and their checksums. make dist runs it, at the top of the checkout.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/server/site"
)

// A target is one archive. A server has no window, and so needs no library of the system's.
type target struct {
	os, arch string
	server   bool
}

var targets = []target{
	{"linux", "amd64", true}, {"linux", "arm64", true},
	{"linux", "amd64", false}, {"linux", "arm64", false},
	{"windows", "amd64", false}, {"windows", "arm64", false},
	{"darwin", "amd64", false}, {"darwin", "arm64", false},
}

func (t target) name() string {
	name := strings.Replace(t.os, "darwin", "macos", 1) + "-" + t.arch
	if t.server {
		return "server-" + name
	}
	return name
}

func main() {
	out := flag.String("out", "dist", "the folder to write to")
	version := flag.String("version", "devel", "the release's name")
	only := flag.String("only", "", "build only these archives, such as server-linux-amd64,macos-arm64")
	flag.Parse()
	if err := release(*out, *version, *only); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func choose(only string) (chosen []target, err error) {
	if only == "" {
		return targets, nil
	}
	var names []string
	for _, t := range targets {
		names = append(names, t.name())
	}
	for name := range strings.SplitSeq(only, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("no archive is named %q; they are %s", name, strings.Join(names, ", "))
		}
		chosen = append(chosen, targets[i])
	}
	return chosen, nil
}

func release(out, version, only string) error {
	chosen, err := choose(only)
	switch {
	case err != nil:
		return err
	case !regexp.MustCompile(`^[\w.+-]+$`).MatchString(version):
		return fmt.Errorf("the version %q cannot be part of a file's name; write it like v1.2.0", version)
	case !site.HasClient():
		return errors.New("the browser client has not been built; run make dist")
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, t := range chosen {
		files, err := t.gather(version)
		if err != nil {
			return fmt.Errorf("%s: %w", t.name(), err)
		}
		folder, ending, pack := "holm-"+t.name()+"-"+version, ".tar.gz", tarball
		if t.os == "windows" {
			ending, pack = ".zip", zipped
		}
		data, err := pack(folder, files)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, folder+ending), data, 0o644)
		}
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), folder+ending)
		fmt.Printf("%s  %.1f MB\n", filepath.Join(out, folder+ending), float64(len(data))/1e6)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

// gather builds the program, and returns all that goes in the archive.
func (t target) gather(version string) ([]file, error) {
	work, err := os.MkdirTemp("", "holm-dist")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	program := filepath.Join(work, "holm")
	if t.os == "windows" {
		program += ".exe"
	}
	if _, err := t.goTool("build", "-ldflags=-s -w -X github.com/holm-engine/holm/internal/version.release="+version, "-o", program, "./cmd/holm"); err != nil {
		return nil, err
	}
	notices, err := t.notices()
	if err != nil {
		return nil, err
	}
	files := []file{{"NOTICES", 0o644, notices}}
	add := func(name, path string, mode fs.FileMode) error {
		data, err := os.ReadFile(path)
		files = append(files, file{name, mode, data})
		return err
	}
	err = errors.Join(add(filepath.Base(program), program, 0o755), add("README.md", "README.md", 0o644), add("LICENSE", "LICENSE", 0o644))
	if t.os == "linux" {
		err = errors.Join(err, add("holm.service", "deploy/holm.service", 0o644))
	}
	err = errors.Join(err, filepath.WalkDir("docs", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		return add(filepath.ToSlash(path), path, 0o644)
	}))
	return files, err
}

// notices joins the licences of Go and of the modules in the program and its browser client.
func (t target) notices() (all []byte, err error) {
	const modules = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}\n{{end}}{{end}}"
	native, nativeErr := t.goTool("list", "-deps", "-f", modules, "./cmd/holm")
	browser, browserErr := target{os: "js", arch: "wasm"}.goTool("list", "-deps", "-f", modules, "./internal/client/web")
	root, rootErr := t.goTool("env", "GOROOT")
	if err := errors.Join(nativeErr, browserErr, rootErr); err != nil {
		return nil, err
	}
	licence := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)([.-].*)?$`)
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(native + browser + "Go " + root))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, _ := os.ReadDir(dir)
		for _, e := range entries {
			if e.Type().IsRegular() && licence.MatchString(e.Name()) && filepath.Ext(e.Name()) != ".go" {
				text, err := os.ReadFile(filepath.Join(dir, e.Name()))
				if err != nil {
					return nil, err
				}
				all = fmt.Appendf(all, "======== %s: %s ========\n\n%s\n\n", module, e.Name(), text)
			}
		}
	}
	return all, nil
}

func (t target) goTool(verb string, args ...string) (string, error) {
	tags := "-tags=nodynamic"
	if t.server {
		tags += ",noclient"
	}
	if verb != "env" {
		args = append([]string{tags}, args...)
	}
	cmd := exec.Command("go", append([]string{verb}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "CGO_ENABLED=0"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", verb, err)
	}
	return string(out), nil
}
