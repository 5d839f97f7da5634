package remote

import (
	"errors"
	"fmt"
	"testing"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/wire"
)

func TestRowsOfAnyNesting(t *testing.T) {
	forms := map[rune]wire.Form{'(': wire.FormRow, ')': wire.FormEndRow, 'x': wire.FormText}
	for sent, want := range map[string]string{"x(xx)x": "[1 2 1]", "(x)(x)": "[1 1]", "(x(x)x)x": "[3 1]", "))x()(xx": "[1 2]", "": "[]"} {
		s, m := newStage(t, nil), wire.Panel{Name: "p"}
		for _, r := range sent {
			m.Widgets = append(m.Widgets, wire.Widget{Form: forms[r]})
		}
		s.get(m)
		var lengths []int
		for _, row := range s.Panel("p").Rows {
			lengths = append(lengths, len(row))
		}
		if got := fmt.Sprint(lengths); got != want {
			t.Errorf("%s gave rows of %s, not %s", sent, got, want)
		}
	}
}

func TestPanelsAreBounded(t *testing.T) {
	s := newStage(t, nil)
	for i := range maxPanels {
		s.get(wire.Panel{Name: fmt.Sprint(i), Widgets: []wire.Widget{{Form: wire.FormIcon, Proto: 999}}})
	}
	if s.Panel("0").Rows[0][0].Proto == nil {
		t.Error("an icon of an unknown prototype has none")
	}
	if err := s.apply([]wire.Message{wire.Panel{Name: "more"}}, s.clock); !errors.Is(err, errTooMuch) {
		t.Errorf("one panel too many gave %v", err)
	}
}

func TestMusicLastsUntilTheNextEnter(t *testing.T) {
	s, c := newStage(t, nil), testCatalog()
	c.Sounds, c.Zones[0].Music = []catalog.Sound{{Name: "bell"}, {Name: "field", Music: true}, {Name: "boss", Music: true}}, new(1)
	enter := entrance{wire.Enter{You: you, Visit: 1}, c}
	s.get(enter, wire.Sound{Index: 0, Ref: 7}, wire.Sound{Index: 2}, wire.Sound{Index: 3})
	if cues := s.Sounds(); s.Music().Name != "boss" || len(cues) != 1 || cues[0].Sound.Name != "bell" || cues[0].Ref != 7 {
		t.Errorf("the music is %+v, and the effects %+v", s.Music(), cues)
	}
	if s.get(enter); s.Music().Name != "field" {
		t.Errorf("after Enter the music is %+v", s.Music())
	}
}
