//go:build !unix

package socket

import "net"

// direct takes nothing here, so every write goes by way of a goroutine.
type direct struct{}

func (*direct) open(net.Conn)    {}
func (*direct) write([]byte) int { return 0 }
