package tiled

import (
	"image"
	"math"
	"slices"
)

// ellipseSides is how many sides stand for an ellipse.
const ellipseSides = 32

// Add returns the sum of two points.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Turn returns a point turned clockwise about another, in degrees.
func (p Point) Turn(about Point, degrees float64) Point {
	if degrees == 0 {
		return p
	}
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	x, y := p.X-about.X, p.Y-about.Y
	// Rounding keeps the last bits, which differ between processors, from deciding a cell.
	return Point{about.X + math.Round((x*cos-y*sin)*1024)/1024, about.Y + math.Round((x*sin+y*cos)*1024)/1024}
}

// An Outline is a closed shape, or a line through its points if Open.
type Outline struct {
	Points []Point
	Open   bool
}

// Outline returns a shape where it lies. A tile object's is its box, which needs its Size.
func (o *Object) Outline() Outline {
	out, size := Outline{Open: o.Shape == Polyline || o.Shape == Dot}, o.Size
	switch o.Shape {
	case Dot:
		out.Points = []Point{{}}
	case Polygon, Polyline:
		out.Points = o.Points
	case Ellipse:
		for i := range ellipseSides {
			p := Point{X: 1 << 10}.Turn(Point{}, 360*float64(i)/ellipseSides)
			out.Points = append(out.Points, Point{(p.X/(1<<10) + 1) * size.X / 2, (p.Y/(1<<10) + 1) * size.Y / 2})
		}
	default:
		out.Points = []Point{{}, {size.X, 0}, size, {0, size.Y}}
	}
	corner := o.At
	if o.Shape == TileObject {
		corner = corner.Add(Point{-o.Cell.Tileset.Anchor.X * size.X, -o.Cell.Tileset.Anchor.Y * size.Y})
	}
	return out.Map(func(p Point) Point { return p.Add(corner).Turn(o.At, o.Turn) })
}

// Map returns the outline with each point moved.
func (o Outline) Map(move func(Point) Point) Outline {
	moved := Outline{make([]Point, len(o.Points)), o.Open}
	for i, p := range o.Points {
		moved.Points[i] = move(p)
	}
	return moved
}

// Bounds returns the top left and bottom right of the box round it.
func (o Outline) Bounds() (low, high Point) {
	for i, p := range o.Points {
		if i == 0 {
			low, high = p, p
		}
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return low, high
}

// CellOf returns the cell, of a size, in which a point lies.
func CellOf(p Point, size image.Point) image.Point {
	within := func(v float64) int { return int(max(-maxPixel, min(maxPixel, math.Floor(v)))) }
	return image.Pt(within(p.X/float64(size.X)), within(p.Y/float64(size.Y)))
}

// Cells returns the cells whose middles a shape covers, as rectangles. One that covers none
// has the cell of its own middle, and a line has those that it passes through. It spends work, and stops when none is left.
func (o Outline) Cells(size image.Point, work *int) (cells []image.Rectangle) {
	one := func(p Point) {
		at := CellOf(p, size)
		if r := image.Rect(at.X, at.Y, at.X+1, at.Y+1); len(cells) == 0 || cells[len(cells)-1] != r {
			cells = append(cells, r)
		}
	}
	for i := 1; o.Open && i < len(o.Points); i++ {
		a, b := o.Points[i-1], o.Points[i]
		steps := math.Ceil(4*max(math.Abs(b.X-a.X)/float64(size.X), math.Abs(b.Y-a.Y)/float64(size.Y))) + 1
		for s := 0.5; s < steps && *work > 0; s++ {
			*work--
			one(Point{a.X + (b.X-a.X)*s/steps, a.Y + (b.Y-a.Y)*s/steps})
		}
	}
	low, high := o.Bounds()
	for y := CellOf(low, size).Y; !o.Open && y <= CellOf(high, size).Y && *work > 0; y++ {
		*work -= len(o.Points) + 1
		for _, run := range o.row(y, size) {
			if last := len(cells) - 1; last >= 0 && cells[last].Min.X == run.Min.X && cells[last].Max == image.Pt(run.Max.X, y) {
				cells[last].Max.Y++
			} else {
				cells = append(cells, run)
			}
		}
	}
	if len(cells) == 0 {
		one(Point{(low.X + high.X) / 2, (low.Y + high.Y) / 2})
	}
	return cells
}

func (o Outline) row(y int, size image.Point) (runs []image.Rectangle) {
	middle := (float64(y) + 0.5) * float64(size.Y)
	var edges []int
	for i, a := range o.Points {
		if b := o.Points[(i+1)%len(o.Points)]; a.Y <= middle != (b.Y <= middle) {
			x := a.X + (middle-a.Y)*(b.X-a.X)/(b.Y-a.Y)
			edges = append(edges, -CellOf(Point{X: float64(size.X)/2 - x}, size).X)
		}
	}
	slices.Sort(edges)
	for pair := range slices.Chunk(edges, 2) {
		if pair[0] < pair[1] {
			runs = append(runs, image.Rect(pair[0], y, pair[1], y+1))
		}
	}
	return runs
}
