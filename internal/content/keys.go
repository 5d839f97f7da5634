package content

import (
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
)

// Every key of the engine's files, with what editors say of it.

func key(name string, s *Shape, doc string) Key    { return Key{Name: name, Shape: s, Doc: doc} }
func needed(name string, s *Shape, doc string) Key { return Key{name, s, doc, true} }
func recordOf(keys ...Key) *Shape                  { return &Shape{Form: RecordForm, Keys: keys} }
func mapOf(s *Shape) *Shape                        { return &Shape{Form: MapForm, Of: s} }
func either(options ...*Shape) *Shape              { return &Shape{Form: EitherForm, Options: options} }
func between(least, most int64) *Shape             { return &Shape{Form: NumberForm, Min: least, Max: most} }
func upTo(most int64, s *Shape) *Shape             { return &Shape{Form: ListForm, Of: s, Max: most} }
func pairOf(s *Shape) *Shape                       { return &Shape{Form: ListForm, Of: s, Min: 2, Max: 2} }
func extentOf(s *Shape) *Shape                     { return either(s, pairOf(s)) }

var (
	aText      = &Shape{Form: TextForm}
	aTime      = &Shape{Form: TimeForm}
	aColor     = &Shape{Form: ColorForm}
	aBool      = &Shape{Form: BoolForm}
	aDirection = &Shape{Form: TextForm, OneOf: directionNames()}
	aCoord     = between(1-grid.MaxCoord, grid.MaxCoord-1)
	aFloor     = between(-grid.MaxFloor, grid.MaxFloor)
	aCell      = &Shape{Form: ListForm, Of: aCoord, Min: 2, Max: 3}
	someDirs   = upTo(int64(grid.Dirs), aDirection)
	someFrames = either(between(1, maxFrames), &Shape{Form: ListForm, Of: between(0, maxImageSide), Min: 1, Max: maxFrames})
)

// SettingsShape describes holm.toml.
var SettingsShape = recordOf(
	key("title", aText, "The game's name. Default: the starting zone's title."),
	key("packs", upTo(maxListed, aText), "The Go packs to turn on."),
	key("directions", either(between(4, 4), between(8, 8)), "4 or 8 ways to walk. Default: 4."),
	key("start", aText, `Where characters begin: "zone:place", or a place that only one map has. Default: "start".`),
	key("player", playerShape, "What every character has."),
	key("serve", mapOf(either(aText, aBool, between(0, math.MaxInt32), upTo(maxListed, aText))), "Settings of holm serve: any of its flags, with _ for -."),
)

var playerShape = recordOf(
	key("looks", upTo(maxListed, aText), "The creatures that a character can be. Default: player."),
	key("bag_slots", between(1, maxBagSlots), "The bag's size. Default: 24."),
	key("per_account", between(1, maxPerAccount), "How many characters an account may have at once. Default: 8."),
	key("worn", upTo(maxWornSlots, aText), "The worn slots, in drawing order. Default: those that items name."),
)

var (
	sheetKey     = key("sheet", aText, "The sheet that it is cut from.")
	imageKey     = key("image", aText, "A PNG that is used whole, divided equally among the frames.")
	atKey        = key("at", pairOf(between(0, maxImageSide)), "Its top left cell in the sheet: [column, row], counted from 0.")
	sizeKey      = key("size", pairOf(between(1, maxImageSide)), "How many cells a frame covers. Default: [1, 1].")
	framesKey    = key("frames", someFrames, "An animation: a count of frames, or their order, as in [0, 1, 2, 1].")
	frameTimeKey = key("frame_time", aTime, `How long each frame lasts. Default: "200ms".`)
	offsetKey    = key("offset", pairOf(between(-maxImageSide, maxImageSide)), "Pixels to move it right and down.")

	spriteShape = recordOf(sheetKey, imageKey, atKey, sizeKey, framesKey,
		key("across", between(1, maxImageSide), "How many frames a row holds before they go on below; 1 for an upright strip."),
		frameTimeKey, offsetKey,
		key("mirror", aBool, "Flips it left to right."),
	)
	aSprite = either(aText, spriteShape)

	poseBlockShape = recordOf(sheetKey, imageKey, atKey, framesKey, frameTimeKey)
	poseDirsShape  = func() *Shape {
		s := recordOf()
		for _, name := range directionNames() {
			s.Keys = append(s.Keys, key(name, aSprite, "Its sprite when facing "+name+"."))
		}
		return s
	}()
	aPose = either(someFrames, poseBlockShape, poseDirsShape)

	figureShape = recordOf(sheetKey, imageKey, atKey, sizeKey,
		key("rows", someDirs, `The direction of each row. Default: ["down", "left", "right", "up"].`),
		key("columns", someDirs, "The direction of each column, for a sheet whose frames run downwards."),
		key("stand", aPose, "Its frames at rest, a block of its own, or a sprite for each direction. Default: [0]."),
		key("walk", aPose, "The same for walking. Default: as stand."),
		frameTimeKey, offsetKey,
		key("behind", someDirs, "The directions in which a worn item is drawn behind its wearer."),
	)
)

var sheetShape = recordOf(
	needed("image", aText, "A PNG, by its path from the game folder."),
	key("cell", extentOf(between(1, maxImageSide)), "A cell's size in pixels: 16 or [16, 24]. Default: 16."),
	key("margin", extentOf(between(0, maxImageSide)), "Pixels before the first cell."),
	key("spacing", extentOf(between(0, maxImageSide)), "Pixels between cells."),
	key("transparent", aColor, `A colour that stands for nothing, such as "#ff00ff".`),
)

var (
	minimapKey = key("color", aColor, "Its colour on the minimap. Default: the sprite's average.")
	titleKey   = key("title", aText, "The name that players read. Default: made from its name.")
)

var tileShape = recordOf(
	key("sprite", aSprite, `Its look: "art/rock.png", "sheet:column,row" or a table.`),
	key("variants", upTo(maxFrames, aSprite), "Looks of which each cell picks one."),
	key("edges", aSprite, "A block 2 cells wide and 3 high, in RPG Maker's A2 layout, drawn where it meets other tiles."),
	key("joins", upTo(maxListed, aText), "Tiles against which no edge is drawn."),
	key("under", aText, "A tile drawn beneath."),
	key("solid", aBool, "Blocks walking."),
	key("bridge", aBool, "Lets actors cross whatever solid tiles lie beneath it."),
	key("climb", aFloor, "Stairs: stepping on it goes this many floors up, or down if negative."),
	minimapKey,
	wasKey,
)

func protoShape(own ...Key) *Shape {
	return recordOf(slices.Concat([]Key{
		titleKey,
		key("description", aText, "What players read about it."),
		key("sprite", aSprite, `Its look, icon or portrait: "art/rock.png", "sheet:column,row" or a table.`),
		key("action", aText, `What using it is called, such as "Talk". Without one it cannot be used.`),
		key("reach", between(0, maxReach), "Steps from which it can be used. Default: 1."),
		key("use_time", aTime, `How long using it takes. Default: "0s".`),
		key("recoil", aTime, `How long its user is busy afterwards. Default: "240ms".`),
		key("space", handlingShape, "How it takes part in a star system."),
		wasKey,
	}, own)...)
}

var (
	stateShape = recordOf(
		needed("name", aText, "What scripts and maps call this state."),
		key("sprite", aSprite, "Replaces the object's sprite."),
		key("solid", aBool, "Replaces the object's solid."),
		key("action", aText, `Replaces the object's action; "" for none.`),
	)
	objectShape = protoShape(
		key("solid", aBool, "Blocks walking. Default: true."),
		key("flat", aBool, "Lies beneath actors."),
		key("states", upTo(maxStates, stateShape), "How it can be. It starts in the first."),
		minimapKey,
	)
	itemShape = protoShape(
		key("stack", between(1, maxStack), "How many fit in a slot. Default: 1."),
		key("wear", aText, "The worn slot that it fits."),
		key("figure", figureShape, "What is drawn over its wearer, frame for frame."),
	)
	creatureShape = protoShape(
		key("figure", figureShape, "Its look in each direction. Default: its sprite."),
		key("solid", aBool, "Blocks walking."),
		key("pace", aTime, "The time to cross a cell. Default: 4 ticks."),
		key("health", between(1, maxHealth), "Full health. Default: 100."),
		key("wander", between(0, maxWander), "Cells that it strays from home."),
		key("color", aColor, "Its colour in space: on the radar, in its name and in its trail."),
	)
	skillShape = recordOf(titleKey,
		key("icon", aSprite, "Its picture."),
		key("levels", upTo(maxLevels, between(0, maxXP)), "The experience at which each level begins, from 0. Default: 99 levels."),
		key("max_xp", between(0, maxXP), "The most experience. Default: 99,999,999."),
		wasKey,
	)
	soundShape = recordOf(
		needed("file", aText, "A WAV, Ogg Vorbis or MP3 file, by its path from the game folder."),
		key("volume", between(0, 100), "A percentage. Default: 100."),
	)
	fontsShape = recordOf(
		key("plain", upTo(maxFonts, aText), "TTF or OTF files. A letter comes from the first that has it, or else from the built-in font."),
		key("bold", upTo(maxFonts, aText), "The same for bold text, which falls back on plain."),
	)
	frameShape = recordOf(
		needed("sprite", aSprite, "The picture."),
		needed("border", extentOf(between(1, maxImageSide)), "The size in pixels of its corners, which are not stretched."),
		key("scale", between(1, maxFrameScale), "How many points a pixel covers. Default: 2."),
	)
	themeShape = recordOf(
		key("text_size", between(minTextSize, maxTextSize), "The size of ordinary text, in points."),
		key("radius", between(0, maxRadius), "How round corners are, in points."),
		key("frame", frameShape, "A nine-slice picture, drawn in place of a panel's fill and border."),
		role(catalog.Backdrop, "The window behind menus."),
		role(catalog.Veil, "Dims what a menu covers."),
		role(catalog.Panel, "A box."),
		role(catalog.Well, "Slots and fields."),
		role(catalog.Raised, "Buttons."),
		role(catalog.Border, "A box's edge."),
		role(catalog.Shadow, "Falls behind a box."),
		role(catalog.Text, "Ordinary text."),
		role(catalog.Muted, "Captions."),
		role(catalog.Accent, "Headings, and the main button."),
		role(catalog.OnAccent, "Text on the main button."),
		role(catalog.Good, "Health and gains."),
		role(catalog.Bad, "Errors and losses."),
		role(catalog.Link, "Other players' names."),
		role(catalog.Paper, "A speech bubble."),
		role(catalog.Ink, "Text on paper, and the outline of text over the world."),
	)
)

func role(r catalog.Role, doc string) Key { return key(string(r), aColor, doc) }

// DefsShape describes a file of defs/, without what packs add.
var DefsShape = recordOf(
	key("sheet", mapOf(sheetShape), "Images cut into cells."),
	key(tileKind, mapOf(tileShape), "Kinds of ground, wall and roof."),
	key("object", mapOf(objectShape), "Things that stand on a cell."),
	key("item", mapOf(itemShape), "Things that go in a bag."),
	key("creature", mapOf(creatureShape), "Things that walk."),
	key("skill", mapOf(skillShape), "What actors gain experience in."),
	key(systemKind, mapOf(systemShape), "Star systems: zones with no grid."),
	key("sprite", mapOf(aSprite), "Named icons and effects."),
	key(soundKind, mapOf(soundShape), "Sounds that play once."),
	key(musicKind, mapOf(soundShape), "Music, which loops."),
	key("fonts", fontsShape, "The client's fonts."),
	key("theme", themeShape, "The look of the client's panels."),
)

// MapShape describes a file of maps/.
var MapShape = recordOf(
	titleKey,
	key("tile_size", extentOf(between(1, maxTileSide)), "A cell's size in pixels: 16 or [16, 24]. Default: 16."),
	key("tick", aTime, `The zone's step. Default: "60ms".`),
	key("music", aText, "What plays in this zone."),
	key("legend", mapOf(aText), "The tile, object, item or creature that each key of the rows stands for."),
	key("layer", upTo(maxPlacements, layerShape), "Blocks of cells, in drawing order. A map that is not endless needs one."),
	key("endless", endlessShape, "Has its land generated as it is needed."),
	key("thing", upTo(maxPlacements, thingShape), "Objects, items and creatures, one by one."),
	key("places", mapOf(aCell), "Named cells: [x, y] or [x, y, floor]."),
	key("portal", upTo(maxPlacements, portalShape), "Cells that lead elsewhere."),
	key("region", upTo(maxPlacements, regionShape), "Named areas, for scripts."),
)

var (
	layerShape = recordOf(
		key("name", aText, "Blocks with one name are one layer."),
		key("floor", aFloor, "Caves lie below 0."),
		key("origin", pairOf(aCoord), "Where its top left cell is."),
		key("above", aBool, "Drawn over actors; its solid tiles do not block."),
		needed("rows", aText, "One line of legend keys for each row. A dot or a space is nothing."),
	)
	thingShape = recordOf(
		key("id", aText, "A name, unique in the map."),
		needed("is", aText, "An object, item or creature."),
		needed("at", aCell, "[x, y] or [x, y, floor]."),
		key("facing", aDirection, `Default: "down".`),
		key("title", aText, "Replaces its definition's."),
		key("state", aText, "An object's state. Default: its first."),
		key("count", between(1, maxStack), "The size of an item's stack."),
		key("wander", between(0, maxWander), "Cells that a creature strays from here."),
		key("vars", mapOf(either(aText, between(math.MinInt64, math.MaxInt64), aBool)), "Its first variables."),
	)
	regionShape = recordOf(
		needed("name", aText, "Blocks with one name are one region."),
		needed("at", aCell, "Its top left cell: [x, y] or [x, y, floor]."),
		key("size", pairOf(between(1, grid.MaxCoord)), "How many cells it covers. Default: [1, 1]."),
	)
	portalShape = recordOf(
		needed("at", aCell, "Its top left cell: [x, y] or [x, y, floor]."),
		key("size", pairOf(between(1, maxPortalSide)), "How many cells it covers. Default: [1, 1]."),
		needed("to", aText, `"zone:place", or a place in this zone.`),
	)
)

var (
	aPoint        = pairOf(between(-MaxSystemRadius, MaxSystemRadius))
	handlingShape = recordOf(
		key("radius", between(0, MaxRadius), "Its size, in units. Default: 1."),
		key("speed", between(0, MaxSpeed), "Units that a creature flies in a second. Default: 10."),
		key("turn", between(1, MaxTurn), "Degrees that it turns in a second. Default: 180."),
		key("radar", between(0, MaxRadar), "How far it sees. Default: 60."),
		key("masking", between(0, MaxRadar), "How much nearer others must be to see it."),
		key("landmark", aBool, "It is seen from anywhere in its system."),
	)
	systemShape = recordOf(titleKey,
		key("radius", between(minSystemRadius, MaxSystemRadius), "How many units it reaches from (0, 0). Default: 300."),
		key("position", pairOf(between(-maxGalaxyCoord, maxGalaxyCoord)), "Where it lies in the galaxy."),
		key("tick", aTime, `The zone's step. Default: "40ms".`),
		key("music", aText, "What plays in this zone."),
		key("sky", aColor, "Tints its backdrop."),
		key("places", mapOf(aPoint), "Named points: [x, y]."),
		key("thing", upTo(MaxSystemThings, systemThingShape), "Objects, items and creatures."),
	)
	systemThingShape = recordOf(append(keysOfThing("is", "title", "state", "count", "wander", "vars"),
		needed("id", aText, "A name, unique in the system."),
		needed("at", aPoint, "Where it starts: [x, y]."),
		key("drift", pairOf(between(-MaxSpeed/2, MaxSpeed/2)), "Units that it moves right and down in a second. It turns back at the system's rim."),
		key("period", aTime, "Makes it orbit, once in this time."),
		key("around", aPoint, "The middle of its orbit. Default: [0, 0]."),
		key("clockwise", aBool, "Which way it orbits. Default: true."),
		key("copies", between(1, maxCopies), "How many there are. Their ids end in _1, _2 and so on."),
		key("scatter", between(0, MaxSystemRadius), "How far from at each copy may start."),
	)...)
)

// keysOfThing returns some keys of a map's thing.
func keysOfThing(names ...string) []Key {
	return slices.DeleteFunc(slices.Clone(thingShape.Keys), func(k Key) bool { return !slices.Contains(names, k.Name) })
}
