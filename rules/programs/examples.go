package programs

import (
	"embed"
	"strings"
	"sync"
)

//go:embed examples/*.lua
var exampleFiles embed.FS

//go:embed program.d.lua
var annotations string

// An example is a script that works as it is in frontier.
type example struct{ Name, Title, Source string }

// examples are read once, since the editor lists them at every drawing.
var examples = sync.OnceValue(func() []example {
	all := []example{{Name: "stay_alive", Title: "Stay alive"}, {Name: "farmer", Title: "Farmer"}, {Name: "guard", Title: "Guard"}, {Name: "shopkeeper", Title: "Shopkeeper"}}
	// Each begins with its own settings and has the same code for its needs in the middle.
	needs, _ := exampleFiles.ReadFile("examples/needs.lua")
	for i := range all {
		own, _ := exampleFiles.ReadFile("examples/" + all[i].Name + ".lua")
		all[i].Source = strings.Replace(string(own), "-- needs.lua\n", string(needs), 1)
	}
	return all
})

// Annotations returns a file that teaches the Lua language server what a script can call.
//
//holm:go
func Annotations() string { return annotations }
