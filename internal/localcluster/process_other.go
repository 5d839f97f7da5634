//go:build !linux && !js

package localcluster

import "syscall"

func attributes() *syscall.SysProcAttr { return nil }
