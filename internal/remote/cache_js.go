package remote

// A cache does nothing in a browser, whose HTTP cache keeps the assets.
type cache struct{}

func newCache(string) cache { return cache{} }

func (cache) get(string) []byte  { return nil }
func (cache) put(string, []byte) {}
func (cache) trim()              {}
