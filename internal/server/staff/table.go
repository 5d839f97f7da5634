//go:build !js

package staff

import (
	"slices"
	"strings"
)

// An Act is something that can be done from the panel, from chat and from holm admin.
type Act struct {
	Name string
	// Summary is a sentence with no full stop.
	Summary string
	// Least is the lowest role that may.
	Least Role
	// Args has the optional ones last.
	Args []Arg
	// Example is arguments as they are typed, without the optional ones.
	Example string
	// Reads marks an act that changes nothing.
	Reads bool

	// live acts go to the running server if there is one. No secret may, since the answer passes through the database.
	live bool
	run  func(*call) (Result, error)
}

// An Arg is one of an act's arguments.
type Arg struct {
	Name, Help string
	Optional   bool
	// Choices, if set, are all that it may be.
	Choices []string
	// Long marks free text, which in chat is the rest of the line.
	Long bool
}

// Usage returns the act as it is typed in chat.
func (a Act) Usage() string {
	words := []string{a.Name}
	for _, arg := range a.Args {
		if word := strings.ToUpper(arg.Name); arg.Optional {
			words = append(words, "["+word+"]")
		} else {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// Find returns the act of a name.
func Find(name string) (Act, bool) {
	acts := Acts()
	if i := slices.IndexFunc(acts, func(a Act) bool { return a.Name == name }); i >= 0 {
		return acts[i], true
	}
	return Act{}, false
}

// Acts returns the table of acts.
func Acts() []Act {
	var (
		character = Arg{Name: "character", Help: "a character's name"}
		player    = Arg{Name: "player", Help: "a character's name, or @ and an account's"}
		who       = Arg{Name: "who", Help: "a character's name, @ and an account's, or an address such as 192.0.2.7 or 192.0.2.0/24"}
		account   = Arg{Name: "account", Help: "the name that it logs in with"}
		span      = Arg{Name: "time", Help: "how long, such as 30m, 12h, 7d or forever"}
		reason    = Arg{Name: "reason", Help: "what the player is told", Optional: true, Long: true}
		search    = Arg{Name: "search", Help: "words or names that each line must have", Optional: true, Long: true}
		role      = Arg{Name: "role", Help: "what it may do"}
	)
	for _, r := range Roles() {
		role.Choices = append(role.Choices, string(r))
	}
	return []Act{
		{Name: "report", Summary: "Report a player to the moderators", Least: Player, live: true, run: (*call).report,
			Args: []Arg{character, {Name: "reason", Help: "what they did", Long: true}}, Example: `Bo "insults everyone"`},

		{Name: "teleport", Summary: "Move a character", Least: Builder, live: true, run: (*call).teleport,
			Args: []Arg{character, {Name: "to", Help: "a character, a place, ZONE:PLACE or ZONE:X,Y", Long: true}}, Example: "Bo Ada"},
		{Name: "reload", Summary: "Load the game's files again", Least: Builder, live: true, run: (*call).reload},

		{Name: "who", Summary: "List those who are playing", Least: Moderator, Reads: true, live: true, run: (*call).who},
		{Name: "whois", Summary: "Describe a player's account", Least: Moderator, Reads: true, run: (*call).whois, Args: []Arg{player}, Example: "Bo"},
		{Name: "announce", Summary: "Say something to everyone", Least: Moderator, live: true, run: (*call).announce,
			Args: []Arg{{Name: "text", Help: "what to say", Long: true}}, Example: `"The fair opens at six"`},
		{Name: "kick", Summary: "Log a player out", Least: Moderator, live: true, run: (*call).kick, Args: []Arg{player, reason}, Example: "Bo"},
		{Name: "mute", Summary: "Keep an account or an address from talking", Least: Moderator, live: true, run: impose(Mute),
			Args: []Arg{who, span, reason}, Example: "Bo 30m"},
		{Name: "unmute", Summary: "End a mute", Least: Moderator, live: true, run: lift(Mute), Args: []Arg{who}, Example: "Bo"},
		{Name: "ban", Summary: "Keep an account or an address out", Least: Moderator, live: true, run: impose(Ban),
			Args: []Arg{who, span, reason}, Example: "Bo 7d"},
		{Name: "unban", Summary: "End a ban", Least: Moderator, live: true, run: lift(Ban), Args: []Arg{who}, Example: "Bo"},
		{Name: "bans", Summary: "List the bans and mutes in force", Least: Moderator, Reads: true, run: (*call).bans},
		{Name: "reports", Summary: "List the open reports, or show one with its chat", Least: Moderator, Reads: true, run: (*call).reports,
			Args: []Arg{{Name: "number", Help: "the report to show", Optional: true}}},
		{Name: "resolve", Summary: "Close a report", Least: Moderator, run: (*call).resolve,
			Args: []Arg{{Name: "number", Help: "the report's"}, {Name: "note", Help: "what was done", Optional: true, Long: true}}, Example: "1"},
		{Name: "chat", Summary: "Search the chat log", Least: Moderator, Reads: true, run: read(ChatLog), Args: []Arg{search}},
		{Name: "trades", Summary: "Search the trade log", Least: Moderator, Reads: true, run: read(TradeLog), Args: []Arg{search}},
		{Name: "invite", Summary: "Make a one-use code with which someone registers", Least: Moderator, run: (*call).invite},

		{Name: "audit", Summary: "Search the audit log", Least: Admin, Reads: true, run: read(AuditLog), Args: []Arg{search}},
		{Name: "logs", Summary: "Search what the nodes of a cluster have logged", Least: Admin, Reads: true, run: read(ServerLog), Args: []Arg{search}},
		{Name: "nodes", Summary: "List the nodes of a cluster", Least: Admin, Reads: true, run: (*call).nodes},
		{Name: "drain", Summary: "Move a node's zones to other nodes, so that it can be stopped", Least: Admin, run: (*call).drain,
			Args: []Arg{{Name: "node", Help: "its name, as nodes lists it"}}, Example: "w1"},
		{Name: "give", Summary: "Make items in a character's bag", Least: Admin, live: true, run: (*call).give,
			Args: []Arg{character, {Name: "item", Help: "its name in defs/"}, {Name: "count", Help: "how many, if not one", Optional: true}}, Example: "Bo coin"},
		{Name: "backup", Summary: "Copy the save to the folder of backups", Least: Admin, live: true, run: (*call).backup},
		{Name: "role", Summary: "Make an account a player, builder, moderator or admin", Least: Admin, live: true, run: (*call).setRole,
			Args: []Arg{account, role}, Example: "bo builder"},
		{Name: "reset-code", Summary: "Make a one-use code with which an account gets a new password", Least: Admin, run: (*call).resetCode,
			Args: []Arg{account}, Example: "bo"},
		{Name: "claim-code", Summary: "Make a one-use code with which an account claims an imported character", Least: Admin, run: (*call).claimCode,
			Args: []Arg{{Name: "character", Help: "its exact name"}}, Example: "alice"},
		{Name: "export", Summary: "Give all that is kept about an account, as JSON", Least: Admin, Reads: true, run: (*call).export,
			Args: []Arg{account}, Example: "bo"},
		{Name: "delete", Summary: "Delete an account and its characters for good", Least: Admin, live: true, run: (*call).erase,
			Args: []Arg{account, {Name: "again", Help: "the same name once more, since this cannot be undone"}}, Example: "bo bo"},
	}
}
