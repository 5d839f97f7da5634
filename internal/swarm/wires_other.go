//go:build !js && !linux

package swarm

type wires struct{ readers }

func newWires(s *Swarm) (*wires, error) { return &wires{newReaders(s)}, nil }

func (*wires) close() {}
