package play

import (
	"fmt"
	"strings"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/remote"
)

const skillRow, varRow = 58, 24

func skillsHeight(v *view) float64 {
	return max(varRow, float64(len(v.w.Skills())*skillRow+len(v.w.Vars())*varRow))
}

// drawSkills lists the player's skills, and then the variables that the game shows.
func drawSkills(v *view, r gfx.Rect) {
	t := &v.Theme
	if len(v.w.Skills())+len(v.w.Vars()) == 0 {
		v.Text("You have no skills yet.", r, t.Small())
	}
	for _, skill := range v.w.Skills() {
		drawSkill(v, r.CutTop(skillRow), skill)
	}
	for _, shown := range v.w.Vars() {
		row := r.CutTop(varRow)
		value := fmt.Sprint(shown.Value)
		v.Text(value, row.CutRight(v.Width(value, t.Strong())+t.Gap), t.Strong().Aligned(gfx.Right))
		v.Text(strings.ReplaceAll(shown.Name, "_", " "), row, t.Body().In(t.Muted))
	}
}

func drawSkill(v *view, r gfx.Rect, skill remote.Skill) {
	const icon = 48
	t := &v.Theme
	frame := r.CutLeft(icon)
	frame.H = icon
	r.CutLeft(t.Gap + 2)
	v.Fill(frame, t.Radius, t.Well)
	if !v.art.Icon(v.Canvas, &skill.Def.Icon, frame.Inset(4), gfx.White) {
		v.Icon(starIcon, frame.Inset(8), gfx.White)
	}
	head, level := r.CutTop(20), fmt.Sprint("Level ", skill.Level)
	v.Text(level, head.CutRight(v.Width(level, t.Strong())+t.Gap), t.Strong().In(t.Accent).Aligned(gfx.Right))
	v.Text(skill.Def.Title, head, t.Strong())
	share, caption := 1.0, fmt.Sprintf("%d XP", skill.XP)
	if skill.Next > skill.Floor {
		share = (float64(skill.XP) - float64(skill.Floor)) / float64(skill.Next-skill.Floor)
		caption = fmt.Sprintf("%d / %d XP", skill.XP, skill.Next)
	}
	r.CutTop(3)
	v.Bar(r.CutTop(8), share, t.Good)
	v.Text(caption, r.CutTop(22), t.Small())
}
