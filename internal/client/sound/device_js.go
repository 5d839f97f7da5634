package sound

import (
	"errors"
	"syscall/js"

	"github.com/holm-engine/holm/internal/catalog"
)

// smoothing is how many seconds a change of volume takes, which keeps it from clicking.
const smoothing = 0.02

// A speaker is the browser's audio, which decodes and mixes off the page's thread.
type speaker struct{ context js.Value }

func openDevice() device {
	class, document := js.Global().Get("AudioContext"), js.Global().Get("document")
	if !class.Truthy() {
		return nil
	}
	s := speaker{class.New()}
	// A browser keeps a page silent until the player has pressed something.
	follow := js.FuncOf(func(js.Value, []js.Value) any {
		if document.Get("hidden").Bool() {
			s.context.Call("suspend")
		} else if !s.awake() {
			s.context.Call("resume")
		}
		return nil
	})
	for _, event := range []string{"keydown", "pointerup", "touchend", "visibilitychange"} {
		js.Global().Call("addEventListener", event, follow, true)
	}
	return s
}

func (s speaker) awake() bool { return s.context.Get("state").String() == "running" }

func (s speaker) decode(_ catalog.Sound, file []byte) (clip, error) {
	bytes := js.Global().Get("Uint8Array").New(len(file))
	js.CopyBytesToJS(bytes, file)
	outcome := make(chan js.Value, 1)
	settle := js.FuncOf(func(_ js.Value, args []js.Value) any {
		outcome <- args[0]
		return nil
	})
	defer settle.Release()
	s.context.Call("decodeAudioData", bytes.Get("buffer")).Call("then", settle, settle)
	result := <-outcome
	if !result.InstanceOf(js.Global().Get("AudioBuffer")) {
		return nil, errors.New(js.Global().Call("String", result).String())
	}
	return buffer{s.context, result}, nil
}

type buffer struct{ context, samples js.Value }

func (b buffer) play(gain float64, loop bool) voice {
	n := node{context: b.context, source: b.context.Call("createBufferSource"), gain: b.context.Call("createGain")}
	n.ends = b.context.Get("currentTime").Float() + b.samples.Get("duration").Float()
	n.source.Set("buffer", b.samples)
	n.source.Set("loop", loop)
	n.gain.Get("gain").Set("value", gain)
	n.source.Call("connect", n.gain).Call("connect", b.context.Get("destination"))
	n.source.Call("start")
	return n
}

type node struct {
	context, source, gain js.Value
	ends                  float64
}

func (n node) setGain(gain float64) {
	n.gain.Get("gain").Call("setTargetAtTime", gain, n.context.Get("currentTime"), smoothing)
}

func (n node) playing() bool { return n.context.Get("currentTime").Float() < n.ends }

func (n node) stop() {
	n.source.Call("stop")
	n.gain.Call("disconnect")
}
