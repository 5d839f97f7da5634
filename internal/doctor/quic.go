//go:build !js

package doctor

import (
	"context"
	"fmt"
	"io"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
)

// tryQUIC writes a line if the server offers QUIC. A failure keeps nobody out, so it only warns.
func (v *visit) tryQUIC(ctx context.Context, out io.Writer) {
	offer := v.info.QUIC
	if offer == nil {
		return
	}
	if err := CheckQUIC(ctx, v.server, *offer); err != nil {
		fmt.Fprintf(out, "WARN  %-14s %s\n", "quic", printable(err.Error()))
		return
	}
	fmt.Fprintf(out, "ok    %-14s UDP %s answers\n", "quic", printable(offer.Address))
}

// CheckQUIC says what to mend if a desktop client could not take an offer up.
func CheckQUIC(ctx context.Context, server *remote.Server, offer lobby.QUIC) error {
	if err := server.CheckQUIC(ctx, offer); err != nil {
		return fmt.Errorf("desktop clients will use WebSocket, since UDP %s failed (%w); open it in the firewall, and check that --quic-public leads to this server", offer.Address, err)
	}
	return nil
}
