---@meta
-- What a player's script can call. Keep this file beside your scripts, for the Lua language server.

---Something that your person sees or carries. It lasts for one turn; keep its id.
---@class Thing
---@field id string
---@field name string What the game calls its kind, such as "berry_bush".
---@field title string What players read.
---@field kind "object"|"item"|"creature"|"person"
---@field state string? Such as "ripe" or "open".
---@field count integer The size of a stack, or 0.
---@field worn string? The slot on which you wear it.
---@field x integer
---@field y integer It grows downwards.
---@field distance integer In steps.
---@field health integer? From 0 to 100, for a creature or a person.
---@field lying boolean
---@field ally boolean It is you, your owner, or has the same owner.

---@class Widget
---@field kind "text"|"heading"|"bar"|"icon"|"button"|"field"|"slot"|"mark"|"cursor"
---@field text string
---@field value integer A slot's count, or how full a bar is.
---@field tip string? Its tooltip, or what a text area holds.

---@alias Direction "up"|"up_right"|"right"|"down_right"|"down"|"down_left"|"left"|"up_left"

---The person whose turn it is.
---@class Me: Thing
me = {}

---Kept from turn to turn, and saved: numbers, text, true, false and tables of those.
---@type table
memory = {}

---The seconds of game time that have passed.
---@return integer
function me:time() end

---Whether you are walking, using something or have commands waiting.
---@return boolean
function me:busy() end

---How much of a need is left, from 0 to 100.
---@param name string
---@return integer
function me:need(name) end

---Your level in a skill.
---@param skill string
---@return integer
function me:level(skill) end

---The things of that name in view, nearest first.
---@param name? string
---@param within? integer
---@param state? string
---@return Thing[]
function me:find(name, within, state) end

---The first of those.
---@param name? string
---@param within? integer
---@param state? string
---@return Thing?
function me:nearest(name, within, state) end

---The other persons and creatures in view, nearest first.
---@param within? integer
---@return Thing[]
function me:actors(within) end

---The top object or item on a cell.
---@param x integer
---@param y integer
---@return Thing?
function me:at(x, y) end

---The thing with that id, if you see or carry it.
---@param id string?
---@return Thing?
function me:thing(id) end

---The player who owns you, if you see them.
---@return Thing?
function me:owner() end

---Who attacked you in the last ten seconds, if you see them.
---@return Thing?
function me:attacker() end

---Whom you are attacking.
---@return Thing?
function me:foe() end

---A thing's tooltip.
---@param thing Thing
---@return string
function me:look(thing) end

---The lines of a thing's menu.
---@param thing Thing
---@return string[]
function me:actions(thing) end

---The name of the ground on a cell in view.
---@param x integer
---@param y integer
---@return string?
function me:tile(x, y) end

---The x and y of the nearest cell with that ground, or with any in a list.
---@param name string|string[]
---@param within? integer
---@return integer?
---@return integer?
function me:nearest_tile(name, within) end

---Whether a cell is in view and can be walked on.
---@param x integer
---@param y integer
---@return boolean
function me:free(x, y) end

---The stacks in your bag, and then what you wear.
---@return Thing[]
function me:bag() end

---The first of those with that name.
---@param name string
---@return Thing?
function me:item(name) end

---How many of an item are in your bag.
---@param name string
---@return integer
function me:has(name) end

---What was said near you or to you since your last turn. Your own character also hears the World channel.
---@return { speaker: string, text: string, channel: string? }[]
function me:heard() end

---The notices and refusals since your last turn.
---@return string[]
function me:told() end

---Walks towards a cell, by up to 15 cells.
---@param x integer
---@param y integer
function me:walk(x, y) end

---Takes one step.
---@param direction Direction
function me:step(direction) end

---Turns.
---@param direction Direction
function me:face(direction) end

---Ends a walk.
function me:stop() end

---Does what a click would. If the thing is out of reach it walks there, and returns false.
---@param thing Thing
---@return boolean
function me:use(thing) end

---Picks a line of a thing's menu. Returns false if there is none such.
---@param thing Thing
---@param label string
---@return boolean
function me:act(thing, label) end

---Makes a thing your target, or none.
---@param thing Thing?
function me:select(thing) end

---Drops some or all of a stack.
---@param stack Thing
---@param count? integer
function me:drop(stack, count) end

---Moves a stack to a slot of your bag, counted from 1.
---@param stack Thing
---@param slot integer
function me:move(stack, slot) end

---Says a line aloud, or gives a command such as "/drink". Returns false for a turn's second line.
---@param line string
---@return boolean
function me:say(line) end

---Says a line on the World channel, which only your own character can. It counts as the turn's line.
---@param line string
---@return boolean
function me:shout(line) end

---Alerts your owner. Returns false within ten seconds of the last.
---@param text string
---@return boolean
function me:alert(text) end

---The names of your open windows.
---@return string[]
function me:windows() end

---Whether a window is open.
---@param window string
---@return boolean
function me:showing(window) end

---What an open window shows, from the top.
---@param window string
---@return Widget[]?
function me:window(window) end

---Opens a window of the menu, such as "crafting".
---@param window string
function me:open(window) end

---Closes a window.
---@param window string
function me:close(window) end

---Presses the first widget whose text contains the label, or the one at that position, and types the text into a field. Returns false if there is none such.
---@param window string
---@param label string|integer
---@param text? string|number
---@return boolean
function me:press(window, label, text) end

---Picks a cell with a window's cursor, as in building. Returns false if it has none.
---@param window string
---@param x integer
---@param y integer
---@return boolean
function me:pick(window, x, y) end

---The page of a dialogue that you are being shown.
---@return { text: string, choices: string[] }?
function me:page() end

---Picks a choice, counted from 1, or with none turns the page. Returns false outside a dialogue.
---@param choice? integer
---@return boolean
function me:choose(choice) end
