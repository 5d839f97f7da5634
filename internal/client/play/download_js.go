package play

import "syscall/js"

// download gives the player a JSON file, and says where it went.
func download(stem string, data []byte) (where string, err error) {
	global := js.Global()
	blob := global.Get("Blob").New([]any{string(data)}, map[string]any{"type": "application/json"})
	link := global.Get("document").Call("createElement", "a")
	link.Set("href", global.Get("URL").Call("createObjectURL", blob))
	link.Set("download", stem+".json")
	link.Call("click")
	return "your browser's downloads", nil
}
