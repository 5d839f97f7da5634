// Package lobby defines the JSON that a client and a server exchange over HTTP
// before play. docs/lobby.md describes the routes.
package lobby

// The routes, relative to the address that the client dialled.
const (
	// PathInfo answers GET with [Info].
	PathInfo = "api/info"
	// PathRegister and PathLogin take a POST of [Credentials] and answer with [Entry].
	PathRegister = "api/register"
	PathLogin    = "api/login"
	// PathTicket takes an empty POST with a bearer token and answers with [Entry].
	PathTicket = "api/ticket"
	// PathCharacters takes a POST of [NewCharacter] with a bearer token and answers with [Entry].
	PathCharacters = "api/characters"
	// PathClaim takes a POST of [Claim] with a bearer token and answers with [Entry].
	PathClaim = "api/claim"
	// PathRequest takes a POST of [Request] with a bearer token and answers with [Answer].
	PathRequest = "api/request"
	// PathGuest takes an empty POST and answers with an [Entry] that has a Key.
	PathGuest = "api/guest"
	// PathUpgrade takes a POST of [Credentials] with a guest's bearer token and answers with [Entry].
	PathUpgrade = "api/upgrade"
	// PathPassword takes a POST of [Confirmation] with a bearer token and answers with [Entry].
	PathPassword = "api/password"
	// PathReset takes a POST of [Reset] and answers with [Entry].
	PathReset = "api/reset"
	// PathExport takes an empty POST with a bearer token and answers with all that is kept about the account.
	PathExport = "api/export"
	// PathDelete takes a POST of [Confirmation] with a bearer token and answers with an empty object.
	PathDelete = "api/delete"
	// PathAssets followed by a hash answers GET with that file.
	PathAssets = "assets/"
	// PathWorld is the world's WebSocket, unless a setting moves it.
	PathWorld = "world"
)

// Info is what anyone may know of a server.
type Info struct {
	Title    string `json:"title"`
	Protocol uint32 `json:"protocol"`
	// Catalog is the hash of the game's catalog.
	Catalog string `json:"catalog"`
	// Version is the server's release, and World is as in [Entry].
	Version      string       `json:"version,omitempty"`
	World        string       `json:"world,omitempty"`
	Registration Registration `json:"registration,omitempty"`
	// PerAccount is how many characters an account may have at once.
	PerAccount int `json:"per_account,omitempty"`
	// Guests means that people may play before they have an account.
	Guests bool `json:"guests,omitempty"`
	// Replay means that the server shows a recording. It has no accounts; resume with [ReplayToken].
	Replay bool `json:"replay,omitempty"`
	// QUIC is set if the world can also be reached over UDP.
	QUIC *QUIC `json:"quic,omitempty"`
}

// QUIC is a way into the world beside the WebSocket. It is good until the server restarts.
type QUIC struct {
	// Address is a host:port. With no host, it is on the one that was dialled.
	Address string `json:"address"`
	// Pin is the SHA-256 of the port's certificate, in hexadecimal.
	Pin string `json:"pin"`
}

// ReplayToken is the resume token of a session that only watches.
const ReplayToken = "replay"

// Credentials name an account and prove it.
type Credentials struct {
	Name     string `json:"name"`
	Password string `json:"password"`
	// Invitation is the code that a new account needs where registration is [ByInvitation].
	Invitation string `json:"invitation,omitempty"`
}

// Registration says who may make an account.
type Registration string

// The kinds of registration.
const (
	Open         Registration = "open"
	ByInvitation Registration = "invite"
	Closed       Registration = "closed"
)

// A Confirmation gives an account's password again, and New to change it.
type Confirmation struct {
	Password string `json:"password"`
	New      string `json:"new,omitempty"`
}

// A Reset sets a password with a one-use code.
type Reset struct {
	Code     string `json:"code"`
	Password string `json:"password"`
}

// NewCharacter asks for a character.
type NewCharacter struct {
	Name string `json:"name"`
	// Look names one of the catalog's looks. Empty means the first.
	Look string `json:"look"`
}

// A Claim asks for a character that no account owns.
type Claim struct {
	Code string `json:"code"`
	// Name is used only if the character cannot keep its own.
	Name string `json:"name,omitempty"`
}

// CodeNameNeeded is the [Failure] of a claim that must be made again with a name.
const CodeNameNeeded = "name_needed"

// A Character is one of an account's characters.
type Character struct {
	ID   uint64 `json:"id"`
	Name string `json:"name"`
	Look string `json:"look"`
}

// An Entry is all that a logged-in account needs to enter the world.
type Entry struct {
	// Token stands for the account in later requests.
	Token      string      `json:"token"`
	Characters []Character `json:"characters"`
	// World is the WebSocket's address. It may be relative to the one dialled.
	World string `json:"world"`
	// Ticket enters the world once, as any of the characters, within a minute.
	Ticket string `json:"ticket"`
	// Guest marks a guest's account. Key logs in to it again, and is given only as it is made.
	Guest bool         `json:"guest,omitempty"`
	Key   *Credentials `json:"key,omitempty"`
}

// A Request calls one of the game's requests for a character of the account.
type Request struct {
	Character uint64 `json:"character"`
	// About is the id of a person. It is written as text, since it can be too large for a JSON number.
	About uint64 `json:"about,omitempty,string"`
	Name  string `json:"name"`
	Text  string `json:"text,omitempty"`
}

// An Answer is what the game says to a [Request].
type Answer struct {
	Text string `json:"text"`
}

// CodeBadOrigin is the [Failure] of a request from another site's page.
const CodeBadOrigin = "bad_origin"

// A Failure is the body of every answer whose status is not 200.
type Failure struct {
	// Code is for programs, such as "wrong_password".
	Code string `json:"code"`
	// Message is a sentence for the player.
	Message string `json:"message"`
}

func (f *Failure) Error() string { return f.Message }
