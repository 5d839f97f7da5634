//go:build !linux && !js

package programs_test

import "testing"

func capMemory(t *testing.T, _ uint64) {
	t.Log("only Linux caps the process; what is allocated is still counted")
}
