package remote

import "context"

// dialQUIC finds no way, since a page cannot use UDP.
func (*Server) dialQUIC(context.Context) quicSocket { return nil }
