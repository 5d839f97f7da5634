package play

const radarSide = 190

type space struct {
	land
	zoom float64
}
