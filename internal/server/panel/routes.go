//go:build !js

package panel

import "github.com/holm-engine/holm/internal/server/staff"

// ownRoutes are in the order of the menu.
func (p *Panel) ownRoutes() []Route {
	return append([]Route{
		{"GET ", staff.Builder, "Acts", showActs},
		{"POST sign-out", staff.Builder, "", p.signOut},
	}, p.actRoutes()...)
}
