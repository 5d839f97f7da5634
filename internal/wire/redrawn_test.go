package wire

import (
	"reflect"
	"strings"
	"testing"
)

func TestARedrawnPanelLeavesOutTheTextThatItHad(t *testing.T) {
	draw := func(body string, meter uint64) Panel {
		return Panel{Name: "editor", Widgets: []Widget{{Form: FormTextArea, Key: 7, Body: body}, {Form: FormBar, Value: meter}}}
	}
	long := strings.Repeat("print(1)\n", 1000)
	old := draw(long, 1)
	for body, most := range map[string]int{long: 100, long + "x": 10_000, "": 100} {
		now := draw(body, 2)
		sent := AppendRedrawn(nil, old.Append(nil), now.Append(nil))
		m, _, err := FromServer(sent)
		if err != nil || len(sent) > most || !reflect.DeepEqual(m.(Panel).Mend(old), now) {
			t.Errorf("a body of %d bytes took %d, and came out wrong or too large (%v)", len(body), len(sent), err)
		}
	}
}
