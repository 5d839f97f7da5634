//go:build unix

package db

import (
	"os"
	"syscall"
)

// deleted reports whether an open file has no name left, so that it cannot be put back.
func deleted(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Sys().(*syscall.Stat_t).Nlink == 0
}
