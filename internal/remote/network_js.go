package remote

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"syscall/js"

	"github.com/holm-engine/holm/internal/wire"
)

// maxUnread is how many batches may wait while the session fetches a catalog.
const maxUnread = 1024

var errSocketClosed = errors.New("the socket is closed")

type browserNetwork struct{}

func newNetwork() network { return browserNetwork{} }

func (browserNetwork) closeIdle() {}

func (browserNetwork) fetch(ctx context.Context, r request) (status int, data []byte, err error) {
	defer catch(&err)
	abort := js.Global().Get("AbortController").New()
	stop := context.AfterFunc(ctx, func() { abort.Call("abort") })
	defer stop()
	headers := map[string]any{}
	options := map[string]any{"method": r.method, "headers": headers, "signal": abort.Get("signal")}
	if r.body != nil {
		headers["Content-Type"], options["body"] = "application/json", toJS(r.body)
	}
	if r.token != "" {
		headers["Authorization"] = "Bearer " + r.token
	}
	if r.fresh {
		options["cache"] = "reload"
	}
	res, err := await(js.Global().Call("fetch", r.url, options))
	if err != nil {
		return 0, nil, err
	}
	body := download{request: r, status: res.Get("status").Int()}
	if stream := res.Get("body"); stream.Truthy() {
		if err = drain(stream.Call("getReader"), &body); err != nil {
			abort.Call("abort")
		}
	}
	return body.status, body.data, err
}

func drain(reader js.Value, body *download) error {
	for {
		part, err := await(reader.Call("read"))
		if err != nil || part.Get("done").Bool() {
			return err
		}
		if _, err := body.Write(fromJS(part.Get("value"))); err != nil {
			return err
		}
	}
}

func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	then := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer then.Release()
	otherwise := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(js.Global().Call("String", args[0]).String())
		close(settled)
		return nil
	})
	defer otherwise.Release()
	promise.Call("then", then, otherwise)
	<-settled
	return value, err
}

// catch turns a JavaScript exception, which Go raises as a panic, into an error.
func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case js.Error:
		*err = thrown
	default:
		panic(thrown)
	}
}

func toJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func fromJS(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// A browserSocket is driven by events alone, so it works in a hidden tab, where timers do not.
type browserSocket struct {
	ws       js.Value
	handlers map[string]js.Func
	batches  chan []byte
	closed   chan struct{}
	closing  sync.Once
}

func (browserNetwork) dial(ctx context.Context, address string) (_ socket, err error) {
	defer catch(&err)
	s := &browserSocket{
		ws:       js.Global().Get("WebSocket").New(address),
		handlers: map[string]js.Func{},
		batches:  make(chan []byte, maxUnread),
		closed:   make(chan struct{}),
	}
	s.ws.Set("binaryType", "arraybuffer")
	opened := make(chan struct{})
	s.on("onopen", func(js.Value) { close(opened) })
	s.on("onclose", func(js.Value) { s.close() })
	s.on("onmessage", s.receive)
	select {
	case <-opened:
		return s, nil
	case <-s.closed:
		return nil, fmt.Errorf("the browser could not open %s", address)
	case <-ctx.Done():
		s.close()
		return nil, ctx.Err()
	}
}

func (s *browserSocket) on(name string, handle func(event js.Value)) {
	s.handlers[name] = js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	s.ws.Set(name, s.handlers[name])
}

func (s *browserSocket) receive(event js.Value) {
	data := event.Get("data")
	if data.Type() != js.TypeObject || data.Get("byteLength").Int() > wire.MaxServerBatch {
		s.close()
		return
	}
	select {
	case s.batches <- fromJS(js.Global().Get("Uint8Array").New(data)):
	default:
		s.close()
	}
}

func (s *browserSocket) read() ([]byte, error) {
	select {
	case batch := <-s.batches:
		return batch, nil
	case <-s.closed:
	}
	// The last batch says why the socket closed.
	select {
	case batch := <-s.batches:
		return batch, nil
	default:
		return nil, errSocketClosed
	}
}

func (s *browserSocket) write(batch []byte) (err error) {
	defer catch(&err)
	select {
	case <-s.closed:
		return errSocketClosed
	default:
		s.ws.Call("send", toJS(batch))
		return nil
	}
}

func (s *browserSocket) close() {
	s.closing.Do(func() {
		for name, handler := range s.handlers {
			s.ws.Set(name, js.Null())
			handler.Release()
		}
		s.ws.Call("close")
		close(s.closed)
	})
}
