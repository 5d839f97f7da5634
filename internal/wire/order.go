package wire

// Doing returns the word by which content knows an order. Stop has none.
func (o Order) Doing() string {
	return [...]string{OrderTo: "fly", OrderApproach: "approach", OrderFollow: "follow", OrderOrbit: "orbit", OrderDock: "dock", OrderFlee: "flee"}[min(o, OrderFlee)]
}
