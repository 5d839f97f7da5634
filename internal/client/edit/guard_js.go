package edit

import (
	"syscall/js"

	"github.com/holm-engine/holm/internal/client/input"
)

// guardPage has the browser ask before a page with unsaved work is left.
func guardPage(unsaved func() bool) {
	js.Global().Call("addEventListener", "beforeunload", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if unsaved() {
			args[0].Call("preventDefault")
		}
		return nil
	}))
}

// labelled returns a key as it is, since package input already names those pressed with Ctrl by their letters.
func labelled(key input.Key) input.Key { return key }
