//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

const (
	figuresBegin = "<!-- make bench writes from here -->\n"
	figuresEnd   = "<!-- to here -->\n"
	chartFile    = "img/performance.svg"
)

// readPage returns what stands before a page's figures, and after them.
func readPage(path string) (before, after string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", "", err
	}
	before, rest, _ := strings.Cut(string(data), figuresBegin)
	_, after, ok := strings.Cut(rest, figuresEnd)
	if !ok {
		return "", "", fmt.Errorf("%s has no place for the figures; add the lines %q and %q", path, figuresBegin, figuresEnd)
	}
	return before, after, nil
}

// fillPage puts text in the place of a page's figures.
func fillPage(path, text string) error {
	before, after, err := readPage(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(before+figuresBegin+"\n"+text+"\n"+figuresEnd+after), 0o644)
}

func writePage(path string, rows []row, panels []panel) error {
	text := fmt.Sprintf("From one run, on %s that the server and its bots share.\n\n", machine())
	if len(panels) > 0 {
		file := filepath.Join(filepath.Dir(path), chartFile)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(chart(panels)), 0o644)); err != nil {
			return err
		}
		text += fmt.Sprintf("![CPU per step and players held, for Holm and its peers](%s)\n\n", chartFile)
	}
	return fillPage(path, text+markdownTable(rows))
}

func markdownTable(rows []row) string {
	var text strings.Builder
	text.WriteString("| Work | Target | Measured | Result |\n|---|---|---|---|\n")
	for _, r := range rows {
		result := string(r.verdict)
		if r.verdict != met {
			result = "**" + result + "**"
		}
		fmt.Fprintf(&text, "| %s | %s | %s | %s |\n", r.work, r.target, strings.NewReplacer("|", `\|`, "\n", "; ").Replace(r.figure), result)
	}
	return text.String()
}

func plainTable(rows []row) string {
	var text strings.Builder
	for _, r := range rows {
		fmt.Fprintf(&text, "%-13s %s (%s)\n%13s   %s\n", r.verdict, strings.ReplaceAll(r.work, "`", ""), r.target, "", r.figure)
	}
	return text.String()
}

func machine() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // Without it, the architecture will do.
	var model string
	if found := regexp.MustCompile(`model name\s*: (.+?)( \d+-Core.*)?\n`).FindSubmatch(info); found != nil {
		model = string(found[1])
	}
	return fmt.Sprintf("%d cores (%s)", runtime.NumCPU(), cmp.Or(model, runtime.GOARCH))
}

func commas(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", commas(n/1000), n%1000)
}
