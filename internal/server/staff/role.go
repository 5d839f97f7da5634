//go:build !js

package staff

import "slices"

// A Role is what an account may do. Each may do the acts of those before it.
type Role string

// The roles.
const (
	Player    Role = "player"
	Builder   Role = "builder"
	Moderator Role = "moderator"
	Admin     Role = "admin"
)

// Roles returns them all, from the least.
func Roles() []Role { return []Role{Player, Builder, Moderator, Admin} }

// AtLeast reports whether r is least or above it. What is no role is below them all.
func (r Role) AtLeast(least Role) bool {
	rank := slices.Index(Roles(), r)
	return rank >= 0 && rank >= slices.Index(Roles(), least)
}

func (r Role) withArticle() string {
	if r == Admin {
		return "an admin"
	}
	return "a " + string(r)
}
