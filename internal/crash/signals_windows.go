package main

import "syscall"

// Windows has no such signals, and says so when they are sent.
const freeze, wake = syscall.Signal(19), syscall.Signal(18)
