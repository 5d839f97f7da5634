//go:build !unix && !js

package db

import "os"

// deleted is never so on Windows, which does not let an open save be deleted.
func deleted(*os.File) bool { return false }
