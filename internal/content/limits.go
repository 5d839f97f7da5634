package content

import "time"

// The limits of a game folder, which docs/limits.md lists. Those on text,
// slots, layers and skills keep within what the protocol can carry.
const (
	maxProblems = 1000

	maxFileBytes  = 64 << 20
	maxImageBytes = 16 << 20
	// maxImageSide is the largest texture that every phone can draw.
	maxImageSide = 4096
	// A client cuts a Tiled map's images up, so they may be longer.
	maxTiledSide   = 1 << 15
	maxTiledPixels = 64 << 20
	maxTotalPixels = 128 << 20

	// maxPackEntries bounds a list or a map in a pack's definition.
	maxPackEntries = 4096
	maxPackTime    = 365 * 24 * time.Hour

	maxSoundBytes = 32 << 20
	maxFontBytes  = 32 << 20
	maxMediaBytes = 512 << 20
	maxFonts      = 16

	minTextSize   = 8
	maxTextSize   = 32
	maxRadius     = 24
	maxFrameScale = 8

	maxScriptBytes    = 1 << 20
	maxAllScriptBytes = 32 << 20
	maxScripts        = 4096
	// maxScriptDepth also ends a loop of links.
	maxScriptDepth   = 16
	maxScriptFolders = 4096

	maxNameBytes  = 64
	maxTitleBytes = 256
	maxTextBytes  = 4096

	maxBagSlots  = 256
	maxWornSlots = 32
	maxSkills    = 1024
	maxStates    = 256
	maxLevels    = 10_000
	maxUnder     = 4
	// maxListed bounds packs, looks and joins.
	maxListed = 256
	maxFrames = 256
	maxStack  = 1_000_000_000
	maxHealth = 1_000_000_000
	maxXP     = 1_000_000_000_000_000
	maxReach  = 16
	maxWander = 256

	minTick     = 10 * time.Millisecond
	maxTick     = time.Second
	maxDuration = time.Hour

	maxLayers    = 64
	maxTileSide  = 512
	maxKeyLength = 3
	// maxChunkLayers is 16 full layers of 2048×2048 cells, which take 256 MiB.
	maxChunkLayers   = 1 << 18
	maxPlacements    = 1 << 20
	maxThingsPerCell = 32
	maxVars          = 64
	maxStairs        = 1 << 16
	maxRegionParts   = 1 << 16
	maxPictures      = 1 << 16
	// maxShapeWork is about how many cells the shapes of a Tiled map may cover.
	maxShapeWork   = 32 << 20
	maxPortalSide  = 4096
	maxPortalCells = 1 << 16
)
