package mail

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/post"
)

// A draft's stacks stay in the bag until it is sent, and are looked for again then.
type draft struct {
	To, Text string
	Picks    []pick
}

type pick struct {
	Stack game.ID
	Count int64
}

func (p pick) find(a game.Actor) (game.Entity, bool) {
	for _, stack := range a.Bag() {
		if stack.ID() == p.Stack {
			return stack, stack.Count() >= p.Count
		}
	}
	return game.Entity{}, false
}

func (m *Rules) addInbox(r *game.Registry) {
	m.inbox = r.Panel("mail.inbox", game.PanelConfig{
		Title: "Mail", Menu: true, Hotkey: "n", Passive: true, Draw: m.drawInbox,
		Actions: map[string]func(game.Press) error{
			"turn": post.Turn(&m.inbox),
			"open": func(p game.Press) error {
				a, number := p.Actor(), p.Args().At(1).Int()
				if read := m.read.Get(a.Entity); !slices.Contains(read, number) {
					m.read.Set(a.Entity, append(read, number))
				}
				return post.Turn(&m.inbox)(p)
			},
			"order": func(p game.Press) error {
				a, stacks := p.Actor(), int(p.Args().At(1).Int())
				switch {
				case stacks > 0 && a.Frozen():
					return errFrozen
				case stacks > 0 && len(a.Waiting()) > 0:
					return game.Refuse("Make room in your bag first.")
				}
				m.order.Share(a.Zone(), m.dir.Own(a), order{a.ID(), p.Args().At(0).Int(), stacks == 0})
				return m.dir.Throttle(a)
			},
			"write": func(p game.Press) error {
				m.drafts.Update(p.Actor().Entity, func(d *draft) { d.To = cmp.Or(p.Args().At(0).Text(), d.To) })
				p.Actor().Hide(m.inbox)
				p.Actor().Show(m.desk, game.Entity{})
				return nil
			},
		},
	})
}

// drawInbox takes the page, and the number of the letter that is open.
func (m *Rules) drawInbox(f game.Form) error {
	box, page := m.boxes.Get(f.Actor().Entity), f.Args().At(0)
	if i := box.index(f.Args().At(1).Int()); i >= 0 {
		drawLetter(f, box.Letters[i], page)
		return nil
	}
	if len(box.Letters) == 0 {
		f.Text("Your mailbox is empty. A letter can carry items, and waits for someone who is away.")
	}
	read := m.read.Get(f.Actor().Entity)
	slices.Reverse(box.Letters)
	post.Page(f, box.Letters, 6, page.Int(), "turn", func(l letter) {
		label := "From " + l.From
		if len(l.Attached) > 0 {
			label += ", with items"
		}
		if !slices.Contains(read, l.Number) {
			label += " (new)"
		}
		f.Button(label, "open", page, game.Int(l.Number))
	})
	f.Button("Write a letter", "write")
	return nil
}

func drawLetter(f game.Form, l letter, page game.Value) {
	f.Heading("From " + l.From)
	if l.Text != "" {
		f.Text(l.Text)
	}
	for _, at := range l.Attached {
		if item, ok := f.Actor().Zone().Lookup(at.Item); ok {
			f.Slot(game.Slot{Proto: item, Count: at.Count})
		}
	}
	f.Row(func() {
		label := "Delete"
		if len(l.Attached) > 0 {
			label = "Take items"
		}
		f.Button(label, "order", game.Int(l.Number), game.Int(int64(len(l.Attached))))
		f.Button("Reply", "write", game.Text(l.From))
		f.Button("Back", "turn", page)
	})
}

// draft returns a player's draft, without the stacks that they have parted with.
func (m *Rules) draft(a game.Actor) draft {
	d := m.drafts.Get(a.Entity)
	d.Picks = slices.DeleteFunc(d.Picks, func(p pick) bool {
		_, ok := p.find(a)
		return !ok
	})
	return d
}

func (m *Rules) addDesk(r *game.Registry) {
	edit := func(change func(game.Press, *draft) error) func(game.Press) error {
		return func(p game.Press) error {
			d := m.draft(p.Actor())
			err := change(p, &d)
			m.drafts.Set(p.Actor().Entity, d)
			return err
		}
	}
	m.desk = r.Panel("mail.write", game.PanelConfig{
		Title: "Write a letter", Passive: true, Draw: m.drawDesk,
		Actions: map[string]func(game.Press) error{
			"turn": post.Turn(&m.desk),
			"to": edit(func(p game.Press, d *draft) error {
				d.To = directory.Name(p.Text())
				return nil
			}),
			"text": edit(func(p game.Press, d *draft) error {
				if d.Text = p.Text(); utf8.RuneCountInString(d.Text) > maxText {
					return errTooLong
				}
				return nil
			}),
			"attach": edit(func(p game.Press, d *draft) error {
				if d.Picks = append(d.Picks, pick{game.ID(p.Args().At(0).Int()), p.Args().At(1).Int()}); len(d.Picks) > maxAttached {
					return errTooMany
				}
				return nil
			}),
			"detach": edit(func(p game.Press, d *draft) error {
				d.Picks = slices.DeleteFunc(d.Picks, func(k pick) bool { return int64(k.Stack) == p.Args().At(0).Int() })
				return nil
			}),
			"count": edit(func(p game.Press, d *draft) (err error) {
				last := &d.Picks[len(d.Picks)-1]
				stack, _ := last.find(p.Actor())
				if last.Count, err = strconv.ParseInt(p.Text(), 10, 64); err != nil || last.Count < 1 || last.Count > stack.Count() {
					return post.Refusef("Type a number from 1 to %d.", stack.Count())
				}
				return nil
			}),
			"send": edit(func(p game.Press, d *draft) error {
				sent := *d
				*d = draft{}
				p.Actor().Hide(m.desk)
				return m.send(p.Actor(), sent)
			}),
		},
	})
}

func (m *Rules) drawDesk(f game.Form) error {
	a := f.Actor()
	d := m.draft(a)
	f.Heading("To " + cmp.Or(d.To, "whom?"))
	f.Field("Name, then OK", "to")
	if d.Text != "" {
		f.Text(d.Text)
	}
	f.Field("Message, then OK", "text")
	for i, p := range d.Picks {
		stack, _ := p.find(a)
		f.Slot(game.Slot{Stack: stack, Count: p.Count, Label: "Keep " + stack.Title(), Action: "detach", Args: game.Args{game.Int(int64(p.Stack))}})
		if i == len(d.Picks)-1 && stack.Count() > 1 {
			f.Field("How many "+stack.Title(), "count")
		}
	}
	rest := slices.DeleteFunc(a.Bag(), func(stack game.Entity) bool {
		return slices.ContainsFunc(d.Picks, func(p pick) bool { return p.Stack == stack.ID() })
	})
	if len(rest) > 0 {
		f.Text("Pick from your bag to attach:")
	}
	post.Page(f, rest, 16, f.Args().At(0).Int(), "turn", func(stack game.Entity) {
		f.Slot(game.Slot{Stack: stack, Action: "attach", Args: game.Args{game.Int(int64(stack.ID())), game.Int(stack.Count())}})
	})
	f.Button("Send", "send")
	return nil
}
