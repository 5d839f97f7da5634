//go:build !js

package panel

import (
	"cmp"
	"image"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// mapWidth is the width of the map's drawing, whatever it shows.
const mapWidth = 1000

// A pin is someone or something on the map.
type pin struct {
	ID   uint64
	Name string
	Cell grid.Cell
	// X and Y are in the drawing, if it is Shown.
	X, Y  float64
	Shown bool
}

type zoneCount struct {
	Name    string
	Players int
}

type mapPage struct {
	Zone           string
	Zones          []zoneCount
	Floor          int32
	Floors         []int32
	Players, Marks []pin
	Unlisted       int
	// Ground is the address of the picture beneath. A star system has none.
	Ground string
	Height float64
}

// mapOf returns the map of a zone or of a private copy, or nil.
func mapOf(g *content.Game, zone string) *content.Map {
	name, _, _ := strings.Cut(zone, "@")
	return g.Map(name)
}

var errNoZone = Refuse(http.StatusNotFound, "There is no such zone.")

func (p *Panel) showMap(v *Visit) error {
	g, players := p.cfg.Game(), p.cfg.Staff.Players()
	followed := uint64(number(v.FormValue("follow")))
	page := mapPage{Zone: cmp.Or(v.FormValue("zone"), g.Start.Zone), Zones: zoneCounts(g, players)}
	if i := slices.IndexFunc(players, func(player world.Player) bool { return player.Character == followed }); i >= 0 {
		players[0], players[i] = players[i], players[0]
		page.Zone = cmp.Or(players[0].Zone, page.Zone)
	}
	land := mapOf(g, page.Zone)
	if land == nil {
		return errNoZone
	}
	players = slices.DeleteFunc(players, func(player world.Player) bool { return player.Zone != page.Zone })
	page.Unlisted = max(len(players)-maxPlayers, 0)
	for _, player := range players[:len(players)-page.Unlisted] {
		saved, err := p.store.FindCharacter(v.Context(), sim.ID(player.Character))
		if err != nil {
			return err
		} else if saved.Record != nil && saved.Zone == page.Zone {
			page.Players = append(page.Players, pin{ID: player.Character, Name: player.Name, Cell: saved.Record.Cell.Cell()})
		}
	}

	var focus grid.Cell
	if len(page.Players) > 0 {
		focus = page.Players[0].Cell
	} else if g.Start.Zone == land.Name {
		focus = g.Start.Cell
	}
	if floor, err := strconv.ParseInt(v.FormValue("floor"), 10, 8); err == nil {
		focus.Z = int32(floor)
	}
	var cells image.Rectangle
	if page.Floor = focus.Z; land.System != nil {
		cells, page.Marks = image.Rect(0, 0, 1, 1).Inset(-int(land.System.Radius)), landmarks(land)
	} else {
		view := viewOf(land, focus)
		cells, page.Floors = view.cells, floorsOf(land)
		page.Ground = "map/ground?" + url.Values{
			"zone": {page.Zone}, "x": {strconv.Itoa(int(view.centre.X))}, "y": {strconv.Itoa(int(view.centre.Y))},
			"floor": {strconv.Itoa(int(focus.Z))}, "edition": {g.CatalogHash},
		}.Encode()
	}
	scale := mapWidth / float64(cells.Dx())
	page.Height = scale * float64(cells.Dy())
	for _, pins := range [][]pin{page.Players, page.Marks} {
		for i := range pins {
			at := image.Pt(int(pins[i].Cell.X), int(pins[i].Cell.Y))
			pins[i].X, pins[i].Y = (float64(at.X-cells.Min.X)+0.5)*scale, (float64(at.Y-cells.Min.Y)+0.5)*scale
			pins[i].Shown = at.In(cells) && pins[i].Cell.Z == focus.Z
		}
	}
	return v.Show(Page{Title: "Map", Name: "map", Data: page, live: true})
}

// zoneCounts lists every map, and the private copies that have players.
func zoneCounts(g *content.Game, players []world.Player) (zones []zoneCount) {
	counts := map[string]int{}
	for _, m := range g.Maps {
		counts[m.Name] = 0
	}
	for _, player := range players {
		if player.Zone != "" {
			counts[player.Zone]++
		}
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		zones = append(zones, zoneCount{name, counts[name]})
	}
	return zones
}

// landmarks returns those of a star system that stay where they are.
func landmarks(system *content.Map) (pins []pin) {
	for _, chunk := range system.Chunks {
		for _, p := range chunk.Placements {
			if p.Proto.Landmark && p.Motion == (content.Motion{}) && len(pins) < maxPlayers {
				pins = append(pins, pin{Name: cmp.Or(p.Title, p.Proto.Title), Cell: p.Cell})
			}
		}
	}
	return pins
}

func floorsOf(land *content.Map) []int32 {
	floors := map[int32]bool{}
	for key := range land.Chunks {
		floors[key.Z] = true
	}
	return slices.Sorted(maps.Keys(floors))
}
