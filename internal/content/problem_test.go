package content_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/content"
)

func settings(text string) files { return files{"holm.toml": text} }
func defs(text string) files     { return files{"defs/x.toml": text} }
func home(more string) files     { return files{"maps/home.toml": baseMap + more} }

type messageCase struct {
	name    string
	changes files
	want    string
}

func (c messageCase) check(t *testing.T, got error) {
	t.Helper()
	if text := fmt.Sprint("\n", got); text != c.want {
		t.Errorf("%s:%s\nwant:%s", c.name, text, c.want)
	}
}

func TestProblems(t *testing.T) {
	for _, c := range []messageCase{
		{"settings", settings("titel = 'x'\ndirections = 6\n[player]\nbag_slots = 257\nlooks = ['eldr', 'coin']\nworn = ['a', 'a']"), `
holm.toml:1: this file has no key "titel"; did you mean "title"?
holm.toml:2: directions cannot be 6; write 4 or 8, without quotes
holm.toml:4: bag_slots cannot be 257; write a number from 1 to 256
holm.toml:5: no creature is named "eldr"; did you mean "elder"?
holm.toml:5: "coin" is the item at defs/base.toml:9; name a creature instead
holm.toml:6: worn lists "a" twice; remove one`},
		{"unquoted text", settings("\ntitle = My game"), `
holm.toml:2: this is not valid TOML (unexpected character U+004D 'M' at start of value); write key = value, with text and unusual keys in "quotes", and every bracket closed`},
		{"curly quotes", settings("title = “x”"), `
holm.toml:1: this is not valid TOML (unexpected '“'); use straight quotes, not curly ones`},
		{"Latin-1", settings("\ntitle = 'caf\xe9'"), `
holm.toml:2: this line is not UTF-8; save the file with the encoding UTF-8`},
		{"repeated key", settings("title = 'a'\ntitle = 'b'"), `
holm.toml:2: "title" is already set on line 1; remove or rename one`},
		{"long title", settings("title = '" + strings.Repeat("é", 129) + "'"), `
holm.toml:1: title is 258 bytes long; shorten it to 256`},
		{"start in no zone", settings("start = 'hom:start'"), `
holm.toml:1: no zone is named "hom"; did you mean "home"?`},
		{"start in no place", settings("start = 'home:starts'"), `
holm.toml:1: home has no place "starts"; did you mean "start"?`},
		{"no start", files{"maps/home.toml": strings.Replace(baseMap, "start", "begin", 1)}, `
holm.toml:1: no map has a place "start" for new characters; add start = [x, y] under [places] in a map`},
		{"two starts", files{"maps/away.toml": baseMap}, `
holm.toml:1: several maps have a place "start"; choose one, as in start = "away:start"`},
		{"start in a wall", files{"maps/home.toml": strings.Replace(baseMap, "[0, 0]", "[3, 0]", 1)}, `
holm.toml:1: the place "start", at (3, 0), is inside the solid tile wall; move it onto open ground (maps/home.toml:13)`},
		{"start in an object", home("[[thing]]\nis = 'rock'\nat = [0, 0]"), `
holm.toml:1: the place "start", at (0, 0), is inside the solid object rock; move it onto open ground (maps/home.toml:13)`},
		{"wrong types", defs("[item.x]\nstack = '9'\ntitle = 3\nrecoil = 240\nreach = 1.5\n[tile.y]\nsolid = 'yes'\ncolor = 'blue'"), `
defs/x.toml:2: stack cannot be the text "9"; write a whole number, without quotes
defs/x.toml:3: title cannot be 3; write text in quotes
defs/x.toml:4: recoil cannot be 240; write a time with its unit, in quotes, such as "240ms" or "6s"
defs/x.toml:5: reach cannot be 1.5; write a whole number, without quotes
defs/x.toml:7: solid cannot be the text "yes"; write true or false, without quotes
defs/x.toml:8: color cannot be the text "blue"; write a colour such as "#4488cc"`},
		{"names", defs("[item.grass]\n[item.'Iron Sword']\n[item.player]"), `
defs/x.toml:1: "grass" is already the name of the tile at defs/base.toml:1; rename one
defs/x.toml:2: "Iron Sword" cannot be a name; use only a to z, digits and _, as in "iron_sword"
defs/x.toml:3: "player" is the creature that players are by default; rename this item, or set looks in holm.toml`},
		{"unknown table", defs("[items.x]"), `
defs/x.toml:1: this file has no key "items"; did you mean "item"?`},
		{"syntax hides no-such-name", files{"defs/base.toml": "[tile.grass\n"}, `
defs/base.toml:1: this is not valid TOML (expected ']' to close table name); write key = value, with text and unusual keys in "quotes", and every bracket closed`},
		{"states", defs("[object.x]\nstates = [\n{ name = 'a' },\n{ name = 'a' },\n{ solid = true },\n]"), `
defs/x.toml:4: x has two states named "a"; rename one
defs/x.toml:5: a state has no name; add one, such as name = "open"`},
		{"control characters", defs("[sound.\"a\\nb\"]\nz = 1"), `
defs/x.toml:1: "a\nb" cannot be a name; use only a to z, digits and _, as in "a_b"
defs/x.toml:1: a�b has no file; add one, such as file = "sounds/bell.wav"
defs/x.toml:2: a�b has no key "z"; use one of: file, volume`},
		{"a skipped file may be the cause", files{"holm.toml": "player.looks = ['hero']", "defs/hero.toml.txt": "[creature.hero]"}, `
defs/hero.toml.txt: this file is not read; end its name with .toml
holm.toml:1: no creature is named "hero"; define it in defs/`},
		{"under itself", defs("[tile.x]\nunder = 'x'"), `
defs/x.toml:2: the tiles under "x" go round in a circle, or more than 4 deep; remove an under`},
		{"levels", defs("[skill.x]\nlevels = [0, 5, 5]"), `
defs/x.toml:2: level 3 cannot begin at 5; start levels with 0, and make each larger than the last`},
		{"worn slot", files{"holm.toml": "player.worn = ['head']", "defs/x.toml": "[item.x]\nwear = 'haed'"}, `
defs/x.toml:2: no worn slot is named "haed"; did you mean "head"?`},
		{"outside the sheet", defs("[item.x]\nsprite = 's:4,0'"), `
defs/x.toml:2: sprite reaches cell 4,0 of "art/s.png", which has 4×4 cells; count columns and rows from 0, and check the sheet's cell size`},
		{"frames outside", defs("[item.x]\nsprite = { sheet = 's', at = [2, 0], frames = 3 }"), `
defs/x.toml:2: sprite reaches cell 4,0 of "art/s.png", which has 4×4 cells; count columns and rows from 0, and check the sheet's cell size`},
		{"figure outside", defs("[creature.x]\nfigure = { sheet = 's', at = [0, 1] }"), `
defs/x.toml:2: figure reaches cell 0,4 of "art/s.png", which has 4×4 cells; count columns and rows from 0, and check the sheet's cell size`},
		{"half a cell", defs("[item.x]\nsprite = 's:1'"), `
defs/x.toml:2: sprite cannot be the text "s:1"; write "art/rock.png", "sheet:column,row" or { sheet = "things", at = [3, 1] }`},
		{"no sheet", defs("[item.x]\nsprite = 'things:1,1'"), `
defs/x.toml:2: no sheet is named "things"; define [sheet.things] in defs/`},
		{"missing art", defs("[item.x]\nsprite = 'art/ss.png'"), `
defs/x.toml:2: there is no file "art/ss.png"; did you mean "art/s.png"?`},
		{"a folder as art", defs("[item.x]\nsprite = 'art'"), `
defs/x.toml:2: "art" is not an ordinary file; put one in its place, or correct the path`},
		{"parent path", defs("[item.x]\nsprite = 'art/../../s.png'"), `
defs/x.toml:2: the path "art/../../s.png" leaves the game folder; copy the file into it, and write a path such as "art/rock.png"`},
		{"absolute path", defs("[item.x]\nsprite = 'C:\\art\\s.png'"), `
defs/x.toml:2: the path "C:\\art\\s.png" leaves the game folder; copy the file into it, and write a path such as "art/rock.png"`},
		{"backslash as an escape", defs("[item.x]\nsprite = \"art\\rock.png\""), `
defs/x.toml:2: in the path "art\rock.png" a backslash was read as an escape; write / between folders`},
		{"backslash as a bad escape", defs("[item.x]\nsprite = \"art\\s.png\""), `
defs/x.toml:2: this is not valid TOML (invalid escape character U+0073 's'); write / in paths, and \\ for a backslash between double quotes`},
		{"not a PNG", files{"art/s.png": "\xff\xd8\xff"}, `
defs/base.toml:13: "art/s.png" is not a PNG image; export it as PNG`},
		{"cut-off PNG", files{"art/s.png": sheetPNG[:60]}, `
defs/base.toml:13: "art/s.png" is damaged (png: invalid format: not enough pixel data); export it again`},
		{"huge PNG, seen by its header", files{"art/s.png": picture(4097, 1)[:40]}, `
defs/base.toml:13: "art/s.png" is 4097×1 pixels; split it into images of at most 4096 a side`},
		{"map's name", files{"maps/old town.toml": "[[layer]]\nrows = ''"}, `
maps/old town.toml:1: "old town" cannot be a name; use only a to z, digits and _, as in "old_town"`},
		{"map's settings", files{"maps/b.toml": "tick = '5ms'\ntile_size = [16]\n[layer]"}, `
maps/b.toml:1: tick cannot be the text "5ms"; write a time from 10ms to 1s
maps/b.toml:2: tile_size cannot be a list of 1; write two whole numbers, such as [2, 3]
maps/b.toml:3: layer cannot be a table; write [[layer]], with two brackets, above each one`},
		{"legend", files{"maps/b.toml": "[legend]\na = 'gras'\nbb = 'wall'\n'.' = 'wall'\n[[layer]]\nrows = 'a'"}, `
maps/b.toml:2: no tile, object, item or creature is named "gras"; did you mean "grass"?
maps/b.toml:3: the key "bb" is not as long as the first; give every key the length 1
maps/b.toml:4: "." always stands for nothing; choose another key`},
		{"rows", home("[[layer]]\nrows = '''\n..\n.xx\n\t,\n'''"), `
maps/home.toml:17: "x" in column 2 is not in the legend; add it under [legend], or write "." for nothing
maps/home.toml:18: column 1 has a tab, whose width is unknown; use spaces or dots`},
		{"unclosed rows", home("[[layer]]\nrows = '''\n,,\n,,\n"), `
maps/home.toml:17: this is not valid TOML (multiline literal string not terminated by '''); close the text with the three quotes that opened it`},
		{"far origin", home("[[layer]]\norigin = [16777215, 0]\nrows = ',,'"), `
maps/home.toml:16: column 2 is at (16777216, 0); move origin to keep x and y within ±16777215`},
		{"too many layers", home(strings.Repeat("[[layer]]\nrows = ''\n", 64)), `
maps/home.toml:140: "layer_65" is one layer too many; keep to 64, by giving blocks on other floors the same name`},
		{"creatures", home("[[layer]]\nrows = '...ee'"), `
maps/home.toml:15: elder at (3, 0) is inside the solid tile wall; move it onto open ground
maps/home.toml:15: elder at (4, 0) is off the map; move it onto open ground`},
		{"stairs", home("[[layer]]\nrows = '.>'"), `
maps/home.toml:15: down in column 2 leads to (1, 0) on floor -1, which is off the map; put open ground there`},
		{"twins", home("[[layer]]\nrows = '.o'\n[[thing]]\nis = 'rock'\nat = [1, 0]"), `
maps/home.toml:16: line 15 already puts rock at (1, 0); remove one, or give one an id`},
		{"tall pile", home(strings.Repeat("[[thing]]\nis = 'coin'\nat = [1, 0]\n", 33)), `
maps/home.toml:110: (1, 0) holds 33 things; keep to 32 on a cell`},
		{"things", home("[[thing]]\nid = 'a'\nis = 'door'\nat = [1, 0]\nstate = 'opne'\ncount = 2\n[[thing]]\nid = 'a'\nis = 'coin'\nat = [1, 0]\ncount = 11\nfacing = 'north'\nvars = { a = 1.5 }\n[[thing]]\nis = 'wall'"), `
maps/home.toml:18: door has no state "opne"; did you mean "open"?
maps/home.toml:19: count is only for items, and door is an object; remove it
maps/home.toml:21: the id "a" is already used on line 14; change one
maps/home.toml:24: a stack of coin holds 10; lower count, or raise stack at defs/base.toml:9
maps/home.toml:25: no direction is named "north"; use one of: up, up_right, right, down_right, down, down_left, left, up_left
maps/home.toml:26: a cannot be 1.5; write text, a whole number, true or false
maps/home.toml:27: thing has no at; add one, such as at = [12, 9]
maps/home.toml:28: "wall" is the tile at defs/base.toml:2; name an object, item or creature instead`},
		{"portals", home("sea = [9, 9]\n[[portal]]\nat = [1, 0]\nto = 'sea'\n[[portal]]\nat = [1, 0]\nto = 'cave:in'\n[[portal]]\nat = [1, 0, 65]\nto = 'home'"), `
maps/home.toml:17: the place "sea", at (9, 9), is off the map; move it onto open ground (maps/home.toml:14)
maps/home.toml:18: another portal already covers (1, 0); move one
maps/home.toml:20: no zone is named "cave"; add maps/cave.toml
maps/home.toml:22: there is no floor 65; use one from -64 to 64
maps/home.toml:23: "home" is a zone; name a place in it too, as in "home:start"`},
	} {
		_, err := content.Load(with(c.changes).fs())
		c.check(t, err)
	}
}

func TestWarnings(t *testing.T) {
	for _, c := range []messageCase{
		{"decomposed file name", files{"art/e\u0301.png": sheetPNG, "defs/x.toml": "[item.x]\nsprite = 'art/é.png'"}, `
defs/x.toml:2: "art/\u00e9.png" is spelled "art/e\u0301.png" on disk; make them the same, as other programs may not find it`},
		{"unread files", files{"defs/x.toml.txt": "", "maps/old/x.toml": ""}, `
defs/x.toml.txt: this file is not read; end its name with .toml
maps/old: this folder is not read; move its files up into maps`},
		{"out of reach", home("[[thing]]\nis = 'coin'\nat = [9, 9]\n[[portal]]\nat = [3, 0]\nto = 'start'"), `
maps/home.toml:14: coin at (9, 9) is off the map; move it, or put ground there
maps/home.toml:17: nobody can step on this portal: (3, 0) is inside the solid tile wall; move it onto open ground`},
	} {
		c.check(t, with(c.changes).load(t).Warnings)
	}
}

func TestProblemsAreBounded(t *testing.T) {
	_, err := content.Load(with(home("[[layer]]\norigin = [9, 9]\nrows = '" + strings.Repeat("e", 5000) + "'")).fs())
	problems, _ := errors.AsType[content.Problems](err)
	if len(problems) != 1001 {
		t.Fatalf("got %d problems", len(problems))
	}
	equal(t, "the last", problems[1000].Message, "there are more than 1000 problems; fix those above to see the rest")
}
