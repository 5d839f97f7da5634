//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/swarm"
)

// worldChunks is the width of the walkers' world, and its least height.
const worldChunks = 32

// The pace is that of a game imported from GRPG, so a step that comes late does not delay the next.
const openGround = `[tile.grass]
[creature.player]
pace = "166ms"
`

const rats = `[combat]
corpse = "remains"
corpse_time = "20s"
cooldown = "600ms"
[stat.damage]
per_weapon = true
start = 5
[skill.fighting]
[object.remains]
solid = false
[item.coin]
stack = 1000
[creature.rat]
health = 8
wander = 3
stats = { damage = 1 }
xp = { fighting = 10 }
loot = "rat"
respawn = "5s"
[loot.rat]
drops = [{ item = "coin", count = 1, up_to = 5 }]
`

const purse = `holm.on_enter(function(player)
  player:give("coin", 20)
end)
`

// home is where the walkers expect a player to start.
func home(player, perChunk int) grid.Cell {
	chunk := int32(player/perChunk + worldChunks)
	return grid.Chunk{X: chunk % worldChunks, Y: chunk / worldChunks}.Cell(player % perChunk * 37 % grid.ChunkCells)
}

// landGame is open ground. For play it has the rule packs, and two rats in each chunk.
func landGame(l load) map[string]string {
	files := map[string]string{"holm.toml": "title = \"Bench\"\n", "defs/all.toml": openGround}
	height := max(worldChunks, int(home(l.players-1, l.perChunk()).Chunk().Y)+1)
	ground := strings.Repeat(strings.Repeat(",", worldChunks*grid.ChunkSize)+"\n", height*grid.ChunkSize)
	var world strings.Builder
	fmt.Fprintf(&world, "[legend]\n\",\" = \"grass\"\n[places]\nstart = [0, 0]\n[[layer]]\nrows = '''\n%s'''\n", ground)
	if l.scenario == play {
		files["holm.toml"] += `packs = ["combat", "ai", "trade"]` + "\n"
		files["defs/all.toml"] += rats
		files["scripts/purse.lua"] = purse
		for player := 0; player < l.players; player += l.perChunk() {
			for _, offset := range []int32{4, 11} {
				corner := home(player, l.perChunk())
				fmt.Fprintf(&world, "[[thing]]\nis = \"rat\"\nat = [%d, %d]\n", corner.X+offset, corner.Y+offset)
			}
		}
	}
	files["maps/world.toml"] = world.String()
	return files
}

func writeGame(dir string, l load) error {
	files := landGame(l)
	if l.scenario == space {
		files = spaceGame(l)
	}
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// writeSave makes a save in which every player is at home. With a roster they have
// accounts and sessions, as if they had played before; with none they are the walkers'.
func writeSave(ctx context.Context, path string, l load, roster *swarm.Roster) (err error) {
	d, err := db.Open(ctx, path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.Close()) }()
	if _, err := store.New(d).Claim(ctx, "world"); err != nil {
		return err
	}
	return db.Transact(ctx, d.Write, func(tx *sql.Tx) error {
		records := make([]sim.Record, l.players)
		for i := range records {
			name := fmt.Sprintf("w%05d", i)
			if roster != nil {
				name = roster.Name(i)
			}
			id, err := account.AddUnclaimed(ctx, tx, account.Unclaimed{Name: name, Look: "player"}, time.Now())
			if err == nil && roster != nil {
				roster.Sessions = append(roster.Sessions, rand.Text())
				err = addSession(ctx, tx, id, name, roster.Sessions[i])
			}
			if err != nil {
				return fmt.Errorf("add %s to the save: %w", name, err)
			}
			at := home(i, l.perChunk())
			if l.scenario == space {
				at = berth(i, l.players, l)
			}
			records[i] = sim.Record{ID: sim.ID(id), Proto: "player", Title: name, Cell: sim.Spot{at.X, at.Y, at.Z}, Player: &sim.PlayerRecord{}}
		}
		return store.Seed(ctx, tx, "world", records)
	})
}

// addSession gives a character an account that no password opens, and a session.
func addSession(ctx context.Context, tx *sql.Tx, id uint64, name, token string) (err error) {
	exec := func(query string, args ...any) {
		if err == nil {
			_, err = tx.ExecContext(ctx, query, args...)
		}
	}
	now := time.Now().Unix()
	exec(`INSERT INTO accounts (name, name_key, password, created) VALUES ($1, $2, '', $3)`, name, names.Key(name), now)
	exec(`UPDATE characters SET account = (SELECT id FROM accounts WHERE name_key = $2) WHERE id = $1`, id, names.Key(name))
	exec(`INSERT INTO sessions (character_id, token_hash, used) VALUES ($1, $2, $3)`, id, fmt.Sprintf("%x", sha256.Sum256([]byte(token))), now)
	return err
}
