// Package replay records what zones are given, and runs them again from that.
//
// A recording is one file: a stretch of one zone's life under one version of the
// content. It holds the game, a snapshot, and each tick's input and checksums.
// A [Recorder] writes them, and a [Playback] runs one and compares the checksums.
// All but the recorder builds for every platform. docs/replay.md has the layout.
package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"time"

	"github.com/holm-engine/holm/internal/sim"
)

const (
	// Extension ends a recording's name.
	Extension = ".holmrec"

	magic   = "HOLMPLAY"
	version = 1
	// leadSize is that of the magic and the version.
	leadSize = len(magic) + 4
	// frameSize is that of what comes before a block's data: its kind, tick, size and two checksums.
	frameSize = 1 + 8 + 4 + 4 + 4

	maxFileBytes = 2 << 30
	// maxTicks is how long a file may be. It is above the longest stretch at the shortest tick.
	maxTicks = 1 << 16
	// The rest bound blocks once they are inflated.
	maxHeaderBytes   = 64 << 10
	maxSnapshotBytes = 256 << 20
	maxTickBytes     = 64 << 20
)

// The kinds of block, in the order in which a file has them.
const (
	kindHeader   = 'H'
	kindGame     = 'G'
	kindSnapshot = 'S'
	kindTicks    = 'T'
	kindEnd      = 'E'
)

// A Header says what a recording is of.
type Header struct {
	Title string `json:"title"`
	Zone  string `json:"zone"`
	// Began is the wall clock's time at the snapshot.
	Began      time.Time     `json:"began"`
	TickLength time.Duration `json:"tick_length"`
	// Build names the program that made it.
	Build string `json:"build"`
	// Game is the hash of the game's archive, which is in the file or beside it.
	Game string `json:"game"`
}

// An entry is one tick. A tick that has none had no input, and the digests of the one before.
type entry struct {
	Tick    uint64       `json:"tick"`
	Input   sim.Input    `json:"input,omitzero"`
	Digests []sim.Digest `json:"digests"`
	// Failures holds the errors of the handlers that were undone.
	Failures []string `json:"failures,omitempty"`
}

func failures(out *sim.Output) (texts []string) {
	for _, r := range out.Reports {
		if r.Failed {
			texts = append(texts, r.Handler+": "+r.Text)
		}
	}
	return texts
}

// A block is a part of a file that is checked as one.
type block struct {
	kind byte
	// tick is the last that the file covers with this block.
	tick uint64
	data []byte
}

func lead() []byte { return binary.BigEndian.AppendUint32([]byte(magic), version) }

func (k block) append(b []byte) []byte {
	start := len(b)
	b = binary.BigEndian.AppendUint64(append(b, k.kind), k.tick)
	b = binary.BigEndian.AppendUint32(b, uint32(len(k.data)))
	b = binary.BigEndian.AppendUint32(b, crc32.ChecksumIEEE(k.data))
	// The frame has a checksum of its own, so that a damaged size does not pass for a file that was cut short.
	b = binary.BigEndian.AppendUint32(b, crc32.ChecksumIEEE(b[start:]))
	return append(b, k.data...)
}

var (
	errCut      = errors.New("the file is cut short")
	errChecksum = errors.New("a checksum does not match")
)

// cutBlock returns the block with which b starts, and what follows it.
func cutBlock(b []byte) (k block, rest []byte, err error) {
	// A power cut can leave zeros where the last writes should be.
	if len(b) < frameSize || len(bytes.TrimLeft(b, "\x00")) == 0 {
		return k, nil, errCut
	}
	frame, b := b[:frameSize], b[frameSize:]
	size := binary.BigEndian.Uint32(frame[9:])
	switch {
	case crc32.ChecksumIEEE(frame[:17]) != binary.BigEndian.Uint32(frame[17:]):
		return k, nil, errChecksum
	case int64(size) > int64(len(b)):
		return k, nil, errCut
	case crc32.ChecksumIEEE(b[:size]) != binary.BigEndian.Uint32(frame[13:]):
		return k, nil, errChecksum
	}
	return block{frame[0], binary.BigEndian.Uint64(frame[1:]), b[:size]}, b[size:], nil
}

// A packer makes blocks of JSON. Its zero value is ready.
type packer struct {
	w *flate.Writer
	// json holds the values of the next block.
	json bytes.Buffer
}

func add[T any](p *packer, v *T) error { return json.NewEncoder(&p.json).Encode(v) }

// seal returns what has been added as a block.
func (p *packer) seal(kind byte, tick uint64) block {
	var packed bytes.Buffer
	if p.w == nil {
		p.w, _ = flate.NewWriter(nil, flate.DefaultCompression) // the level is valid
	}
	p.w.Reset(&packed)
	_, _ = p.json.WriteTo(p.w) // memory takes every write
	_ = p.w.Close()
	return block{kind, tick, packed.Bytes()}
}

func pack[T any](p *packer, kind byte, tick uint64, v *T) (block, error) {
	err := add(p, v)
	return p.seal(kind, tick), err
}

// inflate reads a block's JSON. Past the limit it seems cut short.
func (k block) inflate(limit int64) io.Reader {
	return io.LimitReader(flate.NewReader(bytes.NewReader(k.data)), limit)
}

func (k block) decoder(limit int64) *json.Decoder { return json.NewDecoder(k.inflate(limit)) }

// A VersionError is a recording in a format that is newer than this program.
type VersionError uint32

func (v VersionError) Error() string {
	return fmt.Sprintf("this recording is version %d, and this Holm reads up to version %d; replay it with a newer Holm", uint32(v), version)
}

// checkLead returns what follows a file's magic and version.
func checkLead(data []byte) ([]byte, error) {
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty; make a recording with holm serve --record DIR")
	case !bytes.HasPrefix(data, []byte(magic)):
		return nil, fmt.Errorf("this is not a Holm recording; give a %s file, as holm serve --record DIR makes", Extension)
	case len(data) < leadSize:
		return nil, nil
	}
	if v := binary.BigEndian.Uint32(data[len(magic):]); v > version {
		return nil, VersionError(v)
	} else if v == 0 {
		return nil, damaged(len(magic), errors.New("there is no version 0"))
	}
	return data[leadSize:], nil
}

func damaged(offset int, cause error) error {
	return fmt.Errorf("the recording is damaged at byte %d (%w); copy it again", offset, cause)
}
