package localpg

import (
	"os"
	"syscall"
)

const quit = syscall.SIGQUIT

// attributes keep the terminal's Ctrl+C from the server, and end it when this process dies.
func attributes() *syscall.SysProcAttr {
	a := &syscall.SysProcAttr{Setpgid: true, Pdeathsig: quit}
	if os.Geteuid() == 0 {
		a.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return a
}
