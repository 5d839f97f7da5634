// Code generated from holm.schema; DO NOT EDIT.

package wire

import (
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
)

// Version is the protocol's version.
const Version = 1

// Reason: Why a connection is closed.
type Reason uint8

const (
	// The two sides speak different versions of this protocol.
	ReasonVersion Reason = 0
	// The ticket or resume token is wrong, used or expired. Log in again.
	ReasonDenied Reason = 1
	// The character was entered from somewhere else. Do not come back unasked.
	ReasonReplaced Reason = 2
	// The client sent a malformed, oversized or early message.
	ReasonBadMessage Reason = 3
	// The client sent messages too fast.
	ReasonFlood Reason = 4
	// The client did not read what it was sent. It may resume.
	ReasonSlow Reason = 5
	// The client did not answer in time. It may resume.
	ReasonSilent Reason = 6
	// The server is stopping. The client may resume once it is back.
	ReasonRestart Reason = 7
	// The server cannot take the player now. The client may try again.
	ReasonUnavailable Reason = 8
	// The client said Bye.
	ReasonLoggedOut Reason = 9
	// The character has ended for good. The account may make another.
	ReasonRetired Reason = 10
)

// Channel: Who hears a line of chat.
type Channel uint8

const (
	// Everyone who sees the speaker's chunk.
	ChannelLocal Channel = 0
	// Everyone in every zone.
	ChannelWorld Channel = 1
	// Those whom the game's rules choose, such as a party. Only the server uses it.
	ChannelPrivate Channel = 2
)

// Tint: The colour of what floats up from a thing, or of a part of a map.
type Tint uint8

const (
	// A miss, or any other word.
	TintPlain Tint = 0
	// Damage.
	TintHarm Tint = 1
	// Damage that stands out.
	TintCritical Tint = 2
	// Healing.
	TintHeal Tint = 3
	// Experience, money or another gain.
	TintGain Tint = 4
)

// Tone: What a notice is for.
type Tone uint8

const (
	// The game tells the player something.
	ToneInfo Tone = 0
	// A command was refused, and changed nothing.
	ToneRefusal Tone = 1
)

// Order: What a ship is told to do, or is doing.
type Order uint8

const (
	// Rest.
	OrderStop Order = 0
	// Fly to a point and rest there.
	OrderTo Order = 1
	// Fly to within a distance of the target and rest there.
	OrderApproach Order = 2
	// Keep within a distance of the target.
	OrderFollow Order = 3
	// Circle the target at a distance.
	OrderOrbit Order = 4
	// Fly to the target and dock with it.
	OrderDock Order = 5
	// Fly away from the target.
	OrderFlee Order = 6
)

// Run: A value that fills several cells of a chunk in a row. Cells count row by row from the top left, and the runs of one list cover all 256.
type Run struct {
	Count uint32
	Value uint32
}

func (m Run) append(b []byte) []byte {
	b = appendUint(b, m.Count)
	b = appendUint(b, m.Value)
	return b
}

func (r *reader) readRun() (m Run) {
	m.Count = r.readUint()
	m.Value = r.readUint()
	return m
}

// Layer: The tiles of one layer of a chunk.
type Layer struct {
	// The layer's index in the catalog's zone.
	Index uint32
	// Each value is the tile's index in the catalog times 8, plus 1 to flip it left to right, 2 to flip it top to bottom and 4 to swap its axes first. Tile 0 is no tile.
	Tiles []Run
}

func (m Layer) append(b []byte) []byte {
	b = appendUint(b, m.Index)
	b = appendUint(b, uint32(len(m.Tiles)))
	for _, v := range m.Tiles {
		b = v.append(b)
	}
	return b
}

func (r *reader) readLayer() (m Layer) {
	m.Index = r.readUint()
	for n := r.readCount(256); n > 0 && r.err == nil; n-- {
		m.Tiles = append(m.Tiles, r.readRun())
	}
	return m
}

// Body: Where an actor is.
type Body struct {
	Ref    uint32
	Cell   grid.Cell
	Facing grid.Dir
	// Milliseconds to cross a cell. A diagonal takes 181/128 as long.
	Pace uint32
	// The hundredths of its health that it lacks. At 100 it lies on the ground.
	Wound uint32
}

func (m Body) append(b []byte) []byte {
	b = appendUint(b, m.Ref)
	b = appendCell(b, m.Cell)
	b = appendDir(b, m.Facing)
	b = appendUint(b, m.Pace)
	b = appendUint(b, m.Wound)
	return b
}

func (r *reader) readBody() (m Body) {
	m.Ref = r.readUint()
	m.Cell = r.readCell()
	m.Facing = r.readDir()
	m.Pace = r.readUint()
	m.Wound = r.readUint()
	return m
}

// Thing: What an object, an item on the ground or an actor is. An actor is shown once it has both a Thing and a Body.
type Thing struct {
	// Names the thing until it is Gone or the next Enter.
	Ref uint32
	// The prototype's index in the catalog.
	Proto uint32
	// An actor's cell only tells its chunk; its Body says where it is.
	Cell grid.Cell
	// An object's state as an index in its prototype, an item's count, or 1 for an actor that lies down.
	Value uint32
	// Empty when the prototype's title serves.
	Name string
	// The prototypes of what an actor wears.
	Worn []uint32
	// Whether Use is what a click on it means. Otherwise it means Act with no action named.
	Usable bool
}

func (m Thing) append(b []byte) []byte {
	b = appendUint(b, m.Ref)
	b = appendUint(b, m.Proto)
	b = appendCell(b, m.Cell)
	b = appendUint(b, m.Value)
	b = appendString(b, m.Name)
	b = appendUint(b, uint32(len(m.Worn)))
	for _, v := range m.Worn {
		b = appendUint(b, v)
	}
	b = appendBool(b, m.Usable)
	return b
}

func (r *reader) readThing() (m Thing) {
	m.Ref = r.readUint()
	m.Proto = r.readUint()
	m.Cell = r.readCell()
	m.Value = r.readUint()
	m.Name = r.readString(256)
	for n := r.readCount(32); n > 0 && r.err == nil; n-- {
		m.Worn = append(m.Worn, r.readUint())
	}
	m.Usable = r.readBool()
	return m
}

// Item: An item that the player holds.
type Item struct {
	ID uint64
	// Counts through the bag from 0, then on through the catalog's worn slots.
	Slot  uint32
	Proto uint32
	Count uint32
}

func (m Item) append(b []byte) []byte {
	b = appendUint64(b, m.ID)
	b = appendUint(b, m.Slot)
	b = appendUint(b, m.Proto)
	b = appendUint(b, m.Count)
	return b
}

func (r *reader) readItem() (m Item) {
	m.ID = r.readUint64()
	m.Slot = r.readUint()
	m.Proto = r.readUint()
	m.Count = r.readUint()
	return m
}

// Skill: The player's standing in one skill.
type Skill struct {
	// The skill's index in the catalog.
	Index uint32
	Level uint32
	XP    uint64
	// The experience at which this level began.
	Floor uint64
	// The experience at which the next begins, or 0 at the top.
	Next uint64
}

func (m Skill) append(b []byte) []byte {
	b = appendUint(b, m.Index)
	b = appendUint(b, m.Level)
	b = appendUint64(b, m.XP)
	b = appendUint64(b, m.Floor)
	b = appendUint64(b, m.Next)
	return b
}

func (r *reader) readSkill() (m Skill) {
	m.Index = r.readUint()
	m.Level = r.readUint()
	m.XP = r.readUint64()
	m.Floor = r.readUint64()
	m.Next = r.readUint64()
	return m
}

// Var: A whole-number variable that the game shows to its player.
type Var struct {
	Name  string
	Value int64
}

func (m Var) append(b []byte) []byte {
	b = appendString(b, m.Name)
	b = appendInt64(b, m.Value)
	return b
}

func (r *reader) readVar() (m Var) {
	m.Name = r.readString(256)
	m.Value = r.readInt64()
	return m
}

// Anchor: Where a panel stands. All but Window are parts of the HUD, which the player cannot close.
type Anchor uint8

const (
	// A window with a title and a close button.
	AnchorWindow Anchor = 0
	// Stacked from the top left corner.
	AnchorTopLeft Anchor = 1
	// Stacked from the middle of the top edge.
	AnchorTop Anchor = 2
	// Stacked from the top right corner.
	AnchorTopRight Anchor = 3
	// Stacked from the middle of the bottom edge.
	AnchorBottom Anchor = 4
)

// Form: What a widget is.
type Form uint8

const (
	// A paragraph of text.
	FormText Form = 0
	// A heading.
	FormHeading Form = 1
	// A bar filled to value out of max, labelled with text.
	FormBar Form = 2
	// The picture of proto, with value as its count unless that is 0, and text beside it.
	FormIcon Form = 3
	// A button labelled with text.
	FormButton Form = 4
	// A box to type a line in, with text as its prompt.
	FormField Form = 5
	// Starts a row: the widgets up to the next EndRow stand side by side.
	FormRow Form = 6
	// Ends a row.
	FormEndRow Form = 7
	// A square with a picture, and value as its count unless that is 0. Its text heads its tip. It can be pressed if it has a key. Slots that follow one another fill lines from left to right.
	FormSlot Form = 8
	// A chart of the Marks and Links that follow it, scaled to fit, with text as its caption.
	FormMap Form = 9
	// A place on a Map at x and y, with text as its label, and a sprite or else a dot. It can be pressed if it has a key.
	FormMark Form = 10
	// A line on a Map between the Marks numbered value and max, counting from 0.
	FormLink Form = 11
	// A box for up to max characters in several lines, of which value show. It starts with body. Its text is its prompt, and its tip labels the button that submits it. In code, y is a line to point out, or 0.
	FormTextArea Form = 12
	// A line of text that has the player pick a cell of the map, with proto as a preview unless it is blank. Its body has a 1 for each cell that will do and a 0 for the rest, row by row, in the square that reaches value cells each way from x and y.
	FormCursor Form = 13
)

// Widget: One part of a panel. Widgets stand one below the other, except in a row.
type Widget struct {
	Form  Form
	Text  string
	Value uint64
	Max   uint64
	// A prototype's index in the catalog.
	Proto uint32
	// What Press names a button or a field by.
	Key uint32
	// A slot's picture: its sprite's index in the catalog plus 1. At 0 it shows proto, unless it is blank.
	Sprite uint32
	// Whether a slot is empty. A blank text area has no body, and holds what the one with its key held in the panel that this replaces.
	Blank bool
	// What pointing at it shows, in lines.
	Tip string
	// The key that presses it, such as 1, f or escape.
	Hotkey string
	// Milliseconds until a slot is ready, out of max. The client counts them down.
	Wait uint32
	// Where a mark lies. Y grows downwards.
	X int64
	Y int64
	// The colour of a mark or a link.
	Tint Tint
	// What a text area holds, or where a cursor fits.
	Body string
	// Whether a text area is for code: letters of one width, and lines that are numbered and never wrapped.
	Code bool
}

func (m Widget) append(b []byte) []byte {
	b = append(b, byte(m.Form))
	b = appendString(b, m.Text)
	b = appendUint64(b, m.Value)
	b = appendUint64(b, m.Max)
	b = appendUint(b, m.Proto)
	b = appendUint(b, m.Key)
	b = appendUint(b, m.Sprite)
	b = appendBool(b, m.Blank)
	b = appendString(b, m.Tip)
	b = appendString(b, m.Hotkey)
	b = appendUint(b, m.Wait)
	b = appendInt64(b, m.X)
	b = appendInt64(b, m.Y)
	b = append(b, byte(m.Tint))
	b = appendString(b, m.Body)
	b = appendBool(b, m.Code)
	return b
}

func (r *reader) readWidget() (m Widget) {
	m.Form = Form(r.readEnum(14))
	m.Text = r.readString(4096)
	m.Value = r.readUint64()
	m.Max = r.readUint64()
	m.Proto = r.readUint()
	m.Key = r.readUint()
	m.Sprite = r.readUint()
	m.Blank = r.readBool()
	m.Tip = r.readString(4096)
	m.Hotkey = r.readString(16)
	m.Wait = r.readUint()
	m.X = r.readInt64()
	m.Y = r.readInt64()
	m.Tint = Tint(r.readEnum(5))
	m.Body = r.readString(32768)
	m.Code = r.readBool()
	return m
}

// Action: Something that the player can do to a thing.
type Action struct {
	Name  string
	Label string
	// Whether the client should walk to within reach of the thing before it sends Act.
	Approach bool
}

func (m Action) append(b []byte) []byte {
	b = appendString(b, m.Name)
	b = appendString(b, m.Label)
	b = appendBool(b, m.Approach)
	return b
}

func (r *reader) readAction() (m Action) {
	m.Name = r.readString(64)
	m.Label = r.readString(64)
	m.Approach = r.readBool()
	return m
}

// MenuEntry: A panel that the player can open.
type MenuEntry struct {
	Panel string
	Label string
	// The key that opens and closes it, or empty.
	Hotkey string
}

func (m MenuEntry) append(b []byte) []byte {
	b = appendString(b, m.Panel)
	b = appendString(b, m.Label)
	b = appendString(b, m.Hotkey)
	return b
}

func (r *reader) readMenuEntry() (m MenuEntry) {
	m.Panel = r.readString(64)
	m.Label = r.readString(256)
	m.Hotkey = r.readString(16)
	return m
}

// Hello: Opens the connection. It must come first and once. Its number and first field are the same in every version.
type Hello struct {
	Version uint32
	// A one-use ticket from the lobby, or empty when resuming.
	Ticket string
	// The character to enter with the ticket.
	Character uint64
	// The token of an earlier Welcome, or empty.
	Resume string
}

// Append adds the message to b, with its length.
func (m Hello) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 1)
	b = appendUint(b, m.Version)
	b = appendString(b, m.Ticket)
	b = appendUint64(b, m.Character)
	b = appendString(b, m.Resume)
	return seal(b, start)
}

func (r *reader) readHello() (m Hello) {
	m.Version = r.readUint()
	m.Ticket = r.readString(128)
	m.Character = r.readUint64()
	m.Resume = r.readString(128)
	return m
}

// Pong: Answers a Ping.
type Pong struct {
}

// Append adds the message to b, with its length.
func (m Pong) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 2)
	return seal(b, start)
}

func (r *reader) readPong() (m Pong) {
	return m
}

// Bye: Logs out. The server answers with Goodbye, and the resume token ends.
type Bye struct {
}

// Append adds the message to b, with its length.
func (m Bye) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 3)
	return seal(b, start)
}

func (r *reader) readBye() (m Bye) {
	return m
}

// Part: Brings the start of a text that is too long for the Press that follows. The parts and the Press's own text make up to 32,768 bytes.
type Part struct {
	// The number of that Press.
	Press uint32
	// How many bytes the earlier parts had. 0 starts afresh.
	Offset uint32
	Text   string
}

// Append adds the message to b, with its length.
func (m Part) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 4)
	b = appendUint(b, m.Press)
	b = appendUint(b, m.Offset)
	b = appendString(b, m.Text)
	return seal(b, start)
}

func (r *reader) readPart() (m Part) {
	m.Press = r.readUint()
	m.Offset = r.readUint()
	m.Text = r.readString(4000)
	return m
}

// Goodbye: Says why the server is closing the connection. Its number and fields are the same in every version.
type Goodbye struct {
	Reason Reason
	// A sentence for the player.
	Text string
}

// Append adds the message to b, with its length.
func (m Goodbye) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 1)
	b = append(b, byte(m.Reason))
	b = appendString(b, m.Text)
	return seal(b, start)
}

func (r *reader) readGoodbye() (m Goodbye) {
	m.Reason = Reason(r.readEnum(11))
	m.Text = r.readString(1024)
	return m
}

// Welcome: Accepts a Hello. Enter follows, once the player has a place.
type Welcome struct {
	// Lets a new connection take up this session with no password, also after a restart.
	Resume string
	// The character's name.
	Name string
}

// Append adds the message to b, with its length.
func (m Welcome) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 2)
	b = appendString(b, m.Resume)
	b = appendString(b, m.Name)
	return seal(b, start)
}

func (r *reader) readWelcome() (m Welcome) {
	m.Resume = r.readString(128)
	m.Name = r.readString(256)
	return m
}

// Ping: Comes every five seconds. A client that sends nothing for twenty is dropped.
type Ping struct {
}

// Append adds the message to b, with its length.
func (m Ping) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 3)
	return seal(b, start)
}

func (r *reader) readPing() (m Ping) {
	return m
}

// Enter: Puts the player in a zone: after Welcome, after travel, and when content changes. The client forgets the world and the player's own state; all of it is sent again.
type Enter struct {
	// The hash of the catalog that all indexes refer to.
	Catalog string
	// The zone's index in the catalog.
	Zone uint32
	// Refs mean what they meant before only if this equals the last Enter's. Its top 32 bits tell a map's private copies apart.
	Visit uint64
	// The ref of the player's actor.
	You uint32
	// The last command of this session that the zone has dealt with. Later ones may be sent again.
	Seq uint32
}

// Append adds the message to b, with its length.
func (m Enter) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 4)
	b = appendString(b, m.Catalog)
	b = appendUint(b, m.Zone)
	b = appendUint64(b, m.Visit)
	b = appendUint(b, m.You)
	b = appendUint(b, m.Seq)
	return seal(b, start)
}

func (r *reader) readEnter() (m Enter) {
	m.Catalog = r.readString(64)
	m.Zone = r.readUint()
	m.Visit = r.readUint64()
	m.You = r.readUint()
	m.Seq = r.readUint()
	return m
}

// Queued: Comes between Welcome and Enter while the server is full, and again when the number changes, at most once a second.
type Queued struct {
	// The player's place in the queue. 1 is next.
	Place uint32
}

// Append adds the message to b, with its length.
func (m Queued) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 5)
	b = appendUint(b, m.Place)
	return seal(b, start)
}

func (r *reader) readQueued() (m Queued) {
	m.Place = r.readUint()
	return m
}

// Clock: Says how fast an overloaded zone's clock runs. Every pace stretches to match. After Enter it is 100 until this says otherwise.
type Clock struct {
	// A percentage of real time, from 10 to 100. A replay of a star system gives 0 to 1,600, and then the exact Time.
	Speed uint32
}

// Append adds the message to b, with its length.
func (m Clock) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 6)
	b = appendUint(b, m.Speed)
	return seal(b, start)
}

func (r *reader) readClock() (m Clock) {
	m.Speed = r.readUint()
	return m
}

// Step: Walks one cell. It waits until the last step is over, and is refused unless the actor stands on `from`, so that steps predicted past a refusal or a portal do nothing. A step into something only turns the actor.
type Step struct {
	Seq  uint32
	From grid.Cell
	Dir  grid.Dir
}

// Append adds the message to b, with its length.
func (m Step) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 10)
	b = appendUint(b, m.Seq)
	b = appendCell(b, m.From)
	b = appendDir(b, m.Dir)
	return seal(b, start)
}

func (r *reader) readStep() (m Step) {
	m.Seq = r.readUint()
	m.From = r.readCell()
	m.Dir = r.readDir()
	return m
}

// Sequence returns the command's number.
func (m Step) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m Step) Numbered(seq uint32) Command { m.Seq = seq; return m }

// Turn: Faces a direction without moving.
type Turn struct {
	Seq uint32
	Dir grid.Dir
}

// Append adds the message to b, with its length.
func (m Turn) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 11)
	b = appendUint(b, m.Seq)
	b = appendDir(b, m.Dir)
	return seal(b, start)
}

func (r *reader) readTurn() (m Turn) {
	m.Seq = r.readUint()
	m.Dir = r.readDir()
	return m
}

// Sequence returns the command's number.
func (m Turn) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m Turn) Numbered(seq uint32) Command { m.Seq = seq; return m }

// GoTo: Has the server find a way to a cell and walk it. Any later Step, Turn, GoTo or Use ends the walk.
type GoTo struct {
	Seq  uint32
	Cell grid.Cell
}

// Append adds the message to b, with its length.
func (m GoTo) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 12)
	b = appendUint(b, m.Seq)
	b = appendCell(b, m.Cell)
	return seal(b, start)
}

func (r *reader) readGoTo() (m GoTo) {
	m.Seq = r.readUint()
	m.Cell = r.readCell()
	return m
}

// Sequence returns the command's number.
func (m GoTo) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m GoTo) Numbered(seq uint32) Command { m.Seq = seq; return m }

// Use: Uses an object, talks to an actor or picks up an item. The target must be within reach, and faced unless it is underfoot. An item need not be faced.
type Use struct {
	Seq    uint32
	Target uint32
}

// Append adds the message to b, with its length.
func (m Use) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 13)
	b = appendUint(b, m.Seq)
	b = appendUint(b, m.Target)
	return seal(b, start)
}

func (r *reader) readUse() (m Use) {
	m.Seq = r.readUint()
	m.Target = r.readUint()
	return m
}

// Sequence returns the command's number.
func (m Use) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m Use) Numbered(seq uint32) Command { m.Seq = seq; return m }

// UseItem: Uses a held item: puts it on, takes it off, or does what the game says.
type UseItem struct {
	Seq  uint32
	Item uint64
}

// Append adds the message to b, with its length.
func (m UseItem) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 14)
	b = appendUint(b, m.Seq)
	b = appendUint64(b, m.Item)
	return seal(b, start)
}

func (r *reader) readUseItem() (m UseItem) {
	m.Seq = r.readUint()
	m.Item = r.readUint64()
	return m
}

// Sequence returns the command's number.
func (m UseItem) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m UseItem) Numbered(seq uint32) Command { m.Seq = seq; return m }

// MoveItem: Moves a held item to a slot, merging with or swapping what is there.
type MoveItem struct {
	Seq  uint32
	Item uint64
	Slot uint32
}

// Append adds the message to b, with its length.
func (m MoveItem) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 15)
	b = appendUint(b, m.Seq)
	b = appendUint64(b, m.Item)
	b = appendUint(b, m.Slot)
	return seal(b, start)
}

func (r *reader) readMoveItem() (m MoveItem) {
	m.Seq = r.readUint()
	m.Item = r.readUint64()
	m.Slot = r.readUint()
	return m
}

// Sequence returns the command's number.
func (m MoveItem) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m MoveItem) Numbered(seq uint32) Command { m.Seq = seq; return m }

// DropItem: Drops some of a held item underfoot.
type DropItem struct {
	Seq  uint32
	Item uint64
	// 0 drops the whole stack.
	Count uint32
}

// Append adds the message to b, with its length.
func (m DropItem) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 16)
	b = appendUint(b, m.Seq)
	b = appendUint64(b, m.Item)
	b = appendUint(b, m.Count)
	return seal(b, start)
}

func (r *reader) readDropItem() (m DropItem) {
	m.Seq = r.readUint()
	m.Item = r.readUint64()
	m.Count = r.readUint()
	return m
}

// Sequence returns the command's number.
func (m DropItem) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m DropItem) Numbered(seq uint32) Command { m.Seq = seq; return m }

// Answer: Answers a page of dialogue.
type Answer struct {
	Seq uint32
	// The page being answered. An answer to any other does nothing.
	Page uint32
	// Counts the choices from 1. 0 turns a page that has none, and ends the dialogue on one that has.
	Choice uint32
}

// Append adds the message to b, with its length.
func (m Answer) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 17)
	b = appendUint(b, m.Seq)
	b = appendUint(b, m.Page)
	b = appendUint(b, m.Choice)
	return seal(b, start)
}

func (r *reader) readAnswer() (m Answer) {
	m.Seq = r.readUint()
	m.Page = r.readUint()
	m.Choice = r.readUint()
	return m
}

// Sequence returns the command's number.
func (m Answer) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m Answer) Numbered(seq uint32) Command { m.Seq = seq; return m }

// Say: Says a line of at most 256 characters. One that starts with a slash is a command to the game.
type Say struct {
	Seq     uint32
	Channel Channel
	Text    string
}

// Append adds the message to b, with its length.
func (m Say) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 18)
	b = appendUint(b, m.Seq)
	b = append(b, byte(m.Channel))
	b = appendString(b, m.Text)
	return seal(b, start)
}

func (r *reader) readSay() (m Say) {
	m.Seq = r.readUint()
	m.Channel = Channel(r.readEnum(3))
	m.Text = r.readString(1024)
	return m
}

// Sequence returns the command's number.
func (m Say) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m Say) Numbered(seq uint32) Command { m.Seq = seq; return m }

// Press: Presses a button of an open panel, submits its field or text area, or picks a cell for its cursor. It does nothing if the panel no longer has that key.
type Press struct {
	Seq   uint32
	Panel string
	Key   uint32
	// What was typed in a field, up to 256 characters, or the end of what a text area holds.
	Text string
	// The cell that a cursor picks, on the player's floor.
	X int64
	Y int64
}

// Append adds the message to b, with its length.
func (m Press) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 19)
	b = appendUint(b, m.Seq)
	b = appendString(b, m.Panel)
	b = appendUint(b, m.Key)
	b = appendString(b, m.Text)
	b = appendInt64(b, m.X)
	b = appendInt64(b, m.Y)
	return seal(b, start)
}

func (r *reader) readPress() (m Press) {
	m.Seq = r.readUint()
	m.Panel = r.readString(64)
	m.Key = r.readUint()
	m.Text = r.readString(1024)
	m.X = r.readInt64()
	m.Y = r.readInt64()
	return m
}

// Sequence returns the command's number.
func (m Press) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m Press) Numbered(seq uint32) Command { m.Seq = seq; return m }

// ClosePanel: Closes a window.
type ClosePanel struct {
	Seq   uint32
	Panel string
}

// Append adds the message to b, with its length.
func (m ClosePanel) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 20)
	b = appendUint(b, m.Seq)
	b = appendString(b, m.Panel)
	return seal(b, start)
}

func (r *reader) readClosePanel() (m ClosePanel) {
	m.Seq = r.readUint()
	m.Panel = r.readString(64)
	return m
}

// Sequence returns the command's number.
func (m ClosePanel) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m ClosePanel) Numbered(seq uint32) Command { m.Seq = seq; return m }

// Examine: Asks for the Card of a thing in view or a held item.
type Examine struct {
	Seq uint32
	// A ref, or 0 for an item.
	Target uint32
	Item   uint64
}

// Append adds the message to b, with its length.
func (m Examine) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 21)
	b = appendUint(b, m.Seq)
	b = appendUint(b, m.Target)
	b = appendUint64(b, m.Item)
	return seal(b, start)
}

func (r *reader) readExamine() (m Examine) {
	m.Seq = r.readUint()
	m.Target = r.readUint()
	m.Item = r.readUint64()
	return m
}

// Sequence returns the command's number.
func (m Examine) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m Examine) Numbered(seq uint32) Command { m.Seq = seq; return m }

// Act: Does one of a Card's actions. The server walks there if the game's rules want that.
type Act struct {
	Seq uint32
	// A ref, or 0 for an item.
	Target uint32
	Item   uint64
	// Empty for what a plain click does, such as to attack a monster.
	Action string
}

// Append adds the message to b, with its length.
func (m Act) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 22)
	b = appendUint(b, m.Seq)
	b = appendUint(b, m.Target)
	b = appendUint64(b, m.Item)
	b = appendString(b, m.Action)
	return seal(b, start)
}

func (r *reader) readAct() (m Act) {
	m.Seq = r.readUint()
	m.Target = r.readUint()
	m.Item = r.readUint64()
	m.Action = r.readString(64)
	return m
}

// Sequence returns the command's number.
func (m Act) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m Act) Numbered(seq uint32) Command { m.Seq = seq; return m }

// Select: Picks out a thing in view as the player's target, or none with 0.
type Select struct {
	Seq    uint32
	Target uint32
}

// Append adds the message to b, with its length.
func (m Select) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 23)
	b = appendUint(b, m.Seq)
	b = appendUint(b, m.Target)
	return seal(b, start)
}

func (r *reader) readSelect() (m Select) {
	m.Seq = r.readUint()
	m.Target = r.readUint()
	return m
}

// Sequence returns the command's number.
func (m Select) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m Select) Numbered(seq uint32) Command { m.Seq = seq; return m }

// OpenPanel: Opens a panel of the Menu.
type OpenPanel struct {
	Seq   uint32
	Panel string
}

// Append adds the message to b, with its length.
func (m OpenPanel) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 24)
	b = appendUint(b, m.Seq)
	b = appendString(b, m.Panel)
	return seal(b, start)
}

func (r *reader) readOpenPanel() (m OpenPanel) {
	m.Seq = r.readUint()
	m.Panel = r.readString(64)
	return m
}

// Sequence returns the command's number.
func (m OpenPanel) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m OpenPanel) Numbered(seq uint32) Command { m.Seq = seq; return m }

// Ack: Tells the player that every command up to this one has been carried out or refused. The moves they caused are in the same batch.
type Ack struct {
	Seq uint32
}

// Append adds the message to b, with its length.
func (m Ack) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 10)
	b = appendUint(b, m.Seq)
	return seal(b, start)
}

func (r *reader) readAck() (m Ack) {
	m.Seq = r.readUint()
	return m
}

// Bodies: Starts showing a chunk's actors.
type Bodies struct {
	Chunk  grid.Chunk
	Bodies []Body
}

// Append adds the message to b, with its length.
func (m Bodies) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 11)
	b = appendChunk(b, m.Chunk)
	b = appendUint(b, uint32(len(m.Bodies)))
	for _, v := range m.Bodies {
		b = v.append(b)
	}
	return seal(b, start)
}

func (r *reader) readBodies() (m Bodies) {
	m.Chunk = r.readChunk()
	for n := r.readCount(262144); n > 0 && r.err == nil; n-- {
		m.Bodies = append(m.Bodies, r.readBody())
	}
	return m
}

// DropBodies: Stops showing a chunk's actors.
type DropBodies struct {
	Chunk grid.Chunk
}

// Append adds the message to b, with its length.
func (m DropBodies) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 12)
	b = appendChunk(b, m.Chunk)
	return seal(b, start)
}

func (r *reader) readDropBodies() (m DropBodies) {
	m.Chunk = r.readChunk()
	return m
}

// BodyIn: Puts an actor on a cell, from another chunk or by a jump.
type BodyIn struct {
	Body Body
	// It walked there from the cell behind it.
	Stepped bool
}

// Append adds the message to b, with its length.
func (m BodyIn) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 13)
	b = m.Body.append(b)
	b = appendBool(b, m.Stepped)
	return seal(b, start)
}

func (r *reader) readBodyIn() (m BodyIn) {
	m.Body = r.readBody()
	m.Stepped = r.readBool()
	return m
}

// BodyOut: Says that an actor left a chunk. It does nothing if the actor is already known to be in another.
type BodyOut struct {
	Ref   uint32
	Chunk grid.Chunk
}

// Append adds the message to b, with its length.
func (m BodyOut) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 14)
	b = appendUint(b, m.Ref)
	b = appendChunk(b, m.Chunk)
	return seal(b, start)
}

func (r *reader) readBodyOut() (m BodyOut) {
	m.Ref = r.readUint()
	m.Chunk = r.readChunk()
	return m
}

// Steps: Actors that took one step inside their chunk, and now face that way.
type Steps struct {
	// Each is a ref times 8, plus a direction.
	Moves []uint32
}

// Append adds the message to b, with its length.
func (m Steps) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 15)
	b = appendUint(b, uint32(len(m.Moves)))
	for _, v := range m.Moves {
		b = appendUint(b, v)
	}
	return seal(b, start)
}

func (r *reader) readSteps() (m Steps) {
	for n := r.readCount(262144); n > 0 && r.err == nil; n-- {
		m.Moves = append(m.Moves, r.readUint())
	}
	return m
}

// Turns: Actors that turned in place.
type Turns struct {
	// Each is a ref times 8, plus a direction.
	Moves []uint32
}

// Append adds the message to b, with its length.
func (m Turns) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 16)
	b = appendUint(b, uint32(len(m.Moves)))
	for _, v := range m.Moves {
		b = appendUint(b, v)
	}
	return seal(b, start)
}

func (r *reader) readTurns() (m Turns) {
	for n := r.readCount(262144); n > 0 && r.err == nil; n-- {
		m.Moves = append(m.Moves, r.readUint())
	}
	return m
}

// Hurt: Changes the wound of an actor's Body.
type Hurt struct {
	Ref   uint32
	Wound uint32
}

// Append adds the message to b, with its length.
func (m Hurt) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 17)
	b = appendUint(b, m.Ref)
	b = appendUint(b, m.Wound)
	return seal(b, start)
}

func (r *reader) readHurt() (m Hurt) {
	m.Ref = r.readUint()
	m.Wound = r.readUint()
	return m
}

// Target: Says which thing is the player's target, or 0 for none. It ends by itself when that thing goes out of view.
type Target struct {
	Ref uint32
}

// Append adds the message to b, with its length.
func (m Target) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 18)
	b = appendUint(b, m.Ref)
	return seal(b, start)
}

func (r *reader) readTarget() (m Target) {
	m.Ref = r.readUint()
	return m
}

// Menu: Lists the panels that the player can open. It follows Enter, if there are any.
type Menu struct {
	Entries []MenuEntry
}

// Append adds the message to b, with its length.
func (m Menu) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 19)
	b = appendUint(b, uint32(len(m.Entries)))
	for _, v := range m.Entries {
		b = v.append(b)
	}
	return seal(b, start)
}

func (r *reader) readMenu() (m Menu) {
	for n := r.readCount(16); n > 0 && r.err == nil; n-- {
		m.Entries = append(m.Entries, r.readMenuEntry())
	}
	return m
}

// Terrain: Starts showing a chunk, or replaces its ground. Its things follow as ThingIn.
type Terrain struct {
	Chunk  grid.Chunk
	Layers []Layer
	// Each value is 1 where the ground blocks, plus 2 where stepping on it leads elsewhere. Solid things block as well.
	Flags []Run
}

// Append adds the message to b, with its length.
func (m Terrain) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 20)
	b = appendChunk(b, m.Chunk)
	b = appendUint(b, uint32(len(m.Layers)))
	for _, v := range m.Layers {
		b = v.append(b)
	}
	b = appendUint(b, uint32(len(m.Flags)))
	for _, v := range m.Flags {
		b = v.append(b)
	}
	return seal(b, start)
}

func (r *reader) readTerrain() (m Terrain) {
	m.Chunk = r.readChunk()
	for n := r.readCount(64); n > 0 && r.err == nil; n-- {
		m.Layers = append(m.Layers, r.readLayer())
	}
	for n := r.readCount(256); n > 0 && r.err == nil; n-- {
		m.Flags = append(m.Flags, r.readRun())
	}
	return m
}

// DropTerrain: Stops showing a chunk's ground and things.
type DropTerrain struct {
	Chunk grid.Chunk
}

// Append adds the message to b, with its length.
func (m DropTerrain) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 21)
	b = appendChunk(b, m.Chunk)
	return seal(b, start)
}

func (r *reader) readDropTerrain() (m DropTerrain) {
	m.Chunk = r.readChunk()
	return m
}

// ThingIn: Adds a thing or replaces the one with its ref. A thing that is new to a cell lies on top of those there.
type ThingIn struct {
	Thing Thing
}

// Append adds the message to b, with its length.
func (m ThingIn) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 22)
	b = m.Thing.append(b)
	return seal(b, start)
}

func (r *reader) readThingIn() (m ThingIn) {
	m.Thing = r.readThing()
	return m
}

// ThingOut: Says that a thing left a chunk. It does nothing if the thing is already known to be in another.
type ThingOut struct {
	Ref   uint32
	Chunk grid.Chunk
}

// Append adds the message to b, with its length.
func (m ThingOut) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 23)
	b = appendUint(b, m.Ref)
	b = appendChunk(b, m.Chunk)
	return seal(b, start)
}

func (r *reader) readThingOut() (m ThingOut) {
	m.Ref = r.readUint()
	m.Chunk = r.readChunk()
	return m
}

// Gone: Removes a thing, and its body if it has one.
type Gone struct {
	Ref uint32
}

// Append adds the message to b, with its length.
func (m Gone) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 24)
	b = appendUint(b, m.Ref)
	return seal(b, start)
}

func (r *reader) readGone() (m Gone) {
	m.Ref = r.readUint()
	return m
}

// Said: A line of chat.
type Said struct {
	Channel Channel
	// The speaker, or 0 for one in another zone.
	Ref  uint32
	Name string
	Text string
	// What a Private channel is called, such as Party.
	Label string
}

// Append adds the message to b, with its length.
func (m Said) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 25)
	b = append(b, byte(m.Channel))
	b = appendUint(b, m.Ref)
	b = appendString(b, m.Name)
	b = appendString(b, m.Text)
	b = appendString(b, m.Label)
	return seal(b, start)
}

func (r *reader) readSaid() (m Said) {
	m.Channel = Channel(r.readEnum(3))
	m.Ref = r.readUint()
	m.Name = r.readString(256)
	m.Text = r.readString(4096)
	m.Label = r.readString(128)
	return m
}

// Notice: A sentence from the game to this player.
type Notice struct {
	Tone Tone
	Text string
}

// Append adds the message to b, with its length.
func (m Notice) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 26)
	b = append(b, byte(m.Tone))
	b = appendString(b, m.Text)
	return seal(b, start)
}

func (r *reader) readNotice() (m Notice) {
	m.Tone = Tone(r.readEnum(2))
	m.Text = r.readString(4096)
	return m
}

// Bag: Everything that the player holds and wears.
type Bag struct {
	Items []Item
}

// Append adds the message to b, with its length.
func (m Bag) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 27)
	b = appendUint(b, uint32(len(m.Items)))
	for _, v := range m.Items {
		b = v.append(b)
	}
	return seal(b, start)
}

func (r *reader) readBag() (m Bag) {
	for n := r.readCount(1024); n > 0 && r.err == nil; n-- {
		m.Items = append(m.Items, r.readItem())
	}
	return m
}

// Skills: All of the player's skills.
type Skills struct {
	Skills []Skill
}

// Append adds the message to b, with its length.
func (m Skills) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 28)
	b = appendUint(b, uint32(len(m.Skills)))
	for _, v := range m.Skills {
		b = v.append(b)
	}
	return seal(b, start)
}

func (r *reader) readSkills() (m Skills) {
	for n := r.readCount(1024); n > 0 && r.err == nil; n-- {
		m.Skills = append(m.Skills, r.readSkill())
	}
	return m
}

// Page: Shows a page of dialogue.
type Page struct {
	Page uint32
	// Who speaks, or 0 if they are not here.
	Speaker uint32
	// The speaker's name.
	Name    string
	Text    string
	Choices []string
}

// Append adds the message to b, with its length.
func (m Page) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 29)
	b = appendUint(b, m.Page)
	b = appendUint(b, m.Speaker)
	b = appendString(b, m.Name)
	b = appendString(b, m.Text)
	b = appendUint(b, uint32(len(m.Choices)))
	for _, v := range m.Choices {
		b = appendString(b, v)
	}
	return seal(b, start)
}

func (r *reader) readPage() (m Page) {
	m.Page = r.readUint()
	m.Speaker = r.readUint()
	m.Name = r.readString(256)
	m.Text = r.readString(4096)
	for n := r.readCount(16); n > 0 && r.err == nil; n-- {
		m.Choices = append(m.Choices, r.readString(1024))
	}
	return m
}

// PageEnd: Closes the dialogue.
type PageEnd struct {
}

// Append adds the message to b, with its length.
func (m PageEnd) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 30)
	return seal(b, start)
}

func (r *reader) readPageEnd() (m PageEnd) {
	return m
}

// Vars: All of the player's shown variables.
type Vars struct {
	Vars []Var
}

// Append adds the message to b, with its length.
func (m Vars) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 31)
	b = appendUint(b, uint32(len(m.Vars)))
	for _, v := range m.Vars {
		b = v.append(b)
	}
	return seal(b, start)
}

func (r *reader) readVars() (m Vars) {
	for n := r.readCount(1024); n > 0 && r.err == nil; n-- {
		m.Vars = append(m.Vars, r.readVar())
	}
	return m
}

// Health: The player's health.
type Health struct {
	Now uint32
	Max uint32
	// The player cannot move or act, so the client predicts no step.
	Frozen bool
}

// Append adds the message to b, with its length.
func (m Health) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 32)
	b = appendUint(b, m.Now)
	b = appendUint(b, m.Max)
	b = appendBool(b, m.Frozen)
	return seal(b, start)
}

func (r *reader) readHealth() (m Health) {
	m.Now = r.readUint()
	m.Max = r.readUint()
	m.Frozen = r.readBool()
	return m
}

// Panel: Opens a panel, or replaces the one of its name.
type Panel struct {
	Name    string
	Title   string
	Anchor  Anchor
	Widgets []Widget
}

// Append adds the message to b, with its length.
func (m Panel) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 33)
	b = appendString(b, m.Name)
	b = appendString(b, m.Title)
	b = append(b, byte(m.Anchor))
	b = appendUint(b, uint32(len(m.Widgets)))
	for _, v := range m.Widgets {
		b = v.append(b)
	}
	return seal(b, start)
}

func (r *reader) readPanel() (m Panel) {
	m.Name = r.readString(64)
	m.Title = r.readString(256)
	m.Anchor = Anchor(r.readEnum(5))
	for n := r.readCount(256); n > 0 && r.err == nil; n-- {
		m.Widgets = append(m.Widgets, r.readWidget())
	}
	return m
}

// PanelEnd: Closes a panel.
type PanelEnd struct {
	Name string
}

// Append adds the message to b, with its length.
func (m PanelEnd) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 34)
	b = appendString(b, m.Name)
	return seal(b, start)
}

func (r *reader) readPanelEnd() (m PanelEnd) {
	m.Name = r.readString(64)
	return m
}

// Sound: Plays a sound. One that the catalog calls music replaces the zone's music until the next Enter.
type Sound struct {
	// The sound's index in the catalog.
	Index uint32
	// The thing that makes it, or 0 if it is for this player alone.
	Ref uint32
}

// Append adds the message to b, with its length.
func (m Sound) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 35)
	b = appendUint(b, m.Index)
	b = appendUint(b, m.Ref)
	return seal(b, start)
}

func (r *reader) readSound() (m Sound) {
	m.Index = r.readUint()
	m.Ref = r.readUint()
	return m
}

// Card: Answers Examine.
type Card struct {
	Target uint32
	Item   uint64
	Title  string
	// A description, in lines.
	Text    string
	Actions []Action
}

// Append adds the message to b, with its length.
func (m Card) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 36)
	b = appendUint(b, m.Target)
	b = appendUint64(b, m.Item)
	b = appendString(b, m.Title)
	b = appendString(b, m.Text)
	b = appendUint(b, uint32(len(m.Actions)))
	for _, v := range m.Actions {
		b = v.append(b)
	}
	return seal(b, start)
}

func (r *reader) readCard() (m Card) {
	m.Target = r.readUint()
	m.Item = r.readUint64()
	m.Title = r.readString(256)
	m.Text = r.readString(4096)
	for n := r.readCount(16); n > 0 && r.err == nil; n-- {
		m.Actions = append(m.Actions, r.readAction())
	}
	return m
}

// Float: Has a number or a few words rise from a thing.
type Float struct {
	Ref uint32
	// Where it rises if the thing is gone.
	Cell grid.Cell
	Text string
	Tint Tint
}

// Append adds the message to b, with its length.
func (m Float) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 37)
	b = appendUint(b, m.Ref)
	b = appendCell(b, m.Cell)
	b = appendString(b, m.Text)
	b = append(b, byte(m.Tint))
	return seal(b, start)
}

func (r *reader) readFloat() (m Float) {
	m.Ref = r.readUint()
	m.Cell = r.readCell()
	m.Text = r.readString(128)
	m.Tint = Tint(r.readEnum(5))
	return m
}

// Lunge: Shows an actor striking in a direction.
type Lunge struct {
	Ref uint32
	Dir grid.Dir
}

// Append adds the message to b, with its length.
func (m Lunge) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 38)
	b = appendUint(b, m.Ref)
	b = appendDir(b, m.Dir)
	return seal(b, start)
}

func (r *reader) readLunge() (m Lunge) {
	m.Ref = r.readUint()
	m.Dir = r.readDir()
	return m
}

// Effect: Shows a sprite that flies from one cell to another, pointing the way it goes, or plays once if they are the same.
type Effect struct {
	// Its index in the catalog.
	Sprite uint32
	From   grid.Cell
	To     grid.Cell
	// A thing that takes the place of `to` while it is in view, or 0.
	Ref uint32
	// Milliseconds. At 0 it lasts as long as its animation.
	Lasts uint32
	// A thing that takes the place of `from` while it is in view, or 0.
	Source uint32
}

// Append adds the message to b, with its length.
func (m Effect) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 39)
	b = appendUint(b, m.Sprite)
	b = appendCell(b, m.From)
	b = appendCell(b, m.To)
	b = appendUint(b, m.Ref)
	b = appendUint(b, m.Lasts)
	b = appendUint(b, m.Source)
	return seal(b, start)
}

func (r *reader) readEffect() (m Effect) {
	m.Sprite = r.readUint()
	m.From = r.readCell()
	m.To = r.readCell()
	m.Ref = r.readUint()
	m.Lasts = r.readUint()
	m.Source = r.readUint()
	return m
}

// Ignored: All the names whose chat the client drops.
type Ignored struct {
	Names []string
}

// Append adds the message to b, with its length.
func (m Ignored) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 40)
	b = appendUint(b, uint32(len(m.Names)))
	for _, v := range m.Names {
		b = appendString(b, v)
	}
	return seal(b, start)
}

func (r *reader) readIgnored() (m Ignored) {
	for n := r.readCount(100); n > 0 && r.err == nil; n-- {
		m.Names = append(m.Names, r.readString(256))
	}
	return m
}

// Fly: Gives the player's ship an order in place of its last. The new Course comes in the same batch as the Ack, and often a little earlier too.
type Fly struct {
	Seq   uint32
	Order Order
	// Where To leads. It must be inside the system.
	To flight.Point
	// The contact that any order but Stop and To is about.
	Target uint32
	// In 4,096ths of a unit. At 0 the server chooses.
	Distance uint32
}

// Append adds the message to b, with its length.
func (m Fly) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 25)
	b = appendUint(b, m.Seq)
	b = append(b, byte(m.Order))
	b = appendPoint(b, m.To)
	b = appendUint(b, m.Target)
	b = appendUint(b, m.Distance)
	return seal(b, start)
}

func (r *reader) readFly() (m Fly) {
	m.Seq = r.readUint()
	m.Order = Order(r.readEnum(7))
	m.To = r.readPoint()
	m.Target = r.readUint()
	m.Distance = r.readUint()
	return m
}

// Sequence returns the command's number.
func (m Fly) Sequence() uint32 { return m.Seq }

// Numbered returns a copy with the given number.
func (m Fly) Numbered(seq uint32) Command { m.Seq = seq; return m }

// Time: Gives the zone's clock. It follows Enter in a star system, and comes again every few seconds.
type Time struct {
	// Milliseconds.
	Now int64
}

// Append adds the message to b, with its length.
func (m Time) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 41)
	b = appendInt64(b, m.Now)
	return seal(b, start)
}

func (r *reader) readTime() (m Time) {
	m.Now = r.readInt64()
	return m
}

// Contact: Adds something that the player detects, or replaces the one with its ref. The player's own ship is one. Hurt changes its wound.
type Contact struct {
	// Names it, as a Thing's does, until it is Lost or the next Enter.
	Ref uint32
	// The prototype's index in the catalog.
	Proto uint32
	// An object's state as an index in its prototype, or an item's count.
	Value uint32
	// The index in the catalog, plus 1, of another prototype whose sprite it is drawn with, or 0.
	Look uint32
	// Empty when the prototype's title serves.
	Name string
	// In 4,096ths of a unit.
	Radius uint32
	// The hundredths of its health that it lacks.
	Wound uint32
	// Whether Use is what a click on it means.
	Usable bool
	// It is seen from anywhere in the system.
	Landmark bool
	// A ship can dock with it.
	Dockable bool
	// Nobody else sees it, as when it is docked. Only the player's own ship is ever sent so.
	Hidden bool
	Path   flight.Path
}

// Append adds the message to b, with its length.
func (m Contact) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 42)
	b = appendUint(b, m.Ref)
	b = appendUint(b, m.Proto)
	b = appendUint(b, m.Value)
	b = appendUint(b, m.Look)
	b = appendString(b, m.Name)
	b = appendUint(b, m.Radius)
	b = appendUint(b, m.Wound)
	b = appendBool(b, m.Usable)
	b = appendBool(b, m.Landmark)
	b = appendBool(b, m.Dockable)
	b = appendBool(b, m.Hidden)
	b = appendPath(b, m.Path)
	return seal(b, start)
}

func (r *reader) readContact() (m Contact) {
	m.Ref = r.readUint()
	m.Proto = r.readUint()
	m.Value = r.readUint()
	m.Look = r.readUint()
	m.Name = r.readString(256)
	m.Radius = r.readUint()
	m.Wound = r.readUint()
	m.Usable = r.readBool()
	m.Landmark = r.readBool()
	m.Dockable = r.readBool()
	m.Hidden = r.readBool()
	m.Path = r.readPath()
	return m
}

// Course: Replaces a contact's path, from that path's start.
type Course struct {
	Ref  uint32
	Path flight.Path
}

// Append adds the message to b, with its length.
func (m Course) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 43)
	b = appendUint(b, m.Ref)
	b = appendPath(b, m.Path)
	return seal(b, start)
}

func (r *reader) readCourse() (m Course) {
	m.Ref = r.readUint()
	m.Path = r.readPath()
	return m
}

// Lost: Removes a contact, which is gone or no longer detected.
type Lost struct {
	Ref uint32
}

// Append adds the message to b, with its length.
func (m Lost) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 44)
	b = appendUint(b, m.Ref)
	return seal(b, start)
}

func (r *reader) readLost() (m Lost) {
	m.Ref = r.readUint()
	return m
}

// Helm: Says what the player's ship is doing and how far it sees. It follows Enter in a star system, and comes again when it changes.
type Helm struct {
	Order Order
	// The contact that the order is about, or 0. Once docked, the order stays Dock, and the ship is hidden and on that contact's path.
	Target uint32
	// The radar's range, in 4,096ths of a unit.
	Radar uint32
}

// Append adds the message to b, with its length.
func (m Helm) Append(b []byte) []byte {
	start := len(b)
	b = append(b, 0, 45)
	b = append(b, byte(m.Order))
	b = appendUint(b, m.Target)
	b = appendUint(b, m.Radar)
	return seal(b, start)
}

func (r *reader) readHelm() (m Helm) {
	m.Order = Order(r.readEnum(7))
	m.Target = r.readUint()
	m.Radar = r.readUint()
	return m
}

func (r *reader) readFromClient(op byte) Message {
	switch op {
	case 1:
		return r.readHello()
	case 2:
		return r.readPong()
	case 3:
		return r.readBye()
	case 4:
		return r.readPart()
	case 10:
		return r.readStep()
	case 11:
		return r.readTurn()
	case 12:
		return r.readGoTo()
	case 13:
		return r.readUse()
	case 14:
		return r.readUseItem()
	case 15:
		return r.readMoveItem()
	case 16:
		return r.readDropItem()
	case 17:
		return r.readAnswer()
	case 18:
		return r.readSay()
	case 19:
		return r.readPress()
	case 20:
		return r.readClosePanel()
	case 21:
		return r.readExamine()
	case 22:
		return r.readAct()
	case 23:
		return r.readSelect()
	case 24:
		return r.readOpenPanel()
	case 25:
		return r.readFly()
	}
	return nil
}

func (r *reader) readFromServer(op byte) Message {
	switch op {
	case 1:
		return r.readGoodbye()
	case 2:
		return r.readWelcome()
	case 3:
		return r.readPing()
	case 4:
		return r.readEnter()
	case 5:
		return r.readQueued()
	case 6:
		return r.readClock()
	case 10:
		return r.readAck()
	case 11:
		return r.readBodies()
	case 12:
		return r.readDropBodies()
	case 13:
		return r.readBodyIn()
	case 14:
		return r.readBodyOut()
	case 15:
		return r.readSteps()
	case 16:
		return r.readTurns()
	case 17:
		return r.readHurt()
	case 18:
		return r.readTarget()
	case 19:
		return r.readMenu()
	case 20:
		return r.readTerrain()
	case 21:
		return r.readDropTerrain()
	case 22:
		return r.readThingIn()
	case 23:
		return r.readThingOut()
	case 24:
		return r.readGone()
	case 25:
		return r.readSaid()
	case 26:
		return r.readNotice()
	case 27:
		return r.readBag()
	case 28:
		return r.readSkills()
	case 29:
		return r.readPage()
	case 30:
		return r.readPageEnd()
	case 31:
		return r.readVars()
	case 32:
		return r.readHealth()
	case 33:
		return r.readPanel()
	case 34:
		return r.readPanelEnd()
	case 35:
		return r.readSound()
	case 36:
		return r.readCard()
	case 37:
		return r.readFloat()
	case 38:
		return r.readLunge()
	case 39:
		return r.readEffect()
	case 40:
		return r.readIgnored()
	case 41:
		return r.readTime()
	case 42:
		return r.readContact()
	case 43:
		return r.readCourse()
	case 44:
		return r.readLost()
	case 45:
		return r.readHelm()
	}
	return nil
}
