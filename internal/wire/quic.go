package wire

const (
	// ALPN names this protocol in a QUIC handshake.
	ALPN = "holm"
	// PacketSize is the most bytes in a UDP packet. It is the least that QUIC allows, which also fits through tunnels.
	PacketSize = 1200
	// MaxHeartbeat is the most bytes that a heartbeat's datagram holds.
	MaxHeartbeat = 512
)

// IsMovement reports whether a heartbeat may carry a command.
func IsMovement(c Command) bool {
	switch c.(type) {
	case Step, Turn, GoTo, Fly:
		return true
	}
	return false
}
