//go:build !js

package panel

import "github.com/holm-engine/holm/internal/server/staff"

// ownRoutes are in the order of the menu.
func (p *Panel) ownRoutes() []Route {
	return append([]Route{
		{"GET ", staff.Builder, "Overview", p.showOverview},
		{"GET map", staff.Moderator, "Map", p.showMap},
		{"GET map/ground", staff.Moderator, "", p.serveGround},
		{"GET accounts", staff.Moderator, "Accounts", p.showAccounts},
		{"GET accounts/{id}", staff.Moderator, "", p.showAccount},
		{"GET accounts/characters/{id}", staff.Moderator, "", p.showCharacter},
		{"GET reports", staff.Moderator, "Reports", p.showReports},
		{"GET reports/{id}", staff.Moderator, "", p.showReport},
		{"GET bans", staff.Moderator, "Bans", p.showBans},
		{"GET logs/chat", staff.Moderator, "Logs", p.showLog(staff.ChatLog)},
		{"GET logs/trade", staff.Moderator, "", p.showLog(staff.TradeLog)},
		{"GET logs/audit", staff.Admin, "", p.showLog(staff.AuditLog)},
		{"GET items", staff.Builder, "Economy", p.showEconomy},
		{"GET items/kinds/{name}", staff.Builder, "", p.showKind},
		{"GET items/history", staff.Moderator, "", p.showHistory},
		{"GET errors", staff.Builder, "Script errors", p.showFaults},
		{"POST errors/clear", staff.Builder, "", p.clearFaults},
		{"GET backups", staff.Admin, "Backups", p.showBackups},
		{"GET backups/{moment}", staff.Admin, "", p.serveBackup},
		{"GET acts", staff.Builder, "Acts", showActs},
		{"POST sign-out", staff.Builder, "", p.signOut},
	}, p.actRoutes()...)
}
