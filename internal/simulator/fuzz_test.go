//go:build !js

package simulator

import (
	"testing"

	"github.com/holm-engine/holm/internal/wire"
)

// FuzzCommands sends whatever decodes to a live world with every rule pack, under all of the
// simulator's checks. A command's number picks its sender, and its next bit has a step pass first.
func FuzzCommands(f *testing.F) {
	const ada, bob, adaLater, bobLater = 0, 1, 4, 5
	for _, commands := range [][]wire.Command{
		{wire.Say{Seq: ada, Text: "/trade bob"}, wire.Turn{Seq: adaLater}, wire.Press{Seq: bobLater, Panel: "trade.request", Key: 2}, wire.Turn{Seq: adaLater},
			wire.Press{Seq: adaLater, Panel: "trade", Key: 3, Text: "1"}, wire.DropItem{Seq: ada, Item: 1, Count: 1}, wire.ClosePanel{Seq: bobLater, Panel: "a"}},
		{wire.Examine{Seq: ada, Target: 1}, wire.Turn{Seq: adaLater}, wire.Act{Seq: adaLater, Action: "a"}, wire.Use{Seq: bob, Target: 2}, wire.Use{Seq: adaLater, Target: 3},
			wire.Answer{Seq: adaLater, Choice: 1}, wire.Press{Seq: bobLater, Panel: "b", Key: 1, Text: "-1"}},
		{wire.OpenPanel{Seq: ada, Panel: "c"}, wire.UseItem{Seq: bob, Item: 2}, wire.MoveItem{Seq: adaLater, Item: 1, Slot: 2}, wire.Press{Seq: adaLater, Panel: "a", Key: 1, Text: "bob"},
			wire.Step{Seq: bob}, wire.GoTo{Seq: ada}, wire.Select{Seq: bobLater, Target: 4}},
		{wire.Say{Seq: ada, Text: "/go den"}, wire.Say{Seq: bob, Text: "/die"}, wire.Say{Seq: bobLater, Text: "/respawn"}},
	} {
		var data []byte
		for _, c := range commands {
			data = c.Append(data)
		}
		f.Add(data)
	}
	for _, command := range chatCommands {
		f.Add(wire.Say{Text: command + " bob hello"}.Append(nil))
	}
	s := simulator(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		const mostSteps = 100
		result := s.play(t.Context(), plan{steps: mostSteps, script: func(r *run) (more bool) {
			for sent := 0; len(data) > 0 && sent < wire.MaxWaiting; sent++ {
				m, rest, err := wire.FromClient(data)
				c, isCommand := m.(wire.Command)
				if err != nil || !isCommand {
					data = data[1:]
					continue
				}
				if sent > 0 && c.Sequence()&adaLater != 0 {
					break
				}
				if b := r.bots[int(c.Sequence()&3)%len(r.bots)]; b.Bag != nil && len(b.pending) < wire.MaxWaiting {
					b.send(b.aim(c))
				}
				data = rest
			}
			return len(data) > 0
		}})
		if result.Err != nil {
			t.Fatal(result.Err)
		}
	})
}
