// Package picture converts between PNG, JPEG XL and pixels without changing a
// pixel: colours are never premultiplied, so translucent and fully transparent
// ones survive. An image's size is checked before memory is spent on it.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"

	"github.com/gen2brain/jpegxl"
)

// MaxSide bounds an image's width and height, in pixels.
const MaxSide = 4096

// efforts are tried in turn until one gives back the same pixels.
var efforts = [...]int{9, 3, 1}

// CRC returns the CRC-32 of the pixels as R, G, B, A bytes, row by row.
func CRC(m *image.NRGBA) uint32 { return crc32.ChecksumIEEE(m.Pix) }

// Equal reports whether two images that own their pixels are the same.
func Equal(a, b *image.NRGBA) bool { return a.Rect == b.Rect && bytes.Equal(a.Pix, b.Pix) }

func checkSize(c image.Config) error {
	if c.Width < 1 || c.Height < 1 || c.Width > MaxSide || c.Height > MaxSide {
		return fmt.Errorf("the image is %d×%d pixels; the limit is %d a side", c.Width, c.Height, MaxSide)
	}
	return nil
}

// DecodePNG returns a PNG's pixels at 8 bits a channel.
func DecodePNG(data []byte) (*image.NRGBA, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("not a readable PNG image (%w); save it as PNG", err)
	}
	if err := checkSize(config); err != nil {
		return nil, err
	}
	m, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the PNG image is damaged (%w)", err)
	}
	return straight(m), nil
}

// EncodePNG returns a small PNG. The same pixels give the same bytes.
func EncodePNG(m *image.NRGBA) ([]byte, error) {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	err := encoder.Encode(&out, paletted(m))
	return out.Bytes(), err
}

// paletted returns m with a palette, or m itself if it has too many colours for one.
func paletted(m *image.NRGBA) image.Image {
	out := image.NewPaletted(m.Rect, nil)
	indexes := map[color.NRGBA]uint8{}
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			c := m.NRGBAAt(x, y)
			index, ok := indexes[c]
			if !ok {
				if len(out.Palette) == 256 {
					return m
				}
				index = uint8(len(out.Palette))
				indexes[c] = index
				out.Palette = append(out.Palette, c)
			}
			out.SetColorIndex(x, y, index)
		}
	}
	return out
}

var errDamagedJXL = errors.New("the JPEG XL image is damaged")

// SizeJXL returns the size of a bare JPEG XL codestream's image, without decoding it.
func SizeJXL(data []byte) (image.Point, error) {
	if !bytes.HasPrefix(data, []byte{0xff, 0x0a}) {
		return image.Point{}, errors.New("the image is not a JPEG XL codestream, which starts with ff 0a")
	}
	config, err := jpegxl.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return image.Point{}, errDamagedJXL
	}
	return image.Pt(config.Width, config.Height), checkSize(config)
}

// DecodeJXL returns the pixels of a bare JPEG XL codestream.
func DecodeJXL(data []byte) (*image.NRGBA, error) {
	if _, err := SizeJXL(data); err != nil {
		return nil, err
	}
	m, err := jpegxl.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, errDamagedJXL
	}
	return straight(m), nil
}

// EncodeJXL returns a bare JPEG XL codestream, which it has decoded again to prove it lossless.
func EncodeJXL(m *image.NRGBA) ([]byte, error) {
	for _, effort := range efforts {
		var out bytes.Buffer
		if err := jpegxl.Encode(&out, m, jpegxl.Options{Quality: 100, Effort: effort}); err != nil {
			continue
		}
		if back, err := DecodeJXL(out.Bytes()); err == nil && Equal(m, back) {
			return out.Bytes(), nil
		}
	}
	return nil, errors.New("the image could not be encoded as JPEG XL without loss")
}

// straight always copies: the JPEG XL decoder's pixels would keep its whole heap alive.
func straight(m image.Image) *image.NRGBA {
	out := image.NewNRGBA(m.Bounds())
	switch m := m.(type) {
	case *image.NRGBA:
		copy(out.Pix, m.Pix)
	case *image.NRGBA64:
		for i := range out.Pix {
			out.Pix[i] = m.Pix[2*i]
		}
	default:
		// What remains is opaque, or has a palette whose translucent colours are NRGBA already.
		for y := range out.Rect.Dy() {
			for x := range out.Rect.Dx() {
				out.Set(x, y, m.At(x, y))
			}
		}
	}
	return out
}
