package programs

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// widgetKinds are what a script calls the widgets that it is shown.
var widgetKinds = map[wire.Form]string{
	wire.FormText: "text", wire.FormHeading: "heading", wire.FormBar: "bar", wire.FormIcon: "icon", wire.FormButton: "button",
	wire.FormField: "field", wire.FormTextArea: "field", wire.FormSlot: "slot", wire.FormMark: "mark", wire.FormCursor: "cursor",
}

// windows are the calls for panels and dialogues.
var windows = map[string]method{
	"windows": func(m *machine, _ *lua.LState) int { return m.push(list(m, m.self.Panels(), text)) },
	"window": func(m *machine, _ *lua.LState) int {
		widgets, open := m.widgets(m.textArg(1))
		if !open {
			return m.push(lua.LNil)
		}
		return m.push(list(m, widgets, m.widget))
	},
	"showing": func(m *machine, _ *lua.LState) int { return m.push(lua.LBool(m.self.Showing(m.textArg(1)))) },
	"open": func(m *machine, _ *lua.LState) int {
		return m.order(sim.Command{Verb: sim.VerbOpenPanel, Panel: clip(m.textArg(1), sim.MaxPanelName)})
	},
	"close": func(m *machine, _ *lua.LState) int {
		return m.order(sim.Command{Verb: sim.VerbClosePanel, Panel: clip(m.textArg(1), sim.MaxPanelName)})
	},
	"press": func(m *machine, _ *lua.LState) int {
		c := sim.Command{Text: clip(m.optionalText(3), wire.MaxText)}
		if _, numbered := m.arg(2).(lua.LNumber); numbered {
			n := int(m.wholeArg(2, 1, 1000))
			return m.press(c, func(i int, _ wire.Widget) bool { return i+1 == n })
		}
		label := m.textArg(2)
		return m.press(c, func(_ int, w wire.Widget) bool { return strings.Contains(w.Text, label) })
	},
	"pick": func(m *machine, _ *lua.LState) int {
		return m.press(sim.Command{Cell: m.cellArg(2)}, func(_ int, w wire.Widget) bool { return w.Form == wire.FormCursor })
	},

	"page": func(m *machine, _ *lua.LState) int {
		talk := m.self.Dialogue()
		if talk == nil || len(talk.Pages) == 0 {
			return m.push(lua.LNil)
		}
		var choices []sim.Choice
		if len(talk.Pages) == 1 {
			choices = talk.Choices
		}
		return m.push(m.record(pair{"text", text(talk.Pages[0].Text)}, pair{"choices", list(m, choices, func(c sim.Choice) lua.LValue { return text(c.Label) })}))
	},
	"choose": func(m *machine, _ *lua.LState) int {
		choice, talk := m.optionalWhole(1, 1, 1000, 0), m.self.Dialogue()
		if talk != nil {
			m.order(sim.Command{Verb: sim.VerbAnswer, Subject: uint64(talk.Number), N: uint32(choice)})
		}
		return m.push(lua.LBool(talk != nil))
	},
}

// widgets draws a panel, once in a turn, and leaves out what only lays it out.
func (m *machine) widgets(panel string) ([]wire.Widget, bool) {
	widgets, open := m.panels[panel]
	if open {
		m.vm.Charge(len(widgets))
		return widgets, true
	}
	if widgets, open = m.zone.Widgets(m.self, panel); !open {
		return nil, false
	}
	m.vm.Charge(10 * len(widgets))
	if m.panels == nil {
		m.panels = map[string][]wire.Widget{}
	}
	m.panels[panel] = slices.DeleteFunc(widgets, func(w wire.Widget) bool {
		return widgetKinds[w.Form] == "" || w.Form == wire.FormSlot && w.Blank && w.Key == 0
	})
	return m.panels[panel], true
}

func (m *machine) widget(w wire.Widget) lua.LValue {
	tip := w.Tip
	if w.Form == wire.FormTextArea {
		tip = w.Body
	}
	return m.record(pair{"kind", text(widgetKinds[w.Form])}, pair{"text", text(w.Text)}, pair{"value", lua.LNumber(w.Value)}, pair{"tip", optional(tip)})
}

// press presses the first widget that can be pressed and that wanted picks, in the panel that the first argument names.
func (m *machine) press(c sim.Command, wanted func(i int, w wire.Widget) bool) int {
	c.Verb, c.Panel = sim.VerbPress, m.textArg(1)
	widgets, _ := m.widgets(c.Panel)
	for i, w := range widgets {
		if w.Key != 0 && wanted(i, w) {
			c.Subject = uint64(w.Key)
			m.order(c)
			return m.push(lua.LTrue)
		}
	}
	return m.push(lua.LFalse)
}
