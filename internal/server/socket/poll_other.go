//go:build !linux

package socket

import (
	"errors"
	"iter"
)

// A poller adopts nothing here, so every connection keeps its goroutine.
type poller struct{}

func (*poller) adopt(stream) (fd int, ok bool) { return 0, false }
func (*poller) release(int) stream             { return nil }
func (*poller) ready(int) iter.Seq[int]        { return func(func(int) bool) {} }
func (*poller) close()                         {}

func readParked(int, []byte) (int, error) { return 0, errors.ErrUnsupported }
func writeParked(int, []byte) int         { return 0 }
