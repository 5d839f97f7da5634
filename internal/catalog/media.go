package catalog

// A NamedSprite is an icon or an effect that belongs to no prototype.
type NamedSprite struct {
	// Name is that of its definition, or how a pack's definition spelled it, such as "items:3,1".
	Name string `json:"name"`
	Sprite
}

// A Format is how a sound's file is encoded.
type Format string

// The formats. A WAV is always PCM of 16 bits, in one channel or two, at any rate.
const (
	WAV    Format = "wav"
	Vorbis Format = "vorbis"
	MP3    Format = "mp3"
)

// A Sound is an effect, which plays once, or a piece of music. Only the start of
// its file has been checked, so decoding it can fail.
type Sound struct {
	Name   string `json:"name"`
	File   File   `json:"file"`
	Format Format `json:"format"`
	// Volume is a percentage, from 0 to 100, by which the player's own setting is scaled.
	Volume int `json:"volume"`
	// Music loops, and replaces the music that was playing.
	Music bool `json:"music,omitempty"`
}

// Fonts lists TrueType or OpenType files, each holding one font. A letter comes
// from the first in the list that has it, and failing all from the client's own.
type Fonts struct {
	Plain []File `json:"plain,omitempty"`
	// Bold already ends with the plain fonts.
	Bold []File `json:"bold,omitempty"`
}

// A Theme changes the look of the client's panels. What it leaves unset keeps the client's default.
type Theme struct {
	// Colors are 0xRRGGBBAA, with straight alpha.
	Colors map[Role]uint32 `json:"colors,omitempty"`
	// TextSize is the size of ordinary text in points, or 0.
	TextSize int `json:"text_size,omitempty"`
	// Radius is how round corners are, in points.
	Radius *int `json:"radius,omitempty"`
	// Frame, if set, is drawn in place of a panel's fill and border.
	Frame *NineSlice `json:"frame,omitempty"`
}

// A Role is what a colour of a [Theme] is for.
type Role string

// The roles.
const (
	Backdrop Role = "backdrop"  // Fills the window behind menus.
	Veil     Role = "veil"      // Dims what a menu covers.
	Panel    Role = "panel"     // A box.
	Well     Role = "well"      // What is sunk into a box: slots and fields.
	Raised   Role = "raised"    // What stands out of a box: buttons.
	Border   Role = "border"    // A box's edge.
	Shadow   Role = "shadow"    // Falls behind a box.
	Text     Role = "text"      // Ordinary text.
	Muted    Role = "muted"     // Captions.
	Accent   Role = "accent"    // Headings, and the main button.
	OnAccent Role = "on_accent" // Text on the main button.
	Good     Role = "good"      // Health and gains.
	Bad      Role = "bad"       // Errors and losses.
	Link     Role = "link"      // Other players' names.
	Paper    Role = "paper"     // A speech bubble.
	Ink      Role = "ink"       // Text on paper, and the outline of text over the world.
)

// A NineSlice is a picture that fits a box of any size: its corners keep their
// size, its sides stretch one way and its middle both ways.
type NineSlice struct {
	Frame Frame `json:"frame"`
	// Border is the width and height of each corner, in pixels. It leaves a middle of at least one.
	Border [2]int `json:"border"`
	// Scale is how many points a pixel covers, at least 1.
	Scale int `json:"scale"`
}
