//go:build !js

package ui

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryPlaceInATextIsInOneRow(t *testing.T) {
	rows := breakRows("né  à Caen\n\nfin\n", strings.Fields)
	if want := []span{{0, 3}, {4, 5}, {6, 10}, {11, 11}, {12, 15}, {16, 16}}; !slices.Equal(rows, want) {
		t.Errorf("the rows are %v, not %v", rows, want)
	}
}

func TestAnAreaKeepsLineBreaksAndTabs(t *testing.T) {
	l := line{breaks: true}
	if l.insert("a\r\n\tb\x00", 20); string(l.letters) != "a\n\tb" {
		t.Errorf("it holds %q", string(l.letters))
	}
}
