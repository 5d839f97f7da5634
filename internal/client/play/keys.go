package play

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/remote"
)

// ownKeys are the letters that the client keeps for itself.
const ownKeys = "WASDEBIMX"

// hotkey returns a game's name for a key as it is written on a cap, or "" if a game cannot have it.
func hotkey(name string) string {
	name = strings.ToUpper(name)
	if len(name) != 1 || strings.Contains(ownKeys, name) || (name < "A" || name > "Z") && (name < "0" || name > "9") {
		return ""
	}
	return name
}

// hotkey is like the function, but also keeps back the keys of the stage.
func (v *view) hotkey(name string) string {
	if key := hotkey(name); !v.stage.keeps(key) {
		return key
	}
	return ""
}

// pressedHotkey returns the hotkey that a press means, or "".
func pressedHotkey(p input.Press) string {
	if p.Key == input.NoKey || p.Key >= input.PadUp || p.Repeat || p.Ctrl {
		return ""
	}
	return hotkey(strings.TrimPrefix(strings.TrimPrefix(p.Key.String(), "Digit"), "Numpad"))
}

func (s *world) shortcuts(v *view) {
	switch in := v.In; {
	case in.Take(ebiten.KeyB, ebiten.KeyI, input.PadY):
		s.toggle(bagPanel)
	case in.Take(ebiten.KeyX):
		s.toggle(skillsPanel)
	case in.Take(input.PadLB):
		s.showPanels(v)
	case len(v.w.Catalog().Sounds) > 0 && in.Take(ebiten.KeyM):
		s.toggleMute(v)
	case !s.dialogue.open && in.Take(ebiten.KeyTab, input.PadRT):
		targetNext(v)
	case in.Take(input.PadLT):
		s.showActions(v)
	case s.gameKey(v, v.hotkey(pressedHotkey(in.Press))):
	case s.panel != noPanel && back(v.Context):
		s.panel = noPanel
	case s.desk.closeFront(v):
	case putCursorAway(v):
	case v.target != nil && back(v.Context):
		v.w.Select(0)
	case in.Take(ebiten.KeyEscape, input.PadStart):
		s.menu.show()
	}
}

// gameKey presses the slot or toggles the panel that has a hotkey, and reports whether there is one.
func (s *world) gameKey(v *view, key string) bool {
	if key == "" || s.dialogue.open {
		return false
	}
	if panel, slot := v.w.Hotkey(key); panel != nil {
		v.w.Press(panel.Name, slot.Key, "")
		return true
	}
	for _, entry := range v.w.Menu() {
		if hotkey(entry.Hotkey) == key {
			togglePanel(v, entry.Panel)
			return true
		}
	}
	return false
}

func togglePanel(v *view, name string) {
	if !v.w.ClosePanel(name) {
		v.w.OpenPanel(name)
	}
}

// showPanels lists the panels, or goes straight to the skills in a game that adds none.
func (s *world) showPanels(v *view) {
	if len(v.w.Menu()) == 0 {
		s.toggle(skillsPanel)
	} else {
		s.popup.about(v, remote.Subject{}, s.panelsButton)
	}
}

func (s *world) panelOptions(v *view) (all []option) {
	for _, entry := range v.w.Menu() {
		all = append(all, option{entry.Label, v.hotkey(entry.Hotkey), func() { togglePanel(v, entry.Panel) }})
	}
	return append(all, option{"Skills", "X", func() { s.toggle(skillsPanel) }})
}

// showActions opens the menu of the target, or else of what the player faces.
func (s *world) showActions(v *view) {
	thing := v.target
	if thing == nil {
		thing = v.faced
	}
	if thing != nil {
		s.popup.about(v, remote.Subject{Ref: thing.Ref}, v.points(s.drawn.spot).Inset(-v.Theme.Gap))
	}
}
