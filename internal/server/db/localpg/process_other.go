//go:build !linux && !js

package localpg

import "syscall"

const quit = syscall.SIGQUIT

func attributes() *syscall.SysProcAttr { return nil }
