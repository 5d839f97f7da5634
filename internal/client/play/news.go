package play

import (
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/remote"
)

const (
	gainTime, gainGap = 1800 * time.Millisecond, 450 * time.Millisecond
	toastTime         = 3 * time.Second
	maxGains          = 8
)

// news notices what the player gains, and shows it for a moment.
type news struct {
	skills []remote.Skill
	items  []remote.Item
	gains  []flash
	toast  flash
}

// A flash is a few words that show for a while from a time.
type flash struct {
	text  string
	color gfx.Color
	item  *catalog.Proto
	at    time.Time
}

func counted(name string, count uint32) string {
	if count <= 1 {
		return name
	}
	return fmt.Sprintf("%s ×%d", name, count)
}

func total(items []remote.Item, proto *catalog.Proto) (count int64) {
	for _, item := range items {
		if item.Proto == proto {
			count += int64(item.Count)
		}
	}
	return count
}

func (n *news) collect(v *view) {
	if v.settling {
		n.gains = nil // Their pictures may belong to a catalog that is gone.
	}
	items, skills := v.w.Items(), v.w.Skills()
	if slices.Equal(items, n.items) && slices.Equal(skills, n.skills) {
		return
	}
	if !v.settling {
		n.compare(v, items, skills)
	}
	n.items, n.skills = slices.Clone(items), slices.Clone(skills)
}

func (n *news) compare(v *view, items []remote.Item, skills []remote.Skill) {
	for i, item := range items {
		first := total(items[:i], item.Proto) == 0
		if more := total(items, item.Proto) - total(n.items, item.Proto); first && more > 0 {
			n.gain(v, flash{text: fmt.Sprintf("+%d %s", more, item.Proto.Title), color: v.Theme.Text, item: item.Proto})
		}
	}
	for _, skill := range skills {
		before := remote.Skill{Level: 1}
		if i := slices.IndexFunc(n.skills, func(s remote.Skill) bool { return s.Def == skill.Def }); i >= 0 {
			before = n.skills[i]
		}
		if skill.XP > before.XP {
			n.gain(v, flash{text: fmt.Sprintf("+%d %s", skill.XP-before.XP, skill.Def.Title), color: v.Theme.Good})
			if skill.Level > before.Level {
				n.tell(v, fmt.Sprintf("%s level %d!", skill.Def.Title, skill.Level), v.Theme.Accent)
			}
		}
	}
}

// gain queues a flash, so that several rise one after another.
func (n *news) gain(v *view, f flash) {
	if floated(v, f.text) {
		return
	}
	f.at = v.Now
	if last := len(n.gains) - 1; last >= 0 && n.gains[last].at.Add(gainGap).After(f.at) {
		f.at = n.gains[last].at.Add(gainGap)
	}
	if len(n.gains) < maxGains {
		n.gains = append(n.gains, f)
	}
}

func (n *news) tell(v *view, text string, color gfx.Color) {
	n.toast = flash{text: text, color: color, at: v.Now}
}

func (n *news) drawGains(v *view) {
	const rise, icon = 96, 32
	n.gains = slices.DeleteFunc(n.gains, func(f flash) bool { return v.Now.Sub(f.at) > gainTime })
	if len(n.gains) == 0 {
		return
	}
	me := v.scene.Find(v.w.You())
	for _, f := range n.gains {
		age := float64(v.Now.Sub(f.at)) / float64(gainTime)
		if age < 0 || me == nil {
			continue
		}
		style := v.Theme.Floating().In(v.Theme.Legible(f.color)).Fade(4 * (1 - age))
		style.Size += 2
		r := over(v, me).Move(0, -icon/2-rise*age)
		v.Text(f.text, r, style)
		if f.item != nil {
			at := gfx.Vec{X: r.Mid().X - v.Width(f.text, style)/2 - icon*0.45, Y: r.Mid().Y}
			v.art.ItemIcon(v.Canvas, f.item, gfx.Around(at, icon, icon), gfx.White.Fade(4*(1-age)))
		}
	}
}

func (n *news) drawToast(v *view) {
	left := toastTime - v.Now.Sub(n.toast.at)
	if n.toast.text == "" || left <= 0 {
		return
	}
	t, fade := &v.Theme, 3*left.Seconds()
	style := t.Strong().In(n.toast.color).Aligned(gfx.Center).Fade(fade)
	lines := v.Wrap(n.toast.text, min(420, v.Bounds.W-4*t.Pad), style)
	size := v.Extent(lines, style)
	r := gfx.Around(gfx.Vec{X: v.Bounds.W / 2, Y: v.Bounds.H * 0.22}, size.X+2*t.Pad, size.Y+2*t.Gap)
	v.Fill(r, t.Radius, t.Panel.Fade(min(0.92, fade)))
	v.Lines(lines, r.Inset(t.Gap), style)
}
