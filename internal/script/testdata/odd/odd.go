// Package odd has names that cannot be in Lua, and two that need not be.
package odd

var Count int

type Shape interface{ Area() int }

type Point struct{ X int }

func (Point) Move() {}

func Listen(chan int) {}

//holm:go
func Marked(chan int) {}

func Generic[T any](T) {}
