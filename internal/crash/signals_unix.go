//go:build unix

package main

import "syscall"

const freeze, wake = syscall.SIGSTOP, syscall.SIGCONT
