//go:build !js

// Build compiles the browser client into the folder that package site embeds.
// Run it from anywhere in the module: go run ./internal/server/site/build
package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/holm-engine/holm/internal/server/site"
)

func main() {
	list := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/holm-engine/holm/internal/server/site")
	list.Stderr = os.Stderr
	dir, err := list.Output()
	if err == nil {
		err = site.Compile(context.Background(), "", strings.TrimSpace(string(dir)), os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "building the browser client:", err)
		os.Exit(1)
	}
}
