//go:build !js && noclient

package cli

import (
	"context"
	"fmt"
)

func openWindow(_ context.Context, address string, _ opening) error {
	return fmt.Errorf("this build has no client; open %s in a browser, or build holm without the noclient tag", address)
}
