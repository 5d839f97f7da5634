package wire

import (
	"bytes"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
)

var farthest = grid.Cell{X: grid.MaxCoord - 1, Y: 1 - grid.MaxCoord, Z: -grid.MaxFloor}

var commands = []Message{
	Step{Seq: math.MaxUint32, From: farthest, Dir: grid.UpLeft},
	Turn{Seq: 1, Dir: grid.Down},
	GoTo{Seq: math.MaxUint32, Cell: farthest},
	Use{Seq: math.MaxUint32, Target: math.MaxUint32},
	UseItem{Seq: math.MaxUint32, Item: math.MaxInt64},
	MoveItem{Seq: math.MaxUint32, Item: math.MaxInt64, Slot: 287},
	DropItem{Seq: math.MaxUint32, Item: math.MaxInt64, Count: 9999},
	Answer{Seq: math.MaxUint32, Page: math.MaxUint32, Choice: 16},
	Fly{Seq: math.MaxUint32, Order: OrderTo, To: flight.Point{X: flight.MaxRadius, Y: -flight.MaxRadius}},
}

var updates = []Message{
	Ping{},
	Said{Channel: ChannelWorld, Name: "Zoë", Text: strings.Repeat("я", 2000)},
	Terrain{Chunk: grid.Chunk{X: -1}, Layers: []Layer{{Index: 1, Tiles: []Run{{256, 8}}}}, Flags: []Run{{255, 0}, {1, 1}}},
	Page{Page: 3, Choices: []string{"a", ""}},
	Vars{Vars: []Var{{"debt", math.MinInt64}}},
	Contact{Ref: 1, Path: flight.Orbit(1<<40, flight.Units(1, 2), flight.MaxRadius, 5, -60_000)},
	Course{Path: flight.Handling{Speed: flight.Unit, Turn: 90}.Orbit(7, flight.State{}, flight.Units(-50, 9), flight.Unit)},
	Course{Path: flight.Path{Legs: [2]flight.Leg{1: {Lasts: 5, Sweep: -9}}}},
}

func TestACommandIsAtMostTwentyBytes(t *testing.T) {
	for _, m := range commands {
		if size := len(m.Append(nil)); size > 20 {
			t.Errorf("%T takes %d bytes", m, size)
		}
	}
}

// These bytes are the protocol; a change to them needs a new version.
func TestKnownBytes(t *testing.T) {
	got := Step{Seq: 300, From: grid.Cell{X: 1, Y: -1}, Dir: grid.Right}.Append(Hello{Version: 1, Ticket: "t", Character: 7}.Append(nil))
	if want := []byte{6, 1, 1, 1, 't', 7, 0, 7, 10, 0xac, 2, 2, 1, 0, 2}; !bytes.Equal(got, want) {
		t.Errorf("the batch is % x, want % x", got, want)
	}
}

type decoder func([]byte) (Message, []byte, error)

func TestBatchesRoundTripAndNoPartOfOneDecodes(t *testing.T) {
	for _, side := range []struct {
		decode   decoder
		messages []Message
	}{{FromClient, commands}, {FromServer, updates}} {
		var batch []byte
		for _, m := range side.messages {
			batch = m.Append(batch)
		}
		for _, want := range side.messages {
			for cut := range len(want.Append(nil)) {
				if m, _, err := side.decode(batch[:cut]); err == nil {
					t.Fatalf("%d bytes of %T decode as %+v", cut, want, m)
				}
			}
			got, rest, err := side.decode(batch)
			if batch = rest; err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%+v came back as %+v, %v", want, got, err)
			}
		}
	}
}

func TestValuesPastTheirLimitsAreRefused(t *testing.T) {
	for _, m := range []Message{
		Turn{Dir: grid.Dirs}, GoTo{Cell: grid.Cell{X: grid.MaxCoord}}, Say{Channel: 3}, Say{Text: "\xff"}, Say{Text: strings.Repeat("a", 1025)},
		Fly{Order: OrderFlee + 1}, Fly{To: flight.Point{Y: math.MinInt64}},
	} {
		if got, _, err := FromClient(m.Append(nil)); err == nil {
			t.Errorf("%+v was accepted", got)
		}
	}
}

func TestAPathThatWouldOverflowIsRefused(t *testing.T) {
	for _, p := range []flight.Path{{Start: math.MinInt64}, {Radius: -1}, {Period: math.MinInt64}, {Legs: [2]flight.Leg{{Lasts: 1, Sweep: 1 << 40}}}} {
		if got, _, err := FromServer(Course{Path: p}.Append(nil)); err == nil {
			t.Errorf("%+v was accepted", got)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, m := range append(commands, updates...) {
		f.Add(m.Append(nil))
	}
	f.Fuzz(func(t *testing.T, batch []byte) {
		for _, decode := range []decoder{FromClient, FromServer} {
			if m, _, err := decode(batch); err == nil {
				if again, _, err := decode(m.Append(nil)); err != nil || !reflect.DeepEqual(m, again) {
					t.Errorf("%+v came back as %+v, %v", m, again, err)
				}
			}
		}
	})
}
