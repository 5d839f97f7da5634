package world

import "github.com/holm-engine/holm/internal/wire"

const (
	// Players hear that saves are late after lateAfter ticks with no commit, and again every remindEvery.
	lateAfter   = 50
	remindEvery = 500

	lateText   = "The server cannot save just now. What you do will show once it can; nothing that you have seen is lost."
	resumeText = "The server is saving again."
)

// A delay notices when a zone's commits stop coming. It counts ticks, so it works in simulated time.
type delay struct {
	committed uint64
	ticks     int
}

// notice returns what to tell a zone's players, or "".
func (d *delay) notice(committed uint64, waiting bool) string {
	if committed != d.committed || !waiting {
		told := d.ticks >= lateAfter
		if *d = (delay{committed: committed}); told {
			return resumeText
		}
		return ""
	}
	if d.ticks++; d.ticks%remindEvery == lateAfter {
		return lateText
	}
	return ""
}

// tellDelay goes ahead of the output that it explains.
func (r *relay) tellDelay(committed uint64) {
	if text := r.delay.notice(committed, r.committed.waiting()); text != "" {
		if text == lateText {
			r.world.cfg.Log.Error("saves are late, and players have been told; check the disk, and whether another program has locked the save")
		}
		r.tellEveryone(wire.Notice{Tone: wire.ToneInfo, Text: text}.Append(nil))
	}
}
