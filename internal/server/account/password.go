//go:build !js

package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"time"

	"golang.org/x/crypto/argon2"
)

const (
	saltBytes = 16
	keyBytes  = 32
	// maxHashing, maxQueued and maxHashWait bound the memory, the waiting requests and their wait.
	maxHashing  = 4
	maxQueued   = 512
	maxHashWait = 10 * time.Second
	// maxMemory and maxPasses bound what a stored hash may ask for.
	maxMemory = 1 << 20
	maxPasses = 64

	phcHead = "$argon2id$v=19$m=%d,t=%d,p=%d$"
)

// Cost is argon2id's work for one password. The zero value is OWASP's advice, 19 MiB and two passes.
type Cost struct {
	MemoryKiB uint32
	Passes    uint32
}

// A hasher hashes a few passwords at a time, which leaves cores for the zones.
type hasher struct {
	cost            Cost
	running, queued chan struct{}
}

func newHasher(cost Cost) *hasher {
	if cost == (Cost{}) {
		cost = Cost{MemoryKiB: 19 << 10, Passes: 2}
	}
	return &hasher{
		cost:    Cost{max(cost.MemoryKiB, 8), max(cost.Passes, 1)},
		running: make(chan struct{}, min(max(runtime.GOMAXPROCS(0)/2, 1), maxHashing)),
		queued:  make(chan struct{}, maxQueued),
	}
}

// A phc is a hash with all that is needed to repeat it.
type phc struct {
	Cost
	lanes     uint8
	salt, key []byte
}

func (h *hasher) fresh() phc {
	p := phc{Cost: h.cost, lanes: 1, salt: make([]byte, saltBytes), key: make([]byte, keyBytes)}
	rand.Read(p.salt)
	return p
}

func (h *hasher) hash(ctx context.Context, password string) (string, error) {
	p := h.fresh()
	key, err := h.derive(ctx, password, p)
	text := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(phcHead, p.MemoryKiB, p.Passes, p.lanes) + text(p.salt) + "$" + text(key), err
}

// verify does the same work for an empty stored hash, which matches nothing.
func (h *hasher) verify(ctx context.Context, password, stored string) (right bool, err error) {
	p := h.fresh()
	if stored != "" {
		if p, err = parsePHC(stored); err != nil {
			return false, err
		}
	}
	key, err := h.derive(ctx, password, p)
	return err == nil && subtle.ConstantTimeCompare(key, p.key) == 1 && stored != "", err
}

func parsePHC(stored string) (p phc, err error) {
	var rest string
	_, err = fmt.Sscanf(stored, phcHead+"%s", &p.MemoryKiB, &p.Passes, &p.lanes, &rest)
	salt, key, _ := strings.Cut(rest, "$")
	var saltErr, keyErr error
	p.salt, saltErr = base64.RawStdEncoding.DecodeString(salt)
	p.key, keyErr = base64.RawStdEncoding.DecodeString(key)
	if errors.Join(err, saltErr, keyErr) != nil || len(p.key) < keyBytes/2 ||
		p.MemoryKiB > maxMemory || p.Passes < 1 || p.Passes > maxPasses || p.lanes < 1 {
		return p, errors.New("an account's stored password is not an argon2id hash")
	}
	return p, nil
}

func (h *hasher) derive(ctx context.Context, password string, p phc) ([]byte, error) {
	busy := refuse(http.StatusServiceUnavailable, "busy", "Many people are logging in. Try again in a moment.")
	busy.retryAfter = 2
	select {
	case h.queued <- struct{}{}:
		defer func() { <-h.queued }()
	default:
		return nil, busy
	}
	ctx, cancel := context.WithTimeout(ctx, maxHashWait)
	defer cancel()
	select {
	case h.running <- struct{}{}:
		defer func() { <-h.running }()
	case <-ctx.Done():
		return nil, busy
	}
	return argon2.IDKey([]byte(password), p.salt, p.Passes, p.MemoryKiB, p.lanes, uint32(len(p.key))), nil
}
