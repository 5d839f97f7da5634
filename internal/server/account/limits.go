//go:build !js

package account

import (
	"crypto/sha256"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/server/front"
)

const (
	// tableSize is how many entries a table keeps for certain. It holds at most twice as many.
	tableSize = 1 << 15

	// One address may get an account's password wrong guessBurst times, and then once every guessEvery.
	guessBurst = 10
	guessEvery = 30 * time.Second
	// An account is besieged past siegeBurst wrong passwords from anywhere, and one more every guessEvery.
	siegeBurst = 20
	// An account's token may be used requestBurst times, and then once every requestEvery.
	requestBurst = 30
	requestEvery = time.Second
	// One address may make guestBurst guests, and then one every guestEvery.
	guestBurst = 10
	guestEvery = 10 * time.Minute
	// An account may be exported exportBurst times, and then once every exportEvery.
	exportBurst = 2
	exportEvery = time.Hour
	// An account's password may be changed changeBurst times, and then once every changeEvery. Each is a line of the audit log.
	changeBurst = 5
	changeEvery = time.Hour
)

// A table is a map that forgets what was set longest ago. Its zero value is empty.
type table[K comparable, V any] struct{ young, old map[K]V }

func (t *table[K, V]) get(key K) V {
	if v, ok := t.young[key]; ok {
		return v
	}
	return t.old[key]
}

func (t *table[K, V]) set(key K, v V) {
	if t.young == nil || len(t.young) >= tableSize {
		t.young, t.old = map[K]V{}, t.young
	}
	t.young[key] = v
}

func (t *table[K, V]) remove(key K) {
	delete(t.young, key)
	delete(t.old, key)
}

// buckets are token buckets, each kept as the time at which it is full again.
// Unlike a rate.Limiter they can be given a token back, and can be drained.
type buckets[K comparable] struct{ table[K, time.Time] }

// take takes a token, or else returns how long it is until there is one.
func (b *buckets[K]) take(key K, now time.Time, burst int, every time.Duration) time.Duration {
	owed := max(b.get(key).Sub(now), 0) + every
	if wait := owed - time.Duration(burst)*every; wait > 0 {
		return wait
	}
	b.set(key, now.Add(owed))
	return 0
}

// An address is an IPv4 address or an IPv6 /64, which is what one home has.
type address = netip.Prefix

func addressOf(r *http.Request) address {
	ip := front.Address(r)
	prefix, _ := ip.Prefix(min(ip.BitLen(), 64))
	return prefix
}

// A guesser is one address trying one name. The name is hashed to bound its size.
type guesser struct {
	from address
	name [sha256.Size]byte
}

type limits struct {
	perAddress int

	mu       sync.Mutex
	logins   buckets[address]
	guests   buckets[address]
	requests buckets[int64]
	exports  buckets[int64]
	changes  buckets[int64]
	guesses  buckets[guesser]
	sieges   buckets[[sha256.Size]byte]
}

func (l *limits) login(from address, now time.Time) time.Duration {
	if l.perAddress <= 0 {
		return 0
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.logins.take(from, now, l.perAddress, time.Minute/time.Duration(l.perAddress))
}

func (l *limits) request(account int64, now time.Time) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.requests.take(account, now, requestBurst, requestEvery)
}

func (l *limits) guest(from address, now time.Time) time.Duration {
	if l.perAddress <= 0 {
		return 0
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.guests.take(from, now, guestBurst, guestEvery)
}

func (l *limits) export(account int64, now time.Time) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.exports.take(account, now, exportBurst, exportEvery)
}

func (l *limits) change(account int64, now time.Time) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.changes.take(account, now, changeBurst, changeEvery)
}

// An attempt is one try at a password.
//
// Only an address that guessed wrong is ever made to wait, so a stranger
// elsewhere cannot lock an owner out. What guesses from everywhere do is
// besiege the account, and then one wrong guess uses up an address's burst.
type attempt struct {
	*limits
	guesser
}

func (l *limits) attempt(from address, key string) attempt {
	return attempt{l, guesser{from, sha256.Sum256([]byte(key))}}
}

// begin counts the try as wrong for now, so that many at once gain nothing. It returns how long to wait, or 0.
func (a attempt) begin(now time.Time) time.Duration {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.guesses.take(a.guesser, now, guessBurst, guessEvery)
}

func (a attempt) end(now time.Time, wrong bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !wrong {
		a.guesses.set(a.guesser, a.guesses.get(a.guesser).Add(-guessEvery))
	} else if a.sieges.take(a.name, now, siegeBurst, guessEvery) > 0 {
		a.guesses.set(a.guesser, now.Add(guessBurst*guessEvery))
	}
}
