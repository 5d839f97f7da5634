//go:build !js

package cli

import (
	"os"

	"github.com/spf13/pflag"

	"github.com/holm-engine/holm/internal/server"
)

func addQUICFlags(f *pflag.FlagSet, q *server.QUIC) {
	f.StringVar(&q.Listen, "quic", "", "also let desktop clients connect over UDP, with QUIC, on `HOST:PORT`")
	f.StringVar(&q.Public, "quic-public", "", "the `HOST:PORT` at which players reach --quic (default its port, on the host that they dial)")
}

// quietQUIC keeps quic-go from printing advice on buffers, which would go around the log and its format.
func quietQUIC() { _ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true") }
