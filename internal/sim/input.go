package sim

import (
	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/plain"
)

// A Link is one connection's hold on a character. A later link has a greater
// number, and none is 0.
type Link uint64

// Input is everything that reached a zone since its last tick. There is no other way in.
type Input struct {
	// Committed is the last tick that the store holds.
	Committed  uint64           `json:"committed,omitempty"`
	Chunks     []LoadedChunk    `json:"chunks,omitempty"`
	Characters []FoundCharacter `json:"characters,omitempty"`
	Messages   []Message        `json:"messages,omitempty"`
	Attaches   []Attach         `json:"attaches,omitempty"`
	Commands   []Command        `json:"commands,omitempty"`
	Detaches   []Detach         `json:"detaches,omitempty"`
	// Post answers [Output.Post], and Knocks names characters for whom more has come.
	Post   []LoadedPost `json:"post,omitempty"`
	Knocks []ID         `json:"knocks,omitempty"`
	// Summons apply after Attaches.
	Summons  []Summons `json:"summons,omitempty"`
	Requests []Request `json:"requests,omitempty"`
	// Standings apply after Attaches too.
	Standings []Standing `json:"standings,omitempty"`
	// Curbs, if set, replace the last.
	Curbs *Curbs `json:"curbs,omitempty"`
	// SaveAll has the tick save all soft state too, as before a shutdown.
	SaveAll bool `json:"save_all,omitempty"`
}

// Reset empties the input and keeps the room for commands.
func (in *Input) Reset() {
	clear(in.Commands)
	*in = Input{Commands: in.Commands[:0]}
}

// Clone returns a copy that outlasts [Input.Reset].
func (in *Input) Clone() Input {
	c := *in
	c.Commands = append([]Command(nil), in.Commands...)
	return c
}

// Attach gives a link control of a character. Any zone can be asked: one that
// does not have the character answers with a [Handoff].
type Attach struct {
	Link      Link `json:"link"`
	Character ID   `json:"character"`
	// Session tells whether the character's last command number belongs to this client.
	Session uint64 `json:"session"`
	Name    string `json:"name"`
	// Look is the prototype of a character that does not exist yet.
	Look string `json:"look,omitempty"`
	Role string `json:"role,omitempty"`
	// Muted is what its player is told on speaking, if they may not.
	Muted string `json:"muted,omitempty"`
	// Retire ends the character for good as soon as it is found.
	Retire bool `json:"retire,omitempty"`
}

// Detach ends a link.
type Detach struct {
	Link      Link `json:"link"`
	Character ID   `json:"character"`
	// Logout takes the character out of the world now. Otherwise it waits a while for a new link.
	Logout bool `json:"logout,omitempty"`
}

// A LoadedChunk answers a [ChunkRequest].
type LoadedChunk struct {
	Chunk   grid.Chunk `json:"chunk"`
	Records []Record   `json:"records,omitempty"`
}

// A FoundCharacter answers a request in [Output.Characters].
type FoundCharacter struct {
	ID ID `json:"id"`
	// Zone has the character or is about to receive it. It is empty for one that was never saved.
	Zone string `json:"zone,omitempty"`
	// Record is nil if the character was never saved or is on its way.
	Record *Record `json:"record,omitempty"`
	// Damaged means that it has a record which cannot be read, and must not be made anew.
	Damaged bool `json:"damaged,omitempty"`
	// Retired means that it has ended for good.
	Retired bool `json:"retired,omitempty"`
}

// A Message goes from one zone to another. It commits with the sender's tick
// and is consumed with the receiver's, so it arrives exactly once.
type Message struct {
	ID   ID     `json:"id"`
	From string `json:"from"`
	// To is a zone. It is empty in a letter to a character, and in a line of chat for all private copies.
	To string `json:"to"`
	// A Passing message is not saved: it goes once its tick is, and is lost if nobody is there.
	Passing bool `json:"passing,omitempty"`
	// Asleep marks a traveller who has logged out.
	Asleep bool `json:"asleep,omitempty"`
	// One of the rest is set.
	Traveller *Record `json:"traveller,omitempty"`
	Chat      *Chat   `json:"chat,omitempty"`
	Call      *Call   `json:"call,omitempty"`
	Letter    *Parcel `json:"letter,omitempty"`
	// Outside comes from no zone, to the shared one.
	Outside *chat.Request `json:"outside,omitempty"`
}

// A Chat is a line of world chat.
type Chat struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// A Call names a handler and its arguments, in a form that can be saved.
type Call struct {
	Name string        `json:"name"`
	Args []plain.Value `json:"args,omitempty"`
}
