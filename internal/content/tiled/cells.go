package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"
)

// maxWindow is the most memory that zstd data may ask for. It is what the strongest setting takes.
const maxWindow = 128 << 20

func (r *Reader) blocks(m *Map, layer *element) (blocks []Block) {
	parts := layer.all("chunk")
	if len(parts) == 0 && (!m.infinite || strings.TrimSpace(layer.attrs["data"]) != "") {
		parts = append(parts, layer)
	}
	for _, e := range parts {
		at, size := r.pair(e, "x", "y", -maxSide, maxSide), r.pair(e, "width", "height", 0, maxSide)
		count := int64(size.X) * int64(size.Y)
		if count > int64(MaxCells-r.cells) {
			r.fail(e, "the layers have more than %d million cells in all; split the map", MaxCells/1_000_000)
		}
		if r.err != nil {
			return nil
		}
		r.cells += int(count)
		cells, err := decode(e.attrs["data"], layer.attrs["encoding"], layer.attrs["compression"], int(count))
		switch {
		case err != nil:
			r.fail(e, "its data cannot be read (%v); save the map again in Tiled", err)
		case len(cells) > int(count):
			r.fail(e, "its data goes on past its %d×%d cells; save the map again in Tiled", size.X, size.Y)
		case len(cells) < int(count):
			r.fail(e, "its data ends after %d of its %d×%d cells; save the map again in Tiled", len(cells), size.X, size.Y)
		}
		blocks = append(blocks, Block{image.Rectangle{at, at.Add(size)}, cells})
	}
	return blocks
}

// decode stops one cell past the count, so that no data can take more memory than its layer.
func decode(text, encoding, compression string, count int) (cells []uint32, _ error) {
	switch encoding {
	case "base64":
		data, err := inflate(text, compression, 4*(count+1))
		if len(data)%4 != 0 && len(data) < 4*count && err == nil {
			err = errors.New("it ends within a cell")
		}
		cells = make([]uint32, 0, (len(data)+3)/4)
		for cell := range slices.Chunk(append(data, make([]byte, -len(data)&3)...), 4) {
			cells = append(cells, binary.LittleEndian.Uint32(cell))
		}
		return cells, err
	case "", "csv":
		for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			gid, err := strconv.ParseUint(field, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("cell %d is %.20q, which is no tile id", len(cells)+1, field)
			}
			if cells = append(cells, uint32(gid)); len(cells) > count {
				break
			}
		}
		return cells, nil
	}
	return nil, fmt.Errorf("the encoding %.20q is unknown", encoding)
}

func inflate(text, compression string, most int) ([]byte, error) {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	if err != nil {
		return nil, err
	}
	var in io.Reader = bytes.NewReader(data)
	switch compression {
	case "":
	case "gzip":
		in, err = gzip.NewReader(in)
	case "zlib":
		in, err = zlib.NewReader(in)
	case "zstd":
		var d *zstd.Decoder
		if d, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(maxWindow)); err == nil {
			defer d.Close()
		}
		in = d
	default:
		err = fmt.Errorf("the compression %.20q is unknown", compression)
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(in, int64(most)))
}
