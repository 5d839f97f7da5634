//go:build !js

package site

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const clientPackage = "github.com/holm-engine/holm/internal/client/web"

// Compile builds the browser client with Go, in a module that has Holm, and puts it in the folder dist of into.
func Compile(ctx context.Context, module, into string, news io.Writer) error {
	root, err := goTool(ctx, module, "env", "GOROOT")
	if err != nil {
		return err
	}
	dist := filepath.Join(into, "dist")
	if err := os.MkdirAll(dist, 0o755); err != nil {
		return err
	}
	// Files are made beside dist and moved in, so whoever reads it meanwhile finds whole ones.
	work, err := os.MkdirTemp(into, ".build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	wasm := filepath.Join(work, "client.wasm")
	if _, err := goTool(ctx, module, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", wasm, clientPackage); err != nil {
		return err
	}
	runtime, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	if err := install(work, filepath.Join(dist, "wasm_exec.js"), runtime); err != nil {
		return err
	}
	return pack(work, wasm, filepath.Join(dist, "client.wasm.gz"), news)
}

// pack compresses a file, unless the last result, whose comment is its source's hash, still serves.
func pack(work, from, to string, news io.Writer) error {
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
	fmt.Fprintf(news, "browser client: %.1f MB to download, %.1f MB unpacked\n", float64(packed.Len())/1e6, float64(len(data))/1e6)
	return install(work, to, packed.Bytes())
}

func install(work, to string, data []byte) error {
	draft := filepath.Join(work, filepath.Base(to))
	if err := os.WriteFile(draft, data, 0o644); err != nil {
		return err
	}
	return os.Rename(draft, to)
}

func goTool(ctx context.Context, dir string, args ...string) (string, error) {
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &complaints, append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(complaints.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}
