package main

import (
	"strings"
	"testing"
)

func TestOnlyACleanRunPasses(t *testing.T) {
	const clean = "=== RUN   TestA\n--- PASS: TestA (0s)\nPASS\nok  \ta\t0s\n"
	for input, want := range map[string]bool{
		clean: true,
		clean + "    b.go:1: SKIPPED: no\n--- SKIP: TestB (0s)\nPASS\nok  \tb\t0s\n": true,
		clean + "    b.go:1: wrong\n--- FAIL: TestB (0s)\nFAIL\nFAIL\tb\t0s\nFAIL\n": false,
		clean + "FAIL\tb [build failed]\n":                                           false,
		clean + "signal: killed\n":                                                   false,
		"":                                                                           false,
	} {
		var out strings.Builder
		if got := brief(strings.NewReader(input), &out); got != want {
			t.Errorf("brief(%q) = %v, and printed %q", input, got, &out)
		}
		for _, kept := range []string{"SKIPPED: no", "b.go:1: wrong"} {
			if strings.Contains(input, kept) && !strings.Contains(out.String(), kept) {
				t.Errorf("%q is missing from %q", kept, &out)
			}
		}
	}
}
