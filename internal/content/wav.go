package content

import (
	"encoding/binary"
	"errors"
	"math"
)

// The encodings of a WAV file. An extensible one names its real encoding further on.
const (
	wavPCM        = 1
	wavFloat      = 3
	wavExtensible = 0xfffe
)

// plainWAV rewrites a WAV file with 16-bit samples and no other chunks. Sound packs
// often have 24-bit or floating-point samples, which the client does not play.
func plainWAV(file []byte) ([]byte, error) {
	le := binary.LittleEndian
	format, samples := wavChunk(file, "fmt "), wavChunk(file, "data")
	if len(format) < 16 || len(samples) == 0 {
		return nil, errors.New("is a damaged or empty WAV file; export it again")
	}
	encoding, channels, rate, bits := le.Uint16(format), le.Uint16(format[2:]), le.Uint32(format[4:]), le.Uint16(format[14:])
	if encoding == wavExtensible && len(format) >= 26 {
		encoding = le.Uint16(format[24:])
	}
	sample := wavSampler(encoding, bits)
	switch {
	case sample == nil:
		return nil, errors.New("is a compressed WAV file; export it as 16-bit PCM, or as Ogg Vorbis")
	case channels < 1 || channels > 2:
		return nil, errors.New("is neither mono nor stereo; export it with one channel or two")
	case rate < 4000 || rate > 192_000:
		return nil, errors.New("has a sample rate outside 4 to 192 kHz; export it at 44.1 kHz")
	}
	width := int(bits / 8)
	count := len(samples) / (width * int(channels)) * int(channels)
	out := le.AppendUint32(append(make([]byte, 0, 44+2*count), "RIFF"...), uint32(36+2*count))
	out = le.AppendUint32(append(out, "WAVEfmt "...), 16)
	out = le.AppendUint16(le.AppendUint16(out, wavPCM), channels)
	out = le.AppendUint32(le.AppendUint32(out, rate), 2*rate*uint32(channels))
	out = le.AppendUint16(le.AppendUint16(out, 2*channels), 16)
	out = le.AppendUint32(append(out, "data"...), uint32(2*count))
	for i := range count {
		out = le.AppendUint16(out, uint16(sample(samples[i*width:][:width])))
	}
	return out, nil
}

// wavChunk returns a chunk's contents. Programs that stream a file leave its last length too large.
func wavChunk(file []byte, name string) []byte {
	if len(file) < 12 || string(file[8:12]) != "WAVE" {
		return nil
	}
	for rest := file[12:]; len(rest) >= 8; {
		size := int(min(uint64(binary.LittleEndian.Uint32(rest[4:])), uint64(len(rest)-8)))
		if string(rest[:4]) == name {
			return rest[8:][:size]
		}
		rest = rest[min(8+size+size%2, len(rest)):]
	}
	return nil
}

// wavSampler returns what reads one sample, or nil for an encoding that it does not know.
func wavSampler(encoding, bits uint16) func([]byte) int16 {
	le := binary.LittleEndian
	scale := func(f float64) int16 {
		if math.IsNaN(f) {
			return 0
		}
		return int16(max(-1, min(f, 1)) * math.MaxInt16)
	}
	switch {
	case encoding == wavPCM && bits == 8:
		return func(b []byte) int16 { return (int16(b[0]) - 128) << 8 }
	case encoding == wavPCM && (bits == 16 || bits == 24 || bits == 32):
		return func(b []byte) int16 { return int16(le.Uint16(b[len(b)-2:])) }
	case encoding == wavFloat && bits == 32:
		return func(b []byte) int16 { return scale(float64(math.Float32frombits(le.Uint32(b)))) }
	case encoding == wavFloat && bits == 64:
		return func(b []byte) int16 { return scale(math.Float64frombits(le.Uint64(b))) }
	}
	return nil
}
