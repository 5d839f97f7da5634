//go:build !js

// Package playerdb reads GRPG's players.db and operators.txt. It stands apart from
// package grpg because it links SQLite.
//
// It opens only a copy of the database, so the source is never locked, recovered
// or changed. It writes no Holm save, and checks no id or cell against a game.
package playerdb

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/holm-engine/holm/internal/formats/disk"
)

// The files, in a GRPG folder.
const (
	PlayersFile   = "players.db"
	OperatorsFile = "operators.txt"
)

// What every player has.
const (
	BagSlots   = 24
	WornSlots  = 5
	FullHealth = 100
)

const maxOperatorsSize = 1 << 20

// A Stack is one slot of a bag. An empty one is all zeros.
type Stack struct {
	Item  uint16 `json:"item"`
	Count uint16 `json:"count"`
}

// A Player is one row of players.db. What the row lacks is as for a new player.
type Player struct {
	ID int64 `json:"id"`
	// Name is exact: it may be empty, differ from another only in case, or not be UTF-8.
	Name string `json:"name"`
	// X and Y may be off the map, or blocked.
	X   int64           `json:"x"`
	Y   int64           `json:"y"`
	Bag [BagSlots]Stack `json:"bag"`
	// Worn has an item or 0 for each of helmet, chest, legs, weapon and ring.
	Worn [WornSlots]uint16 `json:"worn"`
	// Level is as stored, and may lag behind XP.
	Level uint8  `json:"level"`
	XP    uint32 `json:"xp"`
	// Var1 is GRPG's only variable, which is 1 once the player has met the guide.
	Var1 uint16 `json:"var1"`
	// Health may be above [FullHealth].
	Health uint8 `json:"health"`
}

// A Save is who plays in a GRPG world.
type Save struct {
	// Migration is the database's schema version, or 0 if the folder has no database.
	Migration int `json:"migration"`
	// Players are in order of id. No two have the same name.
	Players []Player `json:"players"`
	// Operators may name people who have never played.
	Operators []string `json:"operators,omitempty"`
	// Notes tell of rows that were passed over, and of a migration that failed.
	Notes []string `json:"notes,omitempty"`
}

// ReadPlayers reads the players and operators of a GRPG folder. Either file may be absent.
func ReadPlayers(ctx context.Context, dir string) (*Save, error) {
	save := &Save{}
	path, err := disk.Find(dir, PlayersFile)
	if err == nil {
		if save, err = ReadDatabase(ctx, path); err != nil {
			return nil, err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if path, err = disk.Find(dir, OperatorsFile); errors.Is(err, fs.ErrNotExist) {
		return save, nil
	} else if err != nil {
		return nil, err
	}
	data, err := disk.Read(path, maxOperatorsSize)
	if err != nil {
		return nil, err
	}
	if save.Operators, err = parseOperators(data, save.Players); err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return save, nil
}

// parseOperators returns each name once. Spaces around one are a slip, unless a player is named just so.
func parseOperators(data []byte, players []Player) ([]string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("1: %w", err)
	}
	var names []string
	seen := map[string]bool{"": true}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	for i, name := range strings.Split(text, "\n") {
		if strings.Contains(name, "\x00") {
			return nil, fmt.Errorf("%d: this is not text; save the file as UTF-8, one name a line", i+1)
		}
		trimmed := strings.TrimSpace(name)
		if trimmed == "" || trimmed != name && !slices.ContainsFunc(players, func(p Player) bool { return p.Name == name }) {
			name = trimmed
		}
		if !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names, nil
}
