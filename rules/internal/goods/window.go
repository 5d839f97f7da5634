package goods

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/game"
)

const (
	across     = 8
	gridPage   = 3 * across
	mostAmount = 1_000_000_000
)

// A View is what a player has chosen in a window. It is kept as the panel's arguments.
type View struct {
	// Amount is how many a click moves, or 0 for all.
	Amount int64
	// Pages holds the page of each of the window's lists.
	Pages [2]int64
	// Pick is what is selected, and Topic what the window is about.
	Pick, Topic game.Value
}

func viewOf(args game.Args) View {
	return View{args.At(0).Int(), [2]int64{args.At(1).Int(), args.At(2).Int()}, args.At(3), args.At(4)}
}

func (v View) args() game.Args {
	return game.Args{game.Int(v.Amount), game.Int(v.Pages[0]), game.Int(v.Pages[1]), v.Pick, v.Topic}
}

// Of returns how many of those that there are a click moves.
func (v View) Of(count int64) int64 {
	if v.Amount == 0 {
		return count
	}
	return min(v.Amount, count)
}

// A Window is a panel that remembers a [View].
type Window struct{ game.Panel }

// A Do is what pressing something does. arg is what it was drawn with.
type Do func(p game.Press, v View, arg game.Args) error

// Actions are a window's own actions, by name. A frozen player is refused them.
type Actions map[string]Do

// NewWindow adds a window. cfg's Draw and Actions are not used.
func NewWindow(r *game.Registry, name string, cfg game.PanelConfig, draw func(f Form) error, actions Actions) Window {
	var w Window
	cfg.Draw = func(f game.Form) error {
		if f.About().Exists() && SameSide(f.Actor(), f.About()) != nil {
			return ErrClose
		}
		return draw(Form{f, viewOf(f.Args())})
	}
	cfg.Actions = map[string]func(game.Press) error{
		"view": func(p game.Press) error {
			w.Show(p.Actor(), p.About(), viewOf(p.Args()))
			return nil
		},
		"amount": func(p game.Press) error {
			n, err := Typed(p)
			if err != nil {
				return err
			}
			v := viewOf(p.Args())
			v.Amount = n
			w.Show(p.Actor(), p.About(), v)
			return nil
		},
	}
	for action, do := range actions {
		cfg.Actions[action] = func(p game.Press) error {
			if err := Able(p.Actor()); err != nil {
				return err
			}
			w.redrawOthers(p)
			return do(p, viewOf(p.Args()), p.Args().At(5).List())
		}
	}
	w.Panel = r.Panel(name, cfg)
	return w
}

// Typed reads the amount that a player has typed in a field.
func Typed(p game.Press) (int64, error) {
	n, err := strconv.ParseInt(strings.NewReplacer(",", "", " ", "").Replace(p.Text()), 10, 64)
	if err != nil || n < 1 || n > mostAmount {
		return 0, game.Refuse("Type a whole number from 1 to 1,000,000,000.")
	}
	return n, nil
}

// redrawOthers spares those who look into the same chest or shop the wait for the next second.
func (w Window) redrawOthers(p game.Press) {
	if !p.About().Exists() {
		return
	}
	for _, e := range p.Actor().Zone().Near(p.About().Place(), p.About().Proto().Reach()+1) {
		if other, ok := e.Actor(); ok && other.IsPlayer() && other.Showing(w.Panel) {
			other.Redraw()
		}
	}
}

// Show opens the window, or changes its view.
func (w Window) Show(a game.Actor, about game.Entity, v View) { a.Show(w.Panel, about, v.args()...) }

// A Form is a window being drawn.
type Form struct {
	game.Form
	View View
}

// With returns the arguments for a slot or a button that runs one of the window's own actions.
func (f Form) With(arg ...game.Value) game.Args { return append(f.View.args(), game.List(arg...)) }

// Go adds a button that changes the view.
func (f Form) Go(label string, to View) { f.Button(label, "view", to.args()...) }

// Picks returns a slot that selects something when it is pressed.
func (f Form) Picks(s game.Slot, pick game.Value) game.Slot {
	to := f.View
	to.Pick = pick
	s.Action, s.Args = "view", to.args()
	return s
}

// Amounts adds the row in which a player chooses how many a click moves. all names the choice of 0.
func (f Form) Amounts(all string) {
	f.Row(func() {
		now := strconv.FormatInt(f.View.Amount, 10)
		if f.View.Amount == 0 {
			now = strings.ToLower(all)
		}
		f.Text("Amount: " + now)
		for i, label := range []string{"1", "10", all} {
			to := f.View
			to.Amount = []int64{1, 10, 0}[i]
			f.Go(label, to)
		}
		f.Field("Other", "amount", f.View.args()...)
	})
}

// Page draws one page of a list of n things, and buttons for the others. list is 0 or 1.
func (f Form) Page(list, n, size int, draw func(from, to int)) {
	pages := int64(max((n+size-1)/size, 1))
	page := min(max(f.View.Pages[list], 0), pages-1)
	if draw(int(page)*size, min(int(page+1)*size, n)); pages == 1 {
		return
	}
	f.Row(func() {
		back, next := f.View, f.View
		back.Pages[list], next.Pages[list] = (page+pages-1)%pages, (page+1)%pages
		f.Text(fmt.Sprintf("Page %d of %d", page+1, pages))
		f.Go("Previous", back)
		f.Go("Next", next)
	})
}

// Grid draws n slots, eight across, and fills the last line with empty ones as far as there is room.
func (f Form) Grid(list, n, room int, slot func(i int) game.Slot) {
	f.Page(list, n, gridPage, func(from, to int) {
		for line := from; line < max(to, from+1); line += across {
			f.Row(func() {
				for i := line; i < min(line+across, max(n, room)); i++ {
					if i < n {
						f.Slot(slot(i))
					} else {
						f.Slot(game.Slot{})
					}
				}
			})
		}
	})
}

// Bag draws a holder's bag. Pressing a stack runs an action with its id, unless action is "".
func (f Form) Bag(list int, holder game.Entity, verb, action string) {
	stacks := holder.Bag()
	f.Grid(list, len(stacks), holder.Slots(), func(i int) game.Slot {
		if action == "" {
			return game.Slot{Stack: stacks[i]}
		}
		return game.Slot{Stack: stacks[i], Label: verb + " " + stacks[i].Title(), Action: action, Args: f.With(ID(stacks[i]))}
	})
}

// Move moves as much as the view says of the stack that [Form.Bag] drew.
func Move(from, to game.Entity, v View, arg game.Args) error {
	stack, err := Stack(from, arg.At(0))
	if err != nil {
		return err
	}
	return to.ReceiveSome(stack, v.Of(stack.Count()))
}
