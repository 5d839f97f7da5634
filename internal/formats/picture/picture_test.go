package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/gen2brain/jpegxl"
)

// ghostly has colours under every alpha, zero included, which premultiplying would change.
func ghostly(colours int) *image.NRGBA {
	dice := rand.New(rand.NewPCG(1, 2))
	m := image.NewNRGBA(image.Rect(0, 0, 23, 19))
	for i := 0; i < len(m.Pix); i += 4 {
		n := dice.IntN(colours)
		copy(m.Pix[i:], []byte{byte(n*7 + 200), byte(n >> 2), byte(n * 31), []byte{0, 1, 128, 255}[n%4]})
	}
	return m
}

func TestNoPixelChanges(t *testing.T) {
	for _, colours := range []int{1, 9, 1000} {
		want := ghostly(colours)
		asPNG, err := EncodePNG(want)
		if err != nil {
			t.Fatal(err)
		}
		m, err := DecodePNG(asPNG)
		if err != nil || !Equal(m, want) {
			t.Fatalf("%d colours changed in PNG (%v)", colours, err)
		}
		asJXL, err := EncodeJXL(m)
		if err != nil {
			t.Fatal(err)
		}
		if m, err = DecodeJXL(asJXL); err != nil || !Equal(m, want) {
			t.Fatalf("%d colours changed in JPEG XL (%v)", colours, err)
		}
	}
}

func pngOf(t testing.TB, m image.Image) []byte {
	var b bytes.Buffer
	if err := png.Encode(&b, m); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestOtherKindsOfPNG(t *testing.T) {
	box := image.Rect(0, 0, 1, 1)
	for want, m := range map[color.NRGBA]image.Image{
		{0x12, 0x34, 0x56, 0x01}: &image.NRGBA64{Pix: []byte{0x12, 0x12, 0x34, 0x34, 0x56, 0x56, 1, 1}, Stride: 8, Rect: box},
		{9, 9, 9, 255}:           &image.Gray{Pix: []byte{9}, Stride: 1, Rect: box},
		{1, 2, 3, 255}:           &image.RGBA{Pix: []byte{1, 2, 3, 255}, Stride: 4, Rect: box},
	} {
		if got, err := DecodePNG(pngOf(t, m)); err != nil || got.NRGBAAt(0, 0) != want {
			t.Errorf("%T gave %v, %v; want %v", m, got, err, want)
		}
	}
}

func TestHugeImagesAreRefused(t *testing.T) {
	wide := image.NewNRGBA(image.Rect(0, 0, MaxSide+1, 1))
	var jxl bytes.Buffer
	if err := jpegxl.Encode(&jxl, wide, jpegxl.Options{Quality: 100, Effort: 1}); err != nil {
		t.Fatal(err)
	}
	_, pngErr := DecodePNG(pngOf(t, wide))
	_, jxlErr := DecodeJXL(jxl.Bytes())
	for _, err := range []error{pngErr, jxlErr} {
		if err == nil || !strings.Contains(err.Error(), "4097×1") {
			t.Errorf("got %v", err)
		}
	}
}

func TestEachReturnsTheFirstFailure(t *testing.T) {
	err := Each(t.Context(), 500, nil, func(i int) error {
		if i >= 40 {
			return errors.New(strconv.Itoa(i))
		}
		return nil
	})
	if err == nil || err.Error() != "40" {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	jxl, err := EncodeJXL(ghostly(3))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(jxl)
	f.Add(jxl[:len(jxl)/2])
	f.Add(pngOf(f, ghostly(3)))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, decode := range []func([]byte) (*image.NRGBA, error){DecodeJXL, DecodePNG} {
			if m, err := decode(data); err == nil && (m.Rect.Empty() || len(m.Pix) != 4*m.Rect.Dx()*m.Rect.Dy()) {
				t.Fatalf("%d bytes for %v", len(m.Pix), m.Rect)
			}
		}
	})
}
