//go:build !js

// Build compiles the browser client into the folder that package site embeds.
// Run it from anywhere in the module: go run ./internal/server/site/build
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	module = "github.com/holm-engine/holm"
	client = module + "/internal/client/web"
	site   = module + "/internal/server/site"
)

func main() {
	if err := build(); err != nil {
		fmt.Fprintln(os.Stderr, "building the browser client:", err)
		os.Exit(1)
	}
}

func build() error {
	dir, err := goTool(nil, "list", "-f", "{{.Dir}}", site)
	if err != nil {
		return err
	}
	root, err := goTool(nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	// Files are made beside dist and moved in, so a build that runs meanwhile embeds whole ones.
	work, err := os.MkdirTemp(dir, ".build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	wasm := filepath.Join(work, "client.wasm")
	target := []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"}
	if _, err := goTool(target, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", wasm, client); err != nil {
		return err
	}
	runtime, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	if err := install(work, filepath.Join(dir, "dist", "wasm_exec.js"), runtime); err != nil {
		return err
	}
	return pack(work, wasm, filepath.Join(dir, "dist", "client.wasm.gz"))
}

// pack compresses a file, unless the last result, whose comment is its source's hash, still serves.
func pack(work, from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	sum := fmt.Sprintf("%x", sha256.Sum256(data))
	if old, err := os.ReadFile(to); err == nil {
		if r, err := gzip.NewReader(bytes.NewReader(old)); err == nil && r.Comment == sum {
			return nil
		}
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	w.Comment = sum
	if _, err := w.Write(data); err != nil {
		return err
	}
	if err := w.Close(); err != nil {
		return err
	}
	fmt.Printf("browser client: %.1f MB to download, %.1f MB unpacked\n", float64(packed.Len())/1e6, float64(len(data))/1e6)
	return install(work, to, packed.Bytes())
}

func install(work, to string, data []byte) error {
	draft := filepath.Join(work, filepath.Base(to))
	if err := os.WriteFile(draft, data, 0o644); err != nil {
		return err
	}
	return os.Rename(draft, to)
}

func goTool(env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
