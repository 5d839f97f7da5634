package gfx

import (
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
)

func TestRightToLeftWordsAreReordered(t *testing.T) {
	face := newTypeface(GoFonts().Plain)
	for text, want := range map[string][]string{
		"go אב 12 גד now": {"go ", " גד", "12", "אב ", " now"},
		"אב go!":          {"!", "go", "אב "},
	} {
		var got []string
		for _, run := range face.runs([]rune(text)) {
			got = append(got, string(run.Text[run.RunStart:run.RunEnd]))
		}
		if !slices.Equal(got, want) {
			t.Errorf("from the left, %q reads %q, not %q", text, got, want)
		}
	}
}

func TestTheFirstFontThatHasALetterDrawsIt(t *testing.T) {
	mono, err := ParseFont(gomono.TTF)
	if err != nil {
		t.Fatal(err)
	}
	face := newTypeface(append([]*Font{mono}, GoFonts().Plain...))
	if accented := face.line("e\u0301").marks; len(accented) != 1 || accented[0].font != mono {
		t.Errorf("a letter and its accent gave %+v", accented)
	}
	if _, err := ParseFont(gomono.TTF[:200]); err == nil {
		t.Error("a font that is cut short was read")
	}
}

func TestJapaneseBreaksAnywhereButBeforeAStop(t *testing.T) {
	got := newTypeface(GoFonts().Plain).wrap(nil, "あいうえおか。きくけ", 6.5*boxEms)
	if want := []string{"あいうえお", "か。きくけ"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
