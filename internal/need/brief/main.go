// Brief shortens the output of `go test -v` to failures, skips and one line a
// package. Plain `go test` would hide the skips. It exits with 1 if anything failed.
package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
)

func main() {
	if !brief(os.Stdin, os.Stdout) {
		os.Exit(1)
	}
}

// brief reports whether some test passed and nothing failed.
func brief(in io.Reader, out io.Writer) bool {
	var passed, failed, skipped, broken int
	// held is the output of the package that is being read.
	var held []string
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		switch line := lines.Text(); {
		case strings.HasPrefix(line, "--- PASS"):
			passed++
		case strings.HasPrefix(line, "ok  "):
			fmt.Fprintln(out, line)
			held = nil
		case strings.HasPrefix(line, "FAIL\t"):
			fmt.Fprintln(out, strings.Join(append(held, line), "\n"))
			held = nil
			broken++
		case strings.Contains(line, "--- SKIP"), strings.Contains(line, "SKIPPED:"):
			fmt.Fprintln(out, line)
			skipped += strings.Count(line, "--- SKIP")
		case strings.HasPrefix(line, "=== "), strings.HasPrefix(line, "? "), strings.Contains(line, "--- PASS"):
		default:
			if held = append(held, line); strings.HasPrefix(line, "--- FAIL") {
				failed++
			}
		}
	}
	for _, line := range held {
		fmt.Fprintln(out, line)
	}
	fmt.Fprintf(out, "%d passed, %d failed, %d skipped\n", passed, max(failed, broken), skipped)
	return lines.Err() == nil && passed+skipped > 0 && failed+broken+len(held) == 0
}
