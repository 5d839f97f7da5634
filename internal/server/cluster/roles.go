//go:build !js

package cluster

import (
	"context"
	"slices"

	"github.com/holm-engine/holm/internal/server/db"
)

// The roles. This package acts only on those of the gateway and the world.
const (
	RoleLogin   = "login"
	RoleAssets  = "assets"
	RoleGateway = "gateway"
	RoleWorld   = "world"
	RoleStorage = "storage"
	RoleLog     = "log"
)

// Roles returns them all.
func Roles() []string {
	return []string{RoleLogin, RoleAssets, RoleGateway, RoleWorld, RoleStorage, RoleLog}
}

// Roll is [Members] without their zones.
func Roll(ctx context.Context, save *db.DB) ([]Member, error) {
	r, err := ledger{save}.read(ctx, false)
	return r.members, err
}

// Has reports whether the node runs a role.
func (m *Member) Has(role string) bool { return slices.Contains(m.Roles, role) }
