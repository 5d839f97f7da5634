//go:build !js

package cluster

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing/fstest"
	"time"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/settings"
)

// A reload goes through the database. One node publishes the files; each node loads them and
// saves its zones; once all have, one carries renamed things over; then the zones start again.
// So no two zones ever run different content.

const (
	// settling is the lease of the node that finishes a reload. No zone can have that name.
	settling = "@settling"
	// reloadWithin is how long a reload waits for the other nodes.
	reloadWithin = time.Minute
	// maxReload is the most bytes of files that a reload carries.
	maxReload = 256 << 20
)

// An edition is content, and what tells it from other content.
type edition struct {
	game     *content.Game
	manifest map[string]string
	digest   string
}

func editionOf(g *content.Game) edition {
	e := edition{game: g, manifest: map[string]string{}}
	for name, data := range g.Files {
		e.manifest[name] = hash(essence(name, data))
	}
	all, _ := json.Marshal(e.manifest) // it is plain data
	e.digest = hash(all)
	return e
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// essence leaves out what may differ between machines: how text was saved, and each node's own settings.
func essence(name string, data []byte) []byte {
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return data
	}
	data = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	var tables map[string]any
	if !isSettings(name) || toml.Unmarshal(data, &tables) != nil {
		return data
	}
	delete(tables, settings.Table)
	if rest, err := toml.Marshal(tables); err == nil {
		return rest
	}
	return data
}

func isSettings(name string) bool { return strings.EqualFold(name, "holm.toml") }

func (n *Node) edition() edition {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.content
}

func (t *turn) publish(e edition, files string) {
	manifest, _ := json.Marshal(e.manifest) // it is plain data
	t.edition++
	t.exec(`UPDATE cluster_state SET edition = $1, digest = $2, settled = FALSE`, t.edition, e.digest)
	t.exec(`INSERT INTO cluster_content (one, manifest, files) VALUES (1, $1, $2)
		ON CONFLICT (one) DO UPDATE SET manifest = excluded.manifest, files = excluded.files`, string(manifest), files)
}

// Offer checks new content and asks every node to take it up. It returns the edition's number.
func (n *Node) Offer(ctx context.Context, g *content.Game) (number int64, _ error) {
	if _, err := world.NewRules(g, n.cfg.World.Packs, n.cfg.World.Always...); err != nil {
		return 0, err
	}
	e, files, size := editionOf(g), maps.Clone(g.Files), 0
	for name, data := range files {
		if size += len(data); isSettings(name) {
			files[name] = essence(name, data) // a node's settings may hold passwords
		}
	}
	if size > maxReload {
		return 0, fmt.Errorf("the game's files take %d MB, and a cluster reloads up to %d; restart all nodes with them", size>>20, maxReload>>20)
	}
	data, _ := json.Marshal(files) // it is plain data
	n.mu.Lock()
	n.offered = e
	n.mu.Unlock()
	err := n.ledger.change(ctx, reloadWithin, func(t *turn) {
		if t.digest != e.digest {
			t.publish(e, string(data))
		}
		number = t.edition
	})
	if err != nil {
		return 0, fmt.Errorf("give the new content to the other nodes: %w", err)
	}
	n.stirAll()
	return number, nil
}

// Reload is [Node.Offer], and waits until the content is in force on every node.
func (n *Node) Reload(ctx context.Context, g *content.Game) error {
	number, err := n.Offer(ctx, g)
	if err != nil {
		return err
	}
	if !waitFor(ctx, reloadWithin, func() bool { return n.inForce.Load() >= number }) && ctx.Err() == nil {
		n.log.Warn("the new content is published, but some node has yet to take it up")
	}
	return ctx.Err()
}

// reload saves the node's zones, and puts the cluster's content in force here.
func (n *Node) reload(ctx context.Context) error {
	var digest string
	if err := n.cfg.Save.Read.QueryRowContext(ctx, `SELECT digest FROM cluster_state`).Scan(&digest); err != nil {
		return err
	}
	n.mu.Lock()
	e, offered := n.content, n.offered
	n.mu.Unlock()
	var err error
	if offered.digest == digest {
		e = offered
	} else if e.digest != digest {
		e, err = n.fetch(ctx)
	}
	if err == nil {
		err = n.cfg.Reload(ctx, e.game)
	}
	if problems := (content.Problems{}); errors.As(err, &problems) {
		return Refusal{n.cfg.Name, fmt.Sprintf("its program cannot run the content that the cluster has reloaded:\n%v", err)}
	} else if err != nil {
		return err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.content, n.offered = e, edition{}
	n.tellSoon(false)
	return nil
}

func (n *Node) fetch(ctx context.Context) (edition, error) {
	var data []byte
	if err := n.cfg.Save.Read.QueryRowContext(ctx, `SELECT files FROM cluster_content`).Scan(&data); err != nil {
		return edition{}, err
	}
	var files map[string][]byte
	if json.Unmarshal(data, &files) != nil {
		return edition{}, Refusal{n.cfg.Name, "the cluster has been started again with other content; start this node with the same files"}
	}
	folder := fstest.MapFS{}
	for name, data := range files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	g, err := content.Load(folder)
	if err != nil {
		return edition{}, err
	}
	return editionOf(g), nil
}

// takeUpEdition reloads, and says so in the roster. If yet another edition has come meanwhile, the next reading shows it.
func (n *Node) takeUpEdition(ctx context.Context, r roster) error {
	if n.tending.edition != r.edition {
		if err := n.reload(ctx); err != nil {
			return err
		}
		n.tending.edition = r.edition
		n.log.Info("this node has reloaded", "edition", r.edition)
	}
	err := n.ledger.set(ctx, `UPDATE cluster_nodes SET edition = $2 WHERE id = $1`, int64(n.cfg.ID), r.edition)
	if err == nil {
		n.stirAll()
	}
	return err
}

// settle finishes a reload, or a cluster's start, once every node has the edition.
func (n *Node) settle(ctx context.Context, r roster) error {
	if slices.ContainsFunc(r.members, func(m Member) bool { return m.edition != r.edition }) {
		return nil
	}
	if !slices.ContainsFunc(r.members, func(m Member) bool { return m.runsZones() }) {
		n.inForce.Store(r.edition)
	}
	if holder := r.leases[settling].node; !n.has(RoleWorld) || holder != 0 && holder != n.cfg.ID {
		return nil
	}
	mine := false
	err := n.ledger.change(ctx, askWithin, func(t *turn) {
		// The reading may be stale: zones may be running again.
		t.exec(`DELETE FROM cluster_leases WHERE zone = $1 AND node = $2`, settling, int64(n.cfg.ID))
		mine = t.exec(`INSERT INTO cluster_leases (zone, node, term) SELECT CAST($1 AS TEXT), n.id, s.term FROM cluster_nodes n, cluster_state s
			WHERE n.id = $2 AND s.edition = $3 AND NOT s.settled ON CONFLICT (zone) DO NOTHING`, settling, int64(n.cfg.ID), r.edition)
	})
	if err != nil || !mine {
		return err
	}
	// A node that has been evicted may still be running the old content.
	if err = n.store.Fence(ctx); err == nil {
		err = n.tending.renamerFor(n.cfg.Save, r.edition).Rename(ctx, n.world.Game().Renames)
	}
	err = errors.Join(err, n.ledger.change(ctx, askWithin, func(t *turn) {
		if t.exec(`DELETE FROM cluster_leases WHERE zone = $1 AND node = $2`, settling, int64(n.cfg.ID)) && err == nil {
			t.exec(`UPDATE cluster_state SET settled = TRUE WHERE edition = $1`, r.edition)
		}
	}))
	if err == nil {
		n.stirAll()
	}
	return err
}

// renamerFor returns a store, which passes over names that it has carried over already. That is right only if no other node has settled since.
func (t *tending) renamerFor(save *db.DB, edition int64) *store.Store {
	if t.renamer == nil || edition > t.renamed+1 {
		t.renamer = store.New(save)
	}
	t.renamed = edition
	return t.renamer
}

// differences names the files in which the node's content is not the cluster's.
func (n *Node) differences(ctx context.Context) (string, error) {
	var data []byte
	var theirs map[string]string
	if err := n.cfg.Save.Read.QueryRowContext(ctx, `SELECT manifest FROM cluster_content`).Scan(&data); err != nil {
		return "", err
	}
	if err := json.Unmarshal(data, &theirs); err != nil {
		return "", err
	}
	ours := n.edition().manifest
	all := maps.Clone(ours)
	maps.Copy(all, theirs)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return ours[name] == theirs[name] })
	const named = 3
	if len(names) > named {
		return fmt.Sprintf("%s and %d more files", strings.Join(names[:named], ", "), len(names)-named), nil
	}
	return strings.Join(names, ", "), nil
}
