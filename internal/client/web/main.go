//go:build js

// Web is the client as a browser runs it. Package site serves it.
package main

import (
	"context"
	"encoding/json"
	"math"
	"syscall/js"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/remote"
)

// maxAnnounced is how many lines the page keeps for a screen reader.
const maxAnnounced = 20

func main() {
	if err := run(); err != nil {
		js.Global().Get("console").Call("error", err.Error())
	}
}

func run() error {
	address := js.Global().Get("URL").New(".", js.Global().Get("location").Get("href")).Get("href").String()
	server, err := remote.NewServer(address, remote.Config{Dialed: func() { js.Global().Call("holmUpdate") }})
	if err != nil {
		return err
	}
	p := newPage()
	// Where storage is forbidden, a reload asks for the password again.
	session, settings := store{"sessionStorage", "holm " + address}, store{"localStorage", "holm settings"}
	guest := store{"localStorage", "holm guest " + address}
	return play.Run(context.Background(), play.Config{
		Server: server, Resume: session.read(), Remember: session.write,
		Settings: []byte(settings.read()), KeepSettings: func(data []byte) { settings.write(string(data)) },
		Guest: []byte(guest.read()), KeepGuest: func(key []byte) { guest.write(string(key)) },
		Watch: p.watch, Announce: p.announce, Screen: p.screen,
	})
}

// A page is the document around the client.
type page struct {
	document, canvas, announcer js.Value

	drawn, watched bool
	status         []byte
}

func newPage() *page {
	d := js.Global().Get("document")
	p := &page{document: d, canvas: d.Call("querySelector", "canvas"), announcer: d.Call("createElement", "div"), status: []byte("null")}
	// Ebitengine adds a viewport of its own, which lets a phone's keyboard cover the chat.
	if metas := d.Call("querySelectorAll", "meta[name=viewport]"); metas.Length() > 1 {
		metas.Index(1).Set("content", metas.Index(0).Get("content"))
	}
	p.announcer.Set("id", "announcer")
	p.announcer.Call("setAttribute", "role", "log")
	d.Get("body").Call("append", p.announcer)
	js.Global().Set("holmStatus", js.FuncOf(func(js.Value, []js.Value) any {
		p.watched = true
		return js.Global().Get("JSON").Call("parse", string(p.status))
	}))
	return p
}

// watch keeps the status only once someone has asked, so that play does not pay for it.
func (p *page) watch(status func() play.Status) {
	if !p.drawn {
		p.drawn = true
		p.document.Call("getElementById", "loading").Set("hidden", true)
	}
	if p.watched {
		if data, err := json.Marshal(status()); err == nil {
			p.status = data
		}
	}
}

func (p *page) announce(text string) {
	line := p.document.Call("createElement", "p")
	line.Set("textContent", text)
	p.announcer.Call("append", line)
	if p.announcer.Get("childElementCount").Int() > maxAnnounced {
		p.announcer.Get("firstChild").Call("remove")
	}
}

// screen sizes the canvas to the device's pixels. Ebitengine reads their ratio
// only once, and would blur after the page is zoomed or moved to another monitor.
func (p *page) screen() (gfx.Vec, float64) {
	scale, body := js.Global().Get("devicePixelRatio").Float(), p.document.Get("body")
	size := gfx.Vec{X: math.Round(body.Get("clientWidth").Float() * scale), Y: math.Round(body.Get("clientHeight").Float() * scale)}
	if p.canvas.Get("width").Float() != size.X || p.canvas.Get("height").Float() != size.Y {
		p.canvas.Set("width", size.X)
		p.canvas.Set("height", size.Y)
	}
	return size, scale
}

// A store keeps a value in one of the browser's storages, or nothing if the browser forbids that.
type store struct{ storage, key string }

func (s store) read() string {
	if value := s.call("getItem", s.key); value.Type() == js.TypeString {
		return value.String()
	}
	return ""
}

func (s store) write(value string) { s.call("setItem", s.key, value) }

func (s store) call(method string, args ...any) js.Value {
	defer func() { _ = recover() }()
	// Only a call turns the browser's refusal into a panic that can be recovered.
	return js.Global().Get("Reflect").Call("get", js.Global(), s.storage).Call(method, args...)
}
