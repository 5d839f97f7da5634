package localcluster

import "syscall"

// attributes keep the terminal's Ctrl+C from a process, and end it when this one dies.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
