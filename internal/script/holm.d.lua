---@meta
-- Holm's API, for editors with the Lua language server. It is generated, and never runs.

---What a variable or a saved argument holds: a whole number, a string, a boolean, or a table of those.
---@alias Value any

---Names an entity for good.
---@alias ID string

---Seconds, or a time such as "1m30s".
---@alias Duration number|string

holm = {}

---The functions that the game's own Go packs offer.
---@type table<string, function>
holm.go = {}

---Ends the handler, undoes all that it did, and tells its player why.
---@param reason? string
function holm.refuse(reason) end

---Adds a test, which gets a world of its own. Only in tests/.
---@param name string
---@param test fun(world: World)
function holm.test(name, test) end

---Adds an action. A game may have 256, and a menu lists them in the order they were added. Only while loading.
---@param name string
---@param config ActionConfig
function holm.action(name, config) end

---Adds lines to the tooltip of anything that a player points at. It returns "" to add none. Whatever it changes is undone. Only while loading.
---@param handler fun(viewer: Actor, thing: Entity): string
function holm.on_describe(handler) end

---Returns the sprite of that name.
---@param name string
---@return Sprite
function holm.sprite(name) end

---Adds a dialogue. Saves know its steps by name, so it goes on after a restart. It ends when the player takes a step. Only while loading.
---@param name string
---@param steps Steps
---@return Dialog
function holm.dialog(name, steps) end

---Runs after the first step of any dialogue that `actor:open` starts with a partner, so that a pack can add to what others wrote with `talk:topic`. Only while loading.
---@param handler fun(talk: Talk)
function holm.on_greet(handler) end

---Runs when an actor uses an object of that name. The engine has checked reach and facing, and waited out the object's use_time. Only while loading.
---@param object string
---@param handler fun(user: Actor, object: Entity)
function holm.on_use(object, handler) end

---Runs when an actor addresses a creature of that name. Only while loading.
---@param creature string
---@param handler fun(talker: Actor, creature: Actor)
function holm.on_talk(creature, handler) end

---Runs when an actor uses an item of that name in its bag, in place of wearing it. Only while loading.
---@param item string
---@param handler fun(user: Actor, item: Entity)
function holm.on_use_item(item, handler) end

---Runs after an actor has stepped onto the cell of an object or item of that name. Only while loading.
---@param thing string
---@param handler fun(walker: Actor, thing: Entity)
function holm.on_step_on(thing, handler) end

---Runs when a player has come into a zone, by logging in or by travel. One who stays connected through a restart or a reload does not come again. Only while loading.
---@param handler fun(player: Actor)
function holm.on_enter(handler) end

---Runs when a player is about to leave a zone. It cannot keep them, and a crash skips it. Only while loading.
---@param handler fun(player: Actor)
function holm.on_leave(handler) end

---Runs at the end of a tick for each actor whose bag, gear, skills, variables or components changed in it, and for a player who has arrived or closed a window. It also follows a restart and a reload. What it changes itself does not run it again. Only while loading.
---@param handler fun(actor: Actor)
function holm.on_change(handler) end

---Runs when a thing of that name is spawned, and each time the land that it stands on is loaded. Only while loading.
---@param thing string
---@param handler fun(thing: Entity)
function holm.on_appear(thing, handler) end

---Runs after a player has said something aloud. Only while loading.
---@param handler fun(speaker: Actor, text: string)
function holm.on_say(handler) end

---Runs for each creature of that name at an interval, while a player is near. If a creature has several, each interval is rounded to a multiple of the shortest. Only while loading.
---@param creature string
---@param every Duration
---@param handler fun(self: Actor)
function holm.on_think(creature, every, handler) end

---Runs for each thing of that name within eight cells of a player who speaks. Only while loading.
---@param thing string
---@param handler fun(listener: Entity, speaker: Actor, text: string)
function holm.on_hear(thing, handler) end

---Runs when a player types a slash and that name, in any letter case. text is the rest of the line. Anyone may type it, so check `actor:role`. Only while loading.
---@param name string
---@param handler fun(player: Actor, text: string)
function holm.command(name, handler) end

---Adds a timer. Saves know it by name, so it fires after a restart too. If its entity's land is unloaded then, it fires when the land is next loaded. Only while loading.
---@param name string
---@param handler fun(entity: Entity, ...: Value)
---@return Timer
function holm.timer(name, handler) end

---Like Timer for what runs often, such as a weapon's swing. Setting it holds back no output, and a crash may undo that for up to five seconds. If its handler changes anything that lasts, it still fires only once. Only while loading.
---@param name string
---@param handler fun(entity: Entity, ...: Value)
---@return Timer
function holm.soft_timer(name, handler) end

---Has a timer make up for the time that its land was unloaded, and returns it. Each firing then sees the time at which it was due, so one that sets itself again runs until it has reached the present. Its dice depend on only its entity and that time.
---@param timer Timer|string
---@return Timer
function holm.catch_up(timer) end

---Adds a message. Each one sent arrives exactly once, even across a crash. from is the name of the zone that sent it. Only while loading.
---@param name string
---@param handler fun(zone: Zone, from: string, ...: Value)
---@return Message
function holm.message(name, handler) end

---Gives a kind of object, item or creature a bag of 1 to 1,024 slots. Without it items have none, and the rest as many as a player. A player's is set in holm.toml. Only while loading.
---@param proto Proto|string
---@param slots integer
function holm.set_slots(proto, slots) end

---Adds a kind of box with 1 to 1,024 slots. Saves know it by name. Only while loading.
---@param name string
---@param title string
---@param slots integer
---@return Box
function holm.box(name, title, slots) end

---Runs for each new stack of an item of that name, before it is put anywhere. A map's item is made when someone first takes it. Only while loading.
---@param item string
---@param handler fun(stack: Entity)
function holm.on_make(item, handler) end

---Runs when a stack has just been put in any bag or worn, and can refuse that. from is what held it before; it does not exist for one that is new or lay on the ground. Only while loading.
---@param handler fun(stack: Entity, from: Entity)
function holm.on_receive(handler) end

---Adds a letter. stacks are those that came with it: they are already the receiver's, and wait for room in its bag unless the handler moves them. Only while loading.
---@param name string
---@param handler fun(to: Entity, stacks: Entity[], ...: Value)
---@return Letter
function holm.letter(name, handler) end

---Returns what names that differ only by letter case or look-alike letters have in common.
---@param name string
---@return string
function holm.name_key(name) end

---Tidies a name that a player chose, for a guild say, or refuses it as it would a character's.
---@param name string
---@return string?
---@return string? refusal
function holm.check_name(name) end

---Reports whether the game has turned a pack on, in holm.toml or through a pack that stands on it.
---@param pack string
---@return boolean
function holm.uses(pack) end

---Adds a panel. Saves know it by name, so it stays open after a restart. Only while loading.
---@param name string
---@param config PanelConfig
---@return Panel
function holm.panel(name, config) end

---Runs when a person is about to end for good, and can refuse that. Only while loading.
---@param handler fun(person: Actor)
function holm.on_retire(handler) end

---Adds what makes the land of an endless map. It runs once for each plot, and the result is saved. If zone is "" it serves every endless map that has no generator of its own. Only while loading.
---@param zone? string
---@param handler fun(plot: Plot)
function holm.generate(zone, handler) end

---Runs when a player is about to take control of a person, and can refuse that. Only while loading.
---@param handler fun(player: Actor, person: Actor)
function holm.on_possess(handler) end

---Runs after a player has stepped into a region of a map: "zone:region", or a name that only one zone has. Coming by travel or by logging in is no step. Only while loading.
---@param region string
---@param handler fun(player: Actor)
function holm.on_enter_region(region, handler) end

---Runs after a player has stepped out of a region. Only while loading.
---@param region string
---@param handler fun(player: Actor)
function holm.on_leave_region(region, handler) end

---Returns every object, item and creature that the game defines, by name.
---@return Proto[]
function holm.protos() end

---Reports whether the game has an object, item, creature or skill of that name, for packs that fit more than one game.
---@param name string
---@return boolean
function holm.defines(name) end

---Returns the object of that name.
---@param name string
---@return Proto
function holm.object(name) end

---Returns the item of that name.
---@param name string
---@return Proto
function holm.item(name) end

---Returns the creature of that name.
---@param name string
---@return Proto
function holm.creature(name) end

---Returns every skill that the game defines, by name.
---@return Skill[]
function holm.skills() end

---Returns the skill of that name.
---@param name string
---@return Skill
function holm.skill(name) end

---Returns every tile that the game defines.
---@return Tile[]
function holm.tiles() end

---Returns the tile of that name.
---@param name string
---@return Tile
function holm.tile(name) end

---Lets sight pass a solid tile, such as water. Only while loading.
---@param tile Tile|string
function holm.see_through(tile) end

---Returns the sound of that name.
---@param name string
---@return Sound
function holm.sound(name) end

---Returns a place that a map names, given as "zone:place". The zone can be left out if only one has a place of that name.
---@param name string
---@return Place
function holm.place(name) end

---Returns the names of the game's maps.
---@return string[]
function holm.zones() end

---Returns where a new character appears.
---@return Place
function holm.start() end

---Has each player's client told the whole number in their variable of that name. Only while loading.
---@param name string
function holm.show_var(name) end

---Returns the game's star systems, by name.
---@return System[]
function holm.systems() end

---Lets actors dock at an object of that name. It runs when one just has, and can refuse that. Only while loading.
---@param object string
---@param handler fun(pilot: Actor, station: Entity)
function holm.on_dock(object, handler) end

---Runs when an actor has just left an object of that name, and can refuse that. It does not run for one who leaves by `entity:travel`, or whose station is removed. Only while loading.
---@param object string
---@param handler fun(pilot: Actor, station: Entity)
function holm.on_undock(object, handler) end

---Runs when a thing of that name comes to touch any other in space, at whatever speed, or when either appears touching the other. Nothing is stopped by that; things pass through one another. Only while loading.
---@param thing string
---@param handler fun(thing: Entity, other: Entity)
function holm.on_collide(thing, handler) end

---ActionConfig describes something that players can do to things that they see or carry.
---@class ActionConfig
---@field label? string What a thing's menu calls it.
---@field quick? boolean Makes it what a plain click does, to a thing that has no other use.
---@field approach? boolean Has a player who picks it from a menu walk up to the thing first, on a map.
---@field offered? fun(actor: Actor, thing: Entity): boolean Says whether an actor may do it to a thing. Whatever it changes is undone.
---@field run? fun(actor: Actor, thing: Entity) Runs only while `offered` holds. The thing may be anywhere in view, so check the distance.

---An Actor is a player or a creature. They differ only in where their commands come from.
do
---@class Actor: Entity
local Actor = {}

---Returns a thing's tooltip as the actor would read it.
---@param thing Entity
---@return string
function Actor:describe(thing) end

---Returns the tooltip of an item that is yet to be made, such as a shop's, before any `on_make`.
---@param item Proto|string
---@return string
function Actor:describe_new(item) end

---Returns what the actor has picked out, while that is in view.
---@return Entity?
function Actor:target() end

---Has the actor pick out a thing, or nothing with nil. It is not saved.
---@param thing? Entity
function Actor:set_target(thing) end

---Reports whether the actor is someone's character. For a rule that players live by, ask `actor:is_person`.
---@return boolean
function Actor:is_player() end

---Returns the role of a player's account: "player", "builder", "moderator" or "admin". It is "" for a creature. A gateway that has no accounts may give other roles.
---@return string
function Actor:role() end

---Shows a sentence to the actor's player alone.
---@param text string
function Actor:tell(text) end

---Shows the actor's player a line that someone said on a channel of the game's own, such as "Party".
---@param channel string
---@param speaker string
---@param text string
function Actor:chat(channel, speaker, text) end

---Returns the names whose chat the player does not see.
---@return string[]
function Actor:ignored() end

---Replaces those names, of which there may be 100.
---@param names string[]
function Actor:set_ignored(names) end

---Plays a sound to the actor's player alone. Music replaces the zone's while they stay.
---@param sound Sound|string
function Actor:hear(sound) end

---Returns the direction in which the actor looks.
---@return Dir
function Actor:facing() end

---Turns the actor.
---@param dir Dir
function Actor:face(dir) end

---Returns the direction that points most nearly at a place.
---@param place Place|string
---@return Dir
function Actor:toward(place) end

---Has the actor find a way to a place and walk it, or come as near as it can. In space it flies there.
---@param place Place|string
function Actor:walk_to(place) end

---Has the actor keep within a distance of an entity, and in sight of it, until it is given another order or the entity is more than 20 cells away. In space it follows for as long as it sees the entity.
---@param leader Entity
---@param within integer
function Actor:follow(leader, within) end

---Has the actor take one step, if it can.
---@param dir Dir
function Actor:step(dir) end

---Ends the actor's walk, or its following.
function Actor:stop() end

---Reports whether the actor is on its way to a place, or follows someone. An order shows here from the next tick.
---@return boolean
function Actor:walking() end

---Returns the entity that the actor follows.
---@return Entity?
function Actor:following() end

---Returns how long the actor takes to cross a cell.
---@return number
function Actor:pace() end

---Sets how long the actor takes to cross a cell, from a tick to a minute. 0 is as it was defined.
---@param pace Duration
function Actor:set_pace(pace) end

---Reports whether `actor:set_frozen` holds the actor.
---@return boolean
function Actor:frozen() end

---Keeps the actor from walking, using things, handling its bag and doing actions, or frees it. It can still chat, answer dialogues and press buttons.
---@param frozen boolean
function Actor:set_frozen(frozen) end

---Returns where a creature was placed or spawned.
---@return Place
function Actor:home() end

---Sets how many cells a creature strays from its home, in place of what its definition or map says. At 0 it stands still.
---@param cells integer
function Actor:set_wander(cells) end

---Returns how much health the actor has, and how much it can have.
---@return integer
---@return integer
function Actor:health() end

---Sets the actor's health, held between 0 and full. At 0 it is drawn lying down, and nothing more.
---@param health integer
function Actor:set_health(health) end

---Sets how much health the actor can have, from 1 to a billion. One that is unhurt stays so.
---@param full integer
function Actor:set_full_health(full) end

---Returns the actor's experience in a skill.
---@param skill Skill|string
---@return integer
function Actor:xp(skill) end

---Returns the actor's level in a skill, from 1.
---@param skill Skill|string
---@return integer
function Actor:level(skill) end

---Adds experience, up to the skill's max_xp.
---@param skill Skill|string
---@param xp integer
function Actor:add_xp(skill, xp) end

---Starts a dialogue, in place of any that is open. The partner's title heads its pages, and a creature stops wandering to face the actor. With nil there is no partner.
---@param dialog Dialog|string
---@param partner? Entity
---@param ... Value
---@return boolean ok
---@return string? refusal
function Actor:open(dialog, partner, ...) end

---Reports whether the actor has a dialogue open with a partner.
---@param partner Entity
---@return boolean
function Actor:talking_to(partner) end

---Shows the actor striking towards a place.
---@param at Place|string
function Actor:lunge(at) end

---Returns the item that the actor wears in a slot.
---@param slot string
---@return Entity?
function Actor:worn(slot) end

---Returns all that the actor wears, in the order of the game's slots.
---@return Entity[]
function Actor:gear() end

---Has the actor put on one of a stack in its bag, in place of what it wore there.
---@param stack Entity
---@return boolean ok
---@return string? refusal
function Actor:wear(stack) end

---Has the actor use, wear or take off a stack that it has, as a click on it would, from the next tick.
---@param stack Entity
function Actor:use_item(stack) end

---Opens a panel for a player, who may have 16 open. If it is about an entity, such as a shopkeeper, it closes when the player walks away. Pass nil otherwise.
---@param panel Panel|string
---@param about? Entity
---@param ... Value
function Actor:show(panel, about, ...) end

---Closes a panel, if it is open.
---@param panel Panel|string
function Actor:hide(panel) end

---Has the player's panels drawn again in this tick, for a change that is not their own.
function Actor:redraw() end

---Reports whether a panel is open.
---@param panel Panel|string
---@return boolean
function Actor:showing(panel) end

---Reports whether the actor lives by the players' rules: it is a player, or `zone:spawn_person` made it.
---@return boolean
function Actor:is_person() end

---Returns whom a person who is no player belongs to.
---@return Owner?
function Actor:owner() end

---Hands over a person who is no player.
---@param owner Owner
function Actor:set_owner(owner) end

---Ends a person for good, and destroys what it holds. A player's character goes when the tick ends: its account can never play it again, its name stays taken, and its letters stay unread.
---@return boolean ok
---@return string? refusal
function Actor:retire() end

---Reports whether the actor is the body of a player who has logged out.
---@return boolean
function Actor:away() end

---Reports whether the actor has lain down.
---@return boolean
function Actor:lying() end

---Has the actor lie down or get up, which raises `on_change`. It also gets up to take a step or to use something on the ground. A creature does not wander while it lies.
---@param lying boolean
function Actor:set_lying(lying) end

---Has the actor face a thing and use it, talk to it or pick it up. Like the other commands of a player, it is carried out from the next tick, with the same checks.
---@param thing Entity
function Actor:use(thing) end

---Has the actor do the action of that name to a thing that it sees or carries. With "" it does what a click would.
---@param thing Entity
---@param action string
function Actor:act(thing, action) end

---Has the actor drop some of a stack that it carries, or all of it if count is 0.
---@param stack Entity
---@param count integer
function Actor:drop(stack, count) end

---Has the actor say a line aloud, or give a command that starts with a slash.
---@param line string
function Actor:type(line) end

---Has a person open a panel from the menu.
---@param name string
function Actor:open_panel(name) end

---Has a person close a window.
---@param name string
function Actor:close_panel(name) end

---Has a person press the first button or slot of an open panel whose label contains some text, or type text into such a field. It is refused if the panel shows none now.
---@param panel string
---@param label string
---@param text string
---@return boolean ok
---@return string? refusal
function Actor:press(panel, label, text) end

---Has a player steer, and see through, the person with an id in place of their character, which stays where it is. The person must have an owner and be in this zone; its land is loaded if need be. It takes effect once `holm.on_possess` agrees, and raises `on_change` for both. It lasts through a restart, and ends when the person is removed or the character leaves the zone. It is refused in space.
---@param person ID
---@return boolean ok
---@return string? refusal
function Actor:possess(person) end

---Returns a player to their own character when the tick ends.
function Actor:unpossess() end

---Returns the person that a player controls in place of this, their character.
---@return Actor?
function Actor:possessing() end

---Returns the character whose player controls this person.
---@return Actor?
function Actor:possessor() end

---Reports whether a player steers the actor now: it is possessed, or it is a character that is not away and possesses nobody.
---@return boolean
function Actor:played() end

---Returns the actor's handling.
---@return Handling
function Actor:handling() end

---Replaces the actor's handling, with each number held within its limits. A flight goes on under the new numbers. Setting the same again costs nothing, and it may be set in any zone.
---@param handling Handling
function Actor:set_handling(handling) end

---Reports whether the actor sees a thing: in space by its radar, and elsewhere by having it in view.
---@param thing Entity
---@return boolean
function Actor:detects(thing) end

---Returns all else that the actor sees in space, nearest first.
---@return Entity[]
function Actor:contacts() end

---Has the actor fly to within a distance of a thing, from middle to middle, and stop there. Like all orders it takes effect in the next tick, and it ends if the actor does not see the thing.
---@param thing Entity
---@param within integer
function Actor:approach(thing, within) end

---Has the actor fly round a thing at a distance from its middle, until it is given another order.
---@param thing Entity
---@param distance integer
function Actor:orbit(thing, distance) end

---Has the actor fly away from a thing until it no longer sees it.
---@param from Entity
function Actor:flee(from) end

---Has the actor fly within reach of a thing that has an `holm.on_dock`, and dock there.
---@param station Entity
function Actor:dock(station) end

---Returns what the actor is doing in space: "" for nothing, "fly", "approach", "follow", "orbit", "dock" or "flee"; and for the last five, to what.
---@return string
---@return Entity
function Actor:course() end

---Returns the thing at which the actor is docked. A docked actor is hidden, and is where that thing is. It still sees, and a docked creature still thinks.
---@return Entity?
function Actor:docked() end

---Docks the actor at once, from anywhere in the system, unless an `on_dock` refuses.
---@param station Entity
---@return boolean ok
---@return string? refusal
function Actor:dock_at(station) end

---Puts a docked actor outside its station, unless an `on_undock` refuses. Any order to fly does so too.
---@return boolean ok
---@return string? refusal
function Actor:undock() end

---Refuses an actor whose player a moderator has muted. The engine asks for local and world chat; ask wherever else a player's own words reach others.
---@return boolean ok
---@return string? refusal
function Actor:may_speak() end

---Writes to the audit log that an actor used a power of the game's staff. It is saved or undone with the handler.
---@param deed string
function Actor:audit(deed) end

---Writes to the trade log, which moderators search, that an actor dealt with someone, who may be away, or with 0 for nobody. It is saved or undone with the handler.
---@param with ID
---@param deal string
function Actor:log_trade(with, deal) end
end

---A Sprite is an icon or an effect, as defined under [sprite] in defs/. A pack's definitions may also spell one out, as "sheet:column,row" or the path of an image.
do
---@class Sprite
local Sprite = {}

---Returns the name that the definition has, or "" for nil.
---@return string
function Sprite:name() end
end

---A Dialog is a conversation that `actor:open` can start.
do
---@class Dialog
local Dialog = {}
end

---Steps are a dialogue's steps by name. It opens at "start". A step says pages and offers choices; one that does neither ends the dialogue.
---@alias Steps table<string, fun(talk: Talk)>

---A Talk is one step of a dialogue.
do
---@class Talk
local Talk = {}

---Returns the one who opened the dialogue.
---@return Actor
function Talk:actor() end

---Returns whom they are talking to.
---@return Entity
function Talk:partner() end

---Returns the arguments of the choice that led here, or of `open`.
---@return Value ...
function Talk:args() end

---Adds a page on which the partner speaks. A step may have 32.
---@param text string
function Talk:say(text) end

---Adds a page on which the actor speaks.
---@param text string
function Talk:reply(text) end

---Adds a choice to the step's last page, which may have 16. It leads to the named step, or ends the dialogue if step is "".
---@param label string
---@param step? string
---@param ... Value
function Talk:choice(label, step, ...) end

---Adds a choice that leads to the start of another dialogue. It stands before the step's own choices, or before "Goodbye." if there are none, and is left out if there are 16.
---@param label string
---@param dialog Dialog|string
---@param ... Value
function Talk:topic(label, dialog, ...) end
end

---A Tint is the colour of what floats up from a thing.
---@alias Tint "plain"|"harm"|"critical"|"heal"|"gain"

---An Entity is an object, an item or an actor.
do
---@class Entity
local Entity = {}

---Has a number, or up to 32 letters, rise from the entity for all who see it.
---@param text string
---@param tint Tint
function Entity:float(text, tint) end

---Plays a sprite's animation once on the entity.
---@param sprite Sprite|string
function Entity:effect(sprite) end

---Shows a sprite that flies from the entity to another. It is only a picture, which should be drawn pointing right.
---@param sprite Sprite|string
---@param at Entity
---@param flight Duration
function Entity:shoot(sprite, at, flight) end

---Returns the entity's id.
---@return ID
function Entity:id() end

---Returns the zone that the entity is in.
---@return Zone
function Entity:zone() end

---Reports whether there is such an entity, and it has not been removed.
---@return boolean
function Entity:exists() end

---Returns the entity's prototype.
---@return Proto
function Entity:proto() end

---Returns the entity as an actor, if it is a player or a creature.
---@return Actor?
function Entity:actor() end

---Returns the name that players see.
---@return string
function Entity:title() end

---Renames a thing. A player's name comes back when they next connect.
---@param title string
function Entity:set_title(title) end

---Returns the name of an object's state.
---@return string
function Entity:state() end

---Puts an object in another of its states.
---@param state string
function Entity:set_state(state) end

---Returns a variable, which is nothing until it is set. A map can set it too.
---@param name string
---@return Value
function Entity:var(name) end

---Sets a variable, of which an entity may have 256. Setting nothing removes it.
---@param name string
---@param value Value
function Entity:set_var(name, value) end

---Runs a timer on the entity once the zone has run that much longer. It replaces the same timer if that is already running on this entity.
---@param delay Duration
---@param timer Timer|string
---@param ... Value
function Entity:after(delay, timer, ...) end

---Stops a timer on the entity, if it is running.
---@param timer Timer|string
function Entity:cancel(timer) end

---Returns how long a timer on the entity has yet to run, if it is running.
---@param timer Timer|string
---@return number?
function Entity:remaining(timer) end

---Returns the time as the entity feels it. Use it for times that are kept with the entity: unlike `zone:now` it does not jump when a player goes to another zone.
---@return number
function Entity:clock() end

---Reports whether the entity blocks its cell, in the state that it is in now.
---@return boolean
function Entity:solid() end

---Reports whether `entity:set_hidden` has hidden the entity.
---@return boolean
function Entity:hidden() end

---Takes an object or a creature out of everyone's sight and way, or brings it back. Meanwhile it does not think or move and is not near anything, but its timers run. In space a player can be hidden too.
---@param hidden boolean
function Entity:set_hidden(hidden) end

---Reports whether no solid tile or object stands between the entity and a place within 32 cells. In space it reports whether the place is within its radar.
---@param place Place|string
---@return boolean
function Entity:sees(place) end

---Returns where the entity, or whatever holds it, is.
---@return Place
function Entity:place() end

---Returns how many steps on open ground lie between the entity and a place, or in space how many units, to the nearest. It is over a billion for another floor or zone.
---@param to Place|string
---@return integer
function Entity:distance(to) end

---Moves the entity at once, without walking. An actor that lands in a wall moves to the nearest open cell. Only players can go to another zone; they leave when the tick ends.
---@param to Place|string
---@return boolean ok
---@return string? refusal
function Entity:travel(to) end

---Takes anything but a player out of the world for good, and destroys what it holds.
function Entity:remove() end

---Shows a line to the players who see the entity.
---@param text string
function Entity:say(text) end

---Has the entity make a sound for the players who see it.
---@param sound Sound|string
function Entity:play(sound) end

---Returns the size of an item's stack, and 0 for anything else.
---@return integer
function Entity:count() end

---Returns what holds or wears an item, or has a box.
---@return Entity?
function Entity:holder() end

---Returns the slot on which an item is being worn, or "".
---@return string
function Entity:worn_on() end

---Returns the stacks that an entity holds, in slot order.
---@return Entity[]
function Entity:bag() end

---Returns the stacks that wait for room in an entity's bag.
---@return Entity[]
function Entity:waiting() end

---Reports whether the entity holds nothing at all, not even an item whose definition has gone.
---@return boolean
function Entity:empty() end

---Returns how many stacks the entity's bag has room for.
---@return integer
function Entity:slots() end

---Returns how many of an item are in the entity's bag. It does not look into bags in the bag, or count one that has something in it.
---@param item Proto|string
---@return integer
function Entity:has(item) end

---Makes items in the entity's bag. If they do not all fit, it makes none and returns a refusal.
---@param item Proto|string
---@param count integer
---@return boolean ok
---@return string? refusal
function Entity:give(item, count) end

---Like `give` for a reward that must not be lost: what does not fit waits, and comes to the bag when there is room. It is refused only for one who would hold over 2,048 stacks.
---@param item Proto|string
---@param count integer
---@return boolean ok
---@return string? refusal
function Entity:award(item, count) end

---Destroys items in the entity's bag. If there are too few, it takes none and returns a refusal.
---@param item Proto|string
---@param count integer
---@return boolean ok
---@return string? refusal
function Entity:take(item, count) end

---Moves a stack into the entity's bag, from the ground or from another bag. If it does not all fit, it moves none and returns a refusal. The stack ceases to exist if all of it joins others. Bags may lie four deep in bags, and never in themselves.
---@param stack Entity
---@return boolean ok
---@return string? refusal
function Entity:receive(stack) end

---Like `receive` for a part of a stack. A count that the stack does not have is refused.
---@param stack Entity
---@param count integer
---@return boolean ok
---@return string? refusal
function Entity:receive_some(stack, count) end

---To `receive` what `award` is to `give`.
---@param stack Entity
---@return boolean ok
---@return string? refusal
function Entity:award_stack(stack) end

---Destroys some or all of this stack. A count that it does not have is refused.
---@param count integer
---@return boolean ok
---@return string? refusal
function Entity:consume(count) end

---Returns the entity's box of a kind: an entity that has a bag, and goes where its holder goes. No command of a player reaches into it.
---@param kind Box|string
---@return Entity
function Entity:box(kind) end

---Reports whether the entity is a box of that kind.
---@param kind Box|string
---@return boolean
function Entity:is_box(kind) end

---Returns the entity's size in space, in units.
---@return integer
function Entity:radius() end

---Has the entity drawn in space with another prototype's sprite, or with its own again for nil.
---@param look? Proto|string
function Entity:set_look(look) end

---Returns how many units the entity moves right and down in a second, to the nearest.
---@return integer
---@return integer
function Entity:velocity() end

---Sets the entity moving in a straight line, by up to 250 units right and down in a second. It turns back at the system's rim. With 0 and 0 it rests.
---@param x integer
---@param y integer
function Entity:drift(x, y) end

---Sets the entity going round a place, from where it is, once in a period of a second to a day: clockwise, unless that is negative.
---@param centre Place|string
---@param period Duration
function Entity:circle(centre, period) end

---Reports whether the entity is of a kind that has an `holm.on_dock`.
---@return boolean
function Entity:dockable() end
end

---A Timer is a handler that `entity:after` can run later.
do
---@class Timer
local Timer = {}
end

---A Message is a handler that `zone:send` can run in another zone.
do
---@class Message
local Message = {}
end

---A TextArea is a box in which the player writes several lines.
---@class TextArea
---@field prompt? string Shows while it is empty. Submit labels its button, which is otherwise "OK".
---@field submit? string Prompt shows while it is empty. Submit labels its button, which is otherwise "OK".
---@field text? string What it starts with. A new one replaces only what the player has not changed, or has submitted.
---@field limit? integer The most characters, 2,000 if left out. No text may take more than 32,768 bytes.
---@field lines? integer Its height, from 2 to 40, and 8 if left out.
---@field code? boolean Gives it letters of one width and numbered lines that do not wrap, and has Tab indent.
---@field marked? integer A line of code to point out, such as one with an error, counting from 1.
---@field action? string The panel's action that submitting it runs, with Args.
---@field args? Value[]

---A Cursor has the player pick a cell of the map, such as where to build.
---@class Cursor
---@field label? string Says what it is for.
---@field proto? Proto|string Proto, if it is given, is drawn on the cell as a preview.
---@field reach? integer How many cells away the player may pick, in any direction, from 1 to 8.
---@field action? string The panel's action that picking a cell runs, and `cancel` the one that Esc and its button run. Both get Args.
---@field cancel? string Action is the panel's action that picking a cell runs, and `cancel` the one that Esc and its button run. Both get Args.
---@field args? Value[]

---A Box is a kind of unseen container, such as a bank, of which each actor or object can have one.
do
---@class Box
local Box = {}
end

---A Letter is a handler that runs on a player wherever they are, or on a shared entity. A shared entity keeps what belongs to no one zone, such as a guild or a mailbox. It is known by a key of up to 256 bytes, which is its title, and exists as soon as a letter comes to it. It has variables, components, boxes, timers and a bag of 1,024 slots. It sleeps half a minute after its last letter, and its timers wait for the next.
do
---@class Letter
local Letter = {}
end

---A Panel is a window or a part of the HUD that `actor:show` can open.
do
---@class Panel
local Panel = {}
end

---An Anchor is where a panel stands.
---@alias Anchor "window"|"top_left"|"top"|"top_right"|"bottom"

---PanelConfig describes a panel.
---@class PanelConfig
---@field title? string
---@field anchor? Anchor
---@field menu? boolean Lists a window in the player's menu, from which they can open it, also with `hotkey`.
---@field hotkey? string
---@field passive? boolean For a panel that shows only its own player. It is not drawn every second, and so costs nothing while they rest.
---@field each_step? boolean Has it drawn again at each step of its player, as a panel with a cursor needs.
---@field draw? fun(form: Form) Lists what the panel shows now. It runs whenever the player has changed, and otherwise once a second; only differences are sent. Whatever it changes is undone.
---@field actions? table<string, fun(press: Press)> What its buttons and fields do, by name.

---A Press is the use of a panel's button or field.
do
---@class Press
local Press = {}

---Returns the player whose panel it is.
---@return Actor
function Press:actor() end

---Returns the entity that the panel is about.
---@return Entity
function Press:about() end

---Returns the arguments of the button or field.
---@return Value ...
function Press:args() end

---Returns what was typed in a field, as one clean line, or the lines of a text area.
---@return string
function Press:text() end

---Returns the cell that a cursor picked.
---@return Place
function Press:place() end
end

---A Form is a panel being drawn. Its widgets stand one below the other, and there may be 256.
do
---@class Form
local Form = {}

---Adds a text area. Its action gets the text with line breaks, tabs and spaces kept, and no other control character. One that is too long is refused, and never cut.
---@param text_area TextArea
function Form:text_area(text_area) end

---Adds a cursor. While it shows, a click on the map picks a cell and does nothing else. fits tints the preview for each cell in reach. The action runs for the others too, so that it can say why not.
---@param cursor Cursor
---@param fits fun(at: Place): boolean
function Form:cursor(cursor, fits) end

---Returns the player whose panel it is.
---@return Actor
function Form:actor() end

---Returns the entity that the panel is about.
---@return Entity
function Form:about() end

---Returns the arguments of `show`.
---@return Value ...
function Form:args() end

---Replaces the panel's title.
---@param text string
function Form:title(text) end

---Adds a slot. Slots that follow one another fill lines from left to right.
---@param slot Slot
function Form:slot(slot) end

---Adds a paragraph.
---@param text string
function Form:text(text) end

---Adds a heading.
---@param text string
function Form:heading(text) end

---Adds a bar that is filled to value out of full.
---@param label string
---@param value integer
---@param full integer
function Form:bar(label, value, full) end

---Adds the picture of an item, object or creature, with a count unless that is 0, and a label.
---@param proto Proto|string
---@param count integer
---@param label string
function Form:icon(proto, count, label) end

---Adds a button that runs one of the panel's actions. A player can press only what the panel would show at that moment.
---@param label string
---@param action string
---@param ... Value
function Form:button(label, action, ...) end

---Adds a box in which the player can type a line, and then run one of the panel's actions.
---@param prompt string
---@param action string
---@param ... Value
function Form:field(prompt, action, ...) end

---Puts the widgets that draw adds side by side.
---@param draw fun()
function Form:row(draw) end

---Adds a chart, such as that of a galaxy. Each mark and link counts as a widget.
---@param caption string
---@param marks Mark[]
---@param links Link[]
function Form:map(caption, marks, links) end
end

---A Slot is a square with a picture. With none of `stack`, Proto and Sprite it is empty.
---@class Slot
---@field stack? Entity Gives the picture, count, label and tip of an item, unless the other fields do.
---@field proto? Proto|string
---@field sprite? Sprite|string
---@field count? integer
---@field label? string Label and `tip` are shown when the player points at it.
---@field tip? string Label and `tip` are shown when the player points at it.
---@field action? string The panel's action that pressing it runs, with Args, also by its `hotkey`.
---@field args? Value[]
---@field hotkey? string
---@field wait? Duration It is shaded for `wait` more, out of `cooldown`.
---@field cooldown? Duration It is shaded for `wait` more, out of `cooldown`.

---A Mark is a place on a map that a panel draws.
---@class Mark
---@field x? integer Y grows downwards. Any scale will do, since the map is fitted to the panel.
---@field y? integer Grows downwards. Any scale will do, since the map is fitted to the panel.
---@field label? string
---@field tip? string
---@field sprite? Sprite|string Without a Sprite it is a dot.
---@field tint? Tint
---@field action? string The panel's action that pressing it runs, with Args.
---@field args? Value[]

---A Link is a line between the two marks of a map that have those labels.
---@class Link
---@field from? string
---@field to? string
---@field tint? Tint

---An Owner is whom a person belongs to: either a player, or the shared entity with a key, such as a town.
---@class Owner
---@field player? ID
---@field shared? string

---A Place is a position in some zone. Places can be compared, and kept between handlers.
do
---@class Place
local Place = {}

---Returns the name of the place's zone.
---@return string
function Place:zone() end

---Returns the place's cell. x grows to the right and y downwards; caves are on floors below 0.
---@return integer
---@return integer
---@return integer
function Place:cell() end

---Returns the same place in a private copy of its map. All who travel to places with the same key, of 1 to 64 letters, digits, _ and -, meet in one copy. It starts as the map was drawn, and ends with all that lies in it ten seconds after the last player has left. One who logs out in it wakes where they came from.
---@param key string
---@return Place
function Place:private(key) end

---Returns the place one cell on.
---@param dir Dir
---@return Place
function Place:step(dir) end

---Returns a place in a star system to the nearest whole units. The place itself is far finer.
---@return integer
---@return integer
function Place:point() end

---Returns the place that many units, or cells, further right and down.
---@param x integer
---@param y integer
---@return Place
function Place:offset(x, y) end
end

---A Dir is a direction on the screen.
---@alias Dir "up"|"up_right"|"right"|"down_right"|"down"|"down_left"|"left"|"up_left"

---A Plot is 16 by 16 cells of an endless map that nobody has been to. What is put outside it is dropped, so each plot can draw the whole of something that lies across several.
do
---@class Plot
local Plot = {}

---Returns the name of the plot's map.
---@return string
function Plot:map() end

---Returns the plot's top left cell.
---@return integer
---@return integer
---@return integer
function Plot:corner() end

---Returns a number from 0 to 9,999 that depends on only its arguments and the map's seed. It rises and falls over about size cells, and all values are about as common. With a size of 1 it is a roll of dice for that cell. Each channel is a pattern of its own.
---@param x integer
---@param y integer
---@param size integer
---@param channel integer
---@return integer
function Plot:noise(x, y, size, channel) end

---Puts a tile on a layer of a cell; nil clears it. A cell with no tile blocks.
---@param x integer
---@param y integer
---@param layer string
---@param tile? Tile|string
function Plot:set_tile(x, y, layer, tile) end

---Adds a creature or one item to a cell, unless the cell blocks; a plot may have 256. An object replaces any that the cell has. nil takes everything off the cell.
---@param x integer
---@param y integer
---@param thing? Proto|string
function Plot:put(x, y, thing) end
end

---A Proto is a kind of object, item or creature, as defined in defs/.
do
---@class Proto
local Proto = {}

---Returns the name that the definition has.
---@return string
function Proto:name() end

---Returns the name that players see.
---@return string
function Proto:title() end

---Reports whether it is a kind of item.
---@return boolean
function Proto:is_item() end

---Reports whether it is a kind of creature.
---@return boolean
function Proto:is_creature() end

---Returns how many of an item fit in one slot.
---@return integer
function Proto:stack() end

---Returns the slot on which an item can be worn, or "".
---@return string
function Proto:wear() end

---Returns from how many steps away it can be used.
---@return integer
function Proto:reach() end

---Returns how long using it takes.
---@return number
function Proto:use_time() end

---Returns the names of an object's states.
---@return string[]
function Proto:states() end

---Returns what using it is called, such as "Eat", or "".
---@return string
function Proto:action() end

---Returns the health that a creature is defined with.
---@return integer
function Proto:health() end

---Returns how long a creature is defined to take to cross a cell, or 0 for four of its zone's ticks.
---@return number
function Proto:pace() end

---Returns the handling that it is defined with.
---@return Handling
function Proto:handling() end
end

---A Skill is something that actors gain experience in, as defined in defs/.
do
---@class Skill
local Skill = {}

---Returns the name that players see.
---@return string
function Skill:title() end

---Returns the name that the definition has.
---@return string
function Skill:name() end
end

---A Tile is a kind of ground, wall or roof, as defined in defs/. Tiles can be compared.
do
---@class Tile
local Tile = {}

---Returns the name that the definition has, or "" for nil.
---@return string
function Tile:name() end
end

---A Sound is an effect or a piece of music, as defined in defs/.
do
---@class Sound
local Sound = {}
end

---A System is a star system, as defined under [system] in defs/.
---@class System
---@field name? string That of its zone.
---@field title? string Name is that of its zone.
---@field radius? integer How many units it reaches from (0, 0).
---@field x? integer X and Y are where it lies in the galaxy.
---@field y? integer X and Y are where it lies in the galaxy.

---Handling is how a thing takes part in space. A definition gives it under the key space.
---@class Handling
---@field radius? integer Its size in units, up to 200.
---@field speed? integer In units a second, up to 500, and `turn` in degrees a second, from 1 to 3,600.
---@field turn? integer Speed is in units a second, up to 500, and `turn` in degrees a second, from 1 to 3,600.
---@field radar? integer It sees a thing from as far as its `radar` less that thing's `masking`. Each is up to 1,000.
---@field masking? integer It sees a thing from as far as its `radar` less that thing's `masking`. Each is up to 1,000.

---A Zone is the map in which a handler runs.
do
---@class Zone
local Zone = {}

---Shows a sentence to a player on IRC, if they are signed in there now.
---@param player ID
---@param text string
function Zone:tell_outside(player, text) end

---Plays a sprite's animation once at a place.
---@param sprite Sprite|string
---@param at Place|string
function Zone:effect(sprite, at) end

---Sends a letter, and up to 64 stacks, to the shared entity with a key. It arrives exactly once, even across a crash, and after earlier ones from this zone. Each argument may take 32 KiB.
---@param key string
---@param letter Letter|string
---@param stacks Entity[]
---@param ... Value
function Zone:post_shared(key, letter, stacks, ...) end

---Like `post_shared` to a player. It waits for as long as they are away.
---@param player ID
---@param letter Letter|string
---@param stacks Entity[]
---@param ... Value
function Zone:post_player(player, letter, stacks, ...) end

---Sends a player a letter that is dropped if they are away or between two zones, such as a line of chat.
---@param player ID
---@param letter Letter|string
---@param ... Value
function Zone:notify_player(player, letter, ...) end

---Makes a person who is no player. It looks like a creature, and has a player's bag, stats and panels. It stands still until it is given orders, and keeps no land loaded.
---@param look Proto|string
---@param at Place|string
---@param owner Owner
---@return Actor?
---@return string? refusal
function Zone:spawn_person(look, at, owner) end

---Reports whether a place lies in this zone's region of that name.
---@param at Place|string
---@param region string
---@return boolean
function Zone:in_region(at, region) end

---Reports whether the zone is a star system, and so has no grid.
---@return boolean
function Zone:is_space() end

---Returns a place in this star system, in units from its middle. It may lie outside; see `zone:open`.
---@param x integer
---@param y integer
---@return Place
function Zone:point(x, y) end

---Returns the zone's name, which is that of its map's file. A private copy's is "map@key".
---@return string
function Zone:name() end

---Returns the name of the zone's map.
---@return string
function Zone:map() end

---Returns the players who are in the zone, and not those who are `actor:away`.
---@return Actor[]
function Zone:players() end

---Returns how long the zone has run, over all restarts.
---@return number
function Zone:now() end

---Returns the length of the zone's tick.
---@return number
function Zone:tick() end

---Returns a number from low to high, both included, from the zone's dice.
---@param low integer
---@param high integer
---@return integer
function Zone:roll(low, high) end

---Returns an entity that stands for the zone. It has variables and timers and nothing else, and is never unloaded.
---@return Entity
function Zone:self() end

---Returns a place in this zone.
---@param x integer
---@param y integer
---@param floor integer
---@return Place
function Zone:cell(x, y, floor) end

---Reports whether a place of this zone is within the edge of the world.
---@param place Place|string
---@return boolean
function Zone:inside(place) end

---Reports whether an actor could step onto a place. Land that nobody is near is not open. All within a star system is.
---@param place Place|string
---@return boolean
function Zone:open(place) end

---Returns the names of the map's layers, from the bottom up.
---@return string[]
function Zone:layers() end

---Returns the tile on a layer of the map at a place, if there is one and its land is loaded.
---@param place Place|string
---@param layer string
---@return Tile?
function Zone:tile(place, layer) end

---Returns the layer of the tile that one stands on at a place, which is the highest beneath the roofs. It is "" if there is none, or its land is not loaded.
---@param place Place|string
---@return string
function Zone:top_layer(place) end

---Changes the map for good; nil clears the cell. An actor who can no longer stand there moves aside. It is refused on land that is not loaded.
---@param place Place|string
---@param layer string
---@param tile? Tile|string
---@return boolean ok
---@return string? refusal
function Zone:set_tile(place, layer, tile) end

---Returns what stands within a distance of a place, up to 32 steps or 1,000 units of space: nearest first, and bottom to top on one cell.
---@param place Place|string
---@param distance integer
---@return Entity[]
function Zone:near(place, distance) end

---Returns the things of one kind in the square that reaches up to 32 cells from a place, nearest first. It costs less than `near` among many others, and is refused unless all that land is loaded.
---@param kind Proto|string
---@param place Place|string
---@param cells integer
---@return Entity[]?
---@return string? refusal
function Zone:survey(kind, place, cells) end

---Returns the entity with an id, if it is in this zone and its land is loaded.
---@param id ID
---@return Entity?
function Zone:find(id) end

---Returns the thing to which the map gives that id, if it still exists and its land is loaded.
---@param id string
---@return Entity?
function Zone:placed(id) end

---Returns the object, item or creature of a name that is known only in play, such as one from a variable. Otherwise prefer the lookups in `holm`, which finds a wrong name before the game starts. It also finds a prototype by a name in its was.
---@param name string
---@return Proto?
function Zone:lookup(name) end

---Makes an object or a creature. It is refused on a cell that holds 64 things, and outside a star system.
---@param proto Proto|string
---@param at Place|string
---@return Entity?
---@return string? refusal
function Zone:spawn(proto, at) end

---Like `spawn` for a stack of items, which must fit one slot.
---@param item Proto|string
---@param count integer
---@param at Place|string
---@return Entity?
---@return string? refusal
function Zone:spawn_stack(item, count, at) end

---Has the zone of that name run a message's handler, once this tick is saved.
---@param zone string
---@param message Message|string
---@param ... Value
function Zone:send(zone, message, ...) end

---Charges the handler for work of its own, in units of about one call to this package. A handler is stopped and undone at 50,000.
---@param units integer
function Zone:work(units) end

---Writes a line to the server's log, even if the handler is then undone.
---@param text string
function Zone:log(text) end
end

holm.achievements = {}

---Runs when a player has earned an achievement and been given its reward. Only while loading.
---@param handler fun(player: Actor, name: string)
function holm.achievements.on_earn(handler) end

---Reports whether a player has earned an achievement.
---@param player Actor
---@param name string
---@return boolean
function holm.achievements.earned(player, name) end

---Returns how far a player has come towards an achievement's goal.
---@param player Actor
---@param name string
---@return integer
function holm.achievements.count(player, name) end

---Adds to a player's count. At the goal they earn the achievement, once.
---@param player Actor
---@param name string
---@param amount integer
---@return boolean ok
---@return string? refusal
function holm.achievements.add(player, name, amount) end

---Has a player earn an achievement, unless they have.
---@param player Actor
---@param name string
---@return boolean ok
---@return string? refusal
function holm.achievements.grant(player, name) end

holm.ai = {}

---Returns what a creature is busy with: "fighting", "fleeing", "returning", or nothing.
---@param creature Actor
---@return string
function holm.ai.mood(creature) end

---Orders a player or a creature to keep near a leader.
---@param actor Actor
---@param leader Actor
---@return boolean ok
---@return string? refusal
function holm.ai.follow(actor, leader) end

---Like `follow` for a creature that also fights its ward's foes.
---@param creature Actor
---@param ward Actor
---@return boolean ok
---@return string? refusal
function holm.ai.guard(creature, ward) end

---Orders a player or a creature to walk to a place on its floor.
---@param actor Actor
---@param to Place|string
---@return boolean ok
---@return string? refusal
function holm.ai.go_to(actor, to) end

---Orders a player or a creature to fight a foe.
---@param actor Actor
---@param foe Actor
---@return boolean ok
---@return string? refusal
function holm.ai.attack(actor, foe) end

---Has a creature drop its orders and its fight, walk home and be healed.
---@param creature Actor
function holm.ai.go_home(creature) end

---Ends an actor's order.
---@param actor Actor
function holm.ai.dismiss(actor) end

holm.alerts = {}

---Tells a person's owner, or a character's own player, a sentence about it. It does nothing while someone steers that actor, or if the actor has lately raised an alert of that kind, which is any short word.
---@param about Actor
---@param kind string
---@param text string
function holm.alerts.raise(about, kind, text) end

holm.bodies = {}

---Runs before a thief takes a stack, and can refuse that. Only while loading.
---@param handler fun(thief: Actor, victim: Actor, stack: Entity)
function holm.bodies.on_rob(handler) end

holm.building = {}

---Runs when an actor has just built or dug by a plan. After digging, thing does not exist. A refusal undoes it. Only while loading.
---@param handler fun(actor: Actor, plan: string, at: Place, thing: Entity)
function holm.building.on_build(handler) end

---Runs just before a thing is demolished, and can empty it or refuse. Only while loading.
---@param handler fun(actor: Actor, thing: Entity)
function holm.building.on_demolish(handler) end

---Has an actor build or dig by a plan, as a click would. If the plan takes time, nothing is used up until that is over.
---@param actor Actor
---@param plan string
---@param at Place|string
---@return boolean ok
---@return string? refusal
function holm.building.build(actor, plan, at) end

---Has an actor take down a thing that anyone built, as a click would.
---@param actor Actor
---@param thing Entity
---@return boolean ok
---@return string? refusal
function holm.building.demolish(actor, thing) end

holm.combat = {}

---Has an actor walk into range of a victim and keep attacking. A player stops by walking out of range or by picking another target. In space one who is in range keeps their course, as does a player who orbits the victim, and they fire for as long as it is on their radar.
---@param attacker Actor
---@param victim Actor
---@return boolean ok
---@return string? refusal
function holm.combat.engage(attacker, victim) end

---Ends an actor's attack.
---@param actor Actor
function holm.combat.disengage(actor) end

---Returns whom an actor is attacking.
---@param actor Actor
---@return Actor?
function holm.combat.foe(actor) end

---Keeps an actor from attacking and chasing for a time, in place of any earlier hold.
---@param actor Actor
---@param span Duration
function holm.combat.hold(actor, span) end

---Reports whether a thing is near enough for an actor to go after: within 20 steps, or in space on its radar.
---@param actor Actor
---@param thing Entity
---@return boolean
function holm.combat.in_chase(actor, thing) end

---Adds a kind of creature to those that can attack and be attacked, as stats or any of combat's keys would. Only while loading.
---@param creature Proto|string
function holm.combat.add_fighter(creature) end

---Reports whether a kind of creature can attack and be attacked.
---@param creature Proto|string
---@return boolean
function holm.combat.fights(creature) end

---Returns the name of an actor's side, or "" for a creature that does not fight. A creature's variable "side" overrules its definition.
---@param actor Actor
---@return string
function holm.combat.side(actor) end

---Adds a rule that keeps an attacker from harming a victim, by returning true. Only while loading.
---@param handler fun(attacker: Actor, victim: Actor): boolean
function holm.combat.protect(handler) end

---Reports whether an actor stands in a safe area.
---@param actor Actor
---@return boolean
function holm.combat.safe(actor) end

---Reports whether two actors are of sides that may fight, wherever they stand.
---@param one Actor
---@param other Actor
---@return boolean
function holm.combat.hostile(one, other) end

---Reports whether an attacker may harm a victim now, at whatever distance.
---@param attacker Actor
---@param victim Actor
---@return boolean
function holm.combat.may_attack(attacker, victim) end

---Like `may_attack` with a refusal that gives the reason.
---@param attacker Actor
---@param victim Actor
---@return boolean ok
---@return string? refusal
function holm.combat.check_attack(attacker, victim) end

---Returns the actor that left a corpse, if that is still about.
---@param corpse Entity
---@return Actor?
function holm.combat.deceased(corpse) end

---Runs when damage is dealt, and can change its amount and kind. Only while loading.
---@param handler fun(hit: combat.Hit)
function holm.combat.on_deal(handler) end

---Runs after immunity, resistance and armour have lessened a hit, and before the shield. It can change the amount, or work it out afresh from what was dealt. Only while loading.
---@param handler fun(hit: combat.Hit)
function holm.combat.on_correct(handler) end

---Runs when a hit or a miss is announced, just before the victim loses health. Only while loading.
---@param handler fun(hit: combat.Hit)
function holm.combat.on_hit(handler) end

---Sends a hit down the one path. It does nothing to a victim whom the attacker may not harm, or who is in a safe area.
---@param hit combat.Hit
---@return boolean ok
---@return string? refusal
function holm.combat.damage(hit) end

---Returns who has attacked a creature in this fight and is still about, by most damage done.
---@param creature Actor
---@return Actor[]
function holm.combat.attackers(creature) end

---Reports whether an actor has dealt or taken a blow within calm_time.
---@param actor Actor
---@return boolean
function holm.combat.fighting(actor) end

---Shows a projectile, and returns how long it flies. nil takes no time.
---@param from Actor
---@param to Actor
---@param projectile? Sprite|string
---@return number
function holm.combat.shoot(from, to, projectile) end

---Runs when any actor has died, by whatever cause. Only while loading.
---@param handler fun(victim: Actor)
function holm.combat.on_death(handler) end

---Runs next, if an actor struck the last blow. Only while loading.
---@param handler fun(killer: Actor, victim: Actor)
function holm.combat.on_kill(handler) end

---Runs next, for each player who gets credit: the one who did most damage, and those with whom they share. Only while loading.
---@param handler fun(player: Actor, victim: Actor)
function holm.combat.on_credit(handler) end

---Adds a rule that returns the players with whom one shares credit for a kill. Only while loading.
---@param handler fun(killer: Actor): Actor[]
function holm.combat.share_credit(handler) end

---Runs before a player gets experience for a kill, and can change how much. Only while loading.
---@param handler fun(reward: combat.Reward)
function holm.combat.on_reward(handler) end

---Runs when a dead actor has come back. Only while loading.
---@param handler fun(actor: Actor)
function holm.combat.on_revive(handler) end

---Reports whether an actor has died and not yet come back.
---@param actor Actor
---@return boolean
function holm.combat.dead(actor) end

---Says whether one creature comes back after dying, if its kind does.
---@param creature Actor
---@param respawns boolean
function holm.combat.set_respawns(creature, respawns) end

---Says where a player comes back after dying, in place of respawn_at.
---@param player Actor
---@param place Place|string
function holm.combat.wake_at(player, place) end

---Returns the sentence that tells a dead actor how it died, or "".
---@param actor Actor
---@return string
function holm.combat.cause(actor) end

---Brings a dead actor back to full health where it lies.
---@param actor Actor
---@return boolean ok
---@return string? refusal
function holm.combat.revive(actor) end

---Has an actor die, whatever protects it. The killer may be nil.
---@param victim? Actor
---@param killer? Actor
---@return boolean ok
---@return string? refusal
function holm.combat.kill(victim, killer) end

---Like `kill` with no killer. cause is a sentence for the victim's player.
---@param victim Actor
---@param cause string
---@return boolean ok
---@return string? refusal
function holm.combat.perish(victim, cause) end

---Runs each regen_every for an actor who is hurt, and can change what it regains. If that is nothing at rest, it runs no more until the actor next changes. Only while loading.
---@param handler fun(regen: combat.Regen)
function holm.combat.on_regen(handler) end

---Returns how much more damage an actor's shield can soak up, and how much when it is whole.
---@param actor Actor
---@return integer
---@return integer
function holm.combat.shield(actor) end

---Gives a living actor health, and returns how much of it was needed.
---@param actor Actor
---@param amount integer
---@return integer
function holm.combat.heal(actor, amount) end

---Makes a living actor's health and shield whole, and has it forget its fight.
---@param actor Actor
function holm.combat.restore(actor) end

---Runs after a ship has taken something from a container. A refusal puts it back. Only while loading.
---@param handler fun(ship: Actor, container: Entity)
function holm.combat.on_scoop(handler) end

---Has a ship fly to a container and take what fits in its hold.
---@param ship Actor
---@param container Entity
---@return boolean ok
---@return string? refusal
function holm.combat.scoop(ship, container) end

---Runs before each attack is rolled, and can change its numbers. Only while loading.
---@param handler fun(attack: combat.Attack)
function holm.combat.on_attack(handler) end

---Returns the distance from which all of an actor's loaded weapons can be used, or 0 if it has none.
---@param actor Actor
---@return integer
function holm.combat.reach(actor) end

---Returns what an actor's weapon uses up, if anything.
---@param actor Actor
---@param weapon Entity
---@return Proto?
function holm.combat.ammo(actor, weapon) end

---Has an actor attack once with one weapon, from where it is, or refuses with the reason.
---@param attacker Actor
---@param weapon Entity
---@param victim Actor
---@return boolean ok
---@return string? refusal
function holm.combat.fire(attacker, weapon, victim) end

---Returns how long one of an actor's weapons must yet wait, and out of how long.
---@param actor Actor
---@param weapon Entity
---@return number
---@return number
function holm.combat.cooldown(actor, weapon) end

---A Hit is damage on its way to a victim.
---@class combat.Hit
---@field attacker? Actor Does not exist for a trap, or for one who has left.
---@field victim? Actor Attacker does not exist for a trap, or for one who has left.
---@field weapon? Entity Or `spell` is what dealt it, if either did.
---@field spell? string
---@field kind? string Names a table under [damage], or is empty for plain damage.
---@field amount? integer The damage as it stands. Dealt is what it was before it was corrected, and `absorbed` what a shield took.
---@field dealt? integer Amount is the damage as it stands. Dealt is what it was before it was corrected, and `absorbed` what a shield took.
---@field absorbed? integer Amount is the damage as it stands. Dealt is what it was before it was corrected, and `absorbed` what a shield took.
---@field critical? boolean One that `missed` is only announced.
---@field missed? boolean One that `missed` is only announced.

---A Reward is the experience that one player is about to get in one skill for a kill.
---@class combat.Reward
---@field player? Actor
---@field victim? Actor
---@field skill? Skill|string
---@field xp? integer

---A Regen is what an actor is about to regain.
---@class combat.Regen
---@field actor? Actor
---@field health? integer
---@field shield? integer

---An Attack is one use of a weapon, before the dice are rolled.
---@class combat.Attack
---@field attacker? Actor
---@field victim? Actor
---@field weapon? Entity Does not exist for bare hands or claws.
---@field shots? integer Each of `shots` blows deals from `least` to `most` damage of a `kind`.
---@field least? integer
---@field most? integer
---@field kind? string
---@field hit_chance? integer These are percentages.
---@field critical_chance? integer These are percentages.
---@field critical_percent? integer These are percentages.
---@field cooldown? Duration The time until the weapon's next attack.

holm.containers = {}

---Reports whether a kind of object or item is a chest or a pouch.
---@param proto Proto|string
---@return boolean
function holm.containers.is_container(proto) end

---Returns an item's category, or "".
---@param item Proto|string
---@return string
function holm.containers.category(item) end

---Returns a player's bank, which has a bag like any entity.
---@param player Actor
---@return Entity
function holm.containers.bank(player) end

---Shows a player their bank, until they walk away from a thing.
---@param player Actor
---@param at Entity
function holm.containers.open_bank(player, at) end

---Shows a player a chest or a pouch, to take from and to put in.
---@param player Actor
---@param container Entity
---@return boolean ok
---@return string? refusal
function holm.containers.open(player, container) end

---Shows a player what is in any entity's bag, such as a corpse's, for taking only. The window closes when they walk away, or the entity is hidden or removed.
---@param player Actor
---@param holder Entity
---@return boolean ok
---@return string? refusal
function holm.containers.show(player, holder) end

---Adds a check that can refuse `open` and `show`. It runs again while the window is open, and a refusal closes it. Only while loading.
---@param handler fun(player: Actor, container: Entity)
function holm.containers.guard(handler) end

---Returns what a stack weighs with all that is in it, or what an actor or an object carries.
---@param entity Entity
---@return integer
function holm.containers.weight(entity) end

---Like `weight` for the room that things take up.
---@param entity Entity
---@return integer
function holm.containers.bulk(entity) end

---Adds to how much each player may carry. `handler` may return less than 0. With no max_weight the sum is the limit, or 1 if it is less. Only while loading.
---@param handler fun(player: Actor): integer
function holm.containers.add_capacity(handler) end

---Returns the most that an entity may carry, or 0 if there is no limit.
---@param entity Entity
---@return integer
function holm.containers.capacity(entity) end

---Reports whether a list names an item or its category.
---@param item Proto|string
---@param kinds string[]
---@return boolean
function holm.containers.matches(item, kinds) end

holm.crafting = {}

---Runs for each kind of item that an actor has just made. A refusal undoes the making. Only while loading.
---@param handler fun(actor: Actor, item: Proto, count: integer)
function holm.crafting.on_craft(handler) end

---Runs for each stack that a recipe makes, before it can join another in the actor's bag. A refusal undoes the making. Only while loading.
---@param handler fun(actor: Actor, stack: Entity)
function holm.crafting.on_finish(handler) end

---Runs for each kind of item that an actor has just gathered. A refusal undoes the gathering. Only while loading.
---@param handler fun(actor: Actor, item: Proto, count: integer)
function holm.crafting.on_gather(handler) end

---Reports whether there is such a recipe, and it is no secret to an actor.
---@param actor Actor
---@param recipe string
---@return boolean
function holm.crafting.knows(actor, recipe) end

---Lets an actor use a secret recipe from now on.
---@param actor Actor
---@param recipe string
---@return boolean ok
---@return string? refusal
function holm.crafting.teach(actor, recipe) end

---Has an actor begin to follow a recipe 1 to 1,000 times, in place of what they were making. Nothing is used up until each is finished.
---@param actor Actor
---@param recipe string
---@param times integer
---@return boolean ok
---@return string? refusal
function holm.crafting.craft(actor, recipe, times) end

---Ends what an actor is making.
---@param actor Actor
function holm.crafting.stop(actor) end

holm.farming = {}

---Runs when an actor has just sown a plant. A refusal undoes that. Only while loading.
---@param fn fun(actor: Actor, plant: Entity)
function holm.farming.on_sow(fn) end

---Runs for each kind of item that an actor has just harvested. A refusal undoes the harvest. Only while loading.
---@param fn fun(actor: Actor, item: Proto, count: integer)
function holm.farming.on_harvest(fn) end

---Has an actor take what a ripe plant gives.
---@param actor Actor
---@param plant Entity
---@return boolean ok
---@return string? refusal
function holm.farming.harvest(actor, plant) end

---Has an actor with the tool make soil of a cell.
---@param actor Actor
---@param at Place|string
---@return boolean ok
---@return string? refusal
function holm.farming.till(actor, at) end

---Has an actor put one seed of a crop into empty soil.
---@param actor Actor
---@param soil Entity
---@param crop Proto|string
---@return boolean ok
---@return string? refusal
function holm.farming.sow(actor, soil, crop) end

holm.folk = {}

---Runs when a player has gained a new settler. Only while loading.
---@param handler fun(player: Actor, npc: Actor)
function holm.folk.on_call(handler) end

---Reports whether an NPC is a player's own, or their town's and their role has the right "command".
---@param player Actor
---@param npc Actor
---@return boolean
function holm.folk.may_command(player, npc) end

---Has a player pay for a settler of that name, who appears beside them.
---@param player Actor
---@param name string
---@return Actor?
---@return string? refusal
function holm.folk.call(player, name) end

holm.galaxy = {}

---Returns the systems that are one jump from a system.
---@param system string
---@return string[]
function holm.galaxy.lanes(system) end

---Returns the systems on the way of fewest jumps, without the first and with the last. It is empty if there is none.
---@param from string
---@param to string
---@return string[]
function holm.galaxy.route(from, to) end

---Runs when a ship has begun to charge for a system. A refusal undoes that. Only while loading.
---@param handler fun(pilot: Actor, system: string)
function holm.galaxy.on_charge(handler) end

---Runs when a ship's charge is full, before it jumps. A refusal calls the jump off. Only while loading.
---@param handler fun(pilot: Actor, system: string)
function holm.galaxy.on_ready(handler) end

---Runs when a charge has ended without a jump, for whatever reason. Only while loading.
---@param handler fun(pilot: Actor, system: string)
function holm.galaxy.on_interrupt(handler) end

---Runs once for each jump, in the system that the ship has come to. Only while loading.
---@param handler fun(pilot: Actor, from: string)
function holm.galaxy.on_arrive(handler) end

---Returns the system for which a ship is charging, or "", and whether the charge is full.
---@param pilot Actor
---@return string
---@return boolean
function holm.galaxy.charging(pilot) end

---Has a player's ship begin to charge for a system that is one jump away, in place of any other.
---@param pilot Actor
---@param system string
---@return boolean ok
---@return string? refusal
function holm.galaxy.charge(pilot, system) end

---Sends off a ship whose charge is full. Without confirm that happens by itself.
---@param pilot Actor
---@return boolean ok
---@return string? refusal
function holm.galaxy.jump(pilot) end

---Ends a ship's charge, if it has one.
---@param pilot Actor
function holm.galaxy.cancel(pilot) end

holm.gear = {}

---Returns what an item is worth, given the price of a plain one. Its rolls move that by their mean percentage, and each success at sharpening adds its fee.
---@param item Entity
---@param price integer
---@return integer
function holm.gear.worth(item, price) end

---Returns the most that a new item can be worth.
---@param item Proto|string
---@param price integer
---@return integer
function holm.gear.best_worth(item, price) end

---Refuses a player who lacks a level that an item requires.
---@param actor Actor
---@param item Entity
---@return boolean ok
---@return string? refusal
function holm.gear.check_skills(actor, item) end

---Returns how many levels sharpening has given an item.
---@param item Entity
---@return integer
function holm.gear.sharpness(item) end

---Returns how many chips a kind of item takes.
---@param item Proto|string
---@return integer
function holm.gear.sockets(item) end

---Returns the stacks in an item's sockets.
---@param item Entity
---@return Entity[]
function holm.gear.chips(item) end

---Runs after each try at sharpening. A refusal undoes the try. Only while loading.
---@param handler fun(player: Actor, item: Entity, success: boolean)
function holm.gear.on_sharpen(handler) end

---Has a player pay for one try at sharpening an item that they carry or wear.
---@param player Actor
---@param item Entity
---@return boolean ok
---@return string? refusal
function holm.gear.sharpen(player, item) end

---Has a player pay to put one of a stack of chips in a socket of an item.
---@param player Actor
---@param item Entity
---@param chip Entity
---@return boolean ok
---@return string? refusal
function holm.gear.set_chip(player, item, chip) end

---Has a player pay to take a chip out of an item, whole.
---@param player Actor
---@param item Entity
---@param chip Entity
---@return boolean ok
---@return string? refusal
function holm.gear.remove_chip(player, item, chip) end

---Shows a player the smithy's window, until they walk away from a thing.
---@param player Actor
---@param at Entity
function holm.gear.open_smithy(player, at) end

holm.gods = {}

---Returns the name of the god in whom a player believes, or "".
---@param player Actor
---@return string
function holm.gods.god(player) end

---Returns how many players believe in a god.
---@param god Actor
---@return integer
function holm.gods.believers(god) end

---Returns how much a god has to spend on miracles.
---@param god Actor
---@return integer
function holm.gods.favour(god) end

---Adds a line to the log of administrative powers, and to the audit log. It is saved or undone with the handler that calls it.
---@param god Actor
---@param deed string
function holm.gods.log(god, deed) end

---Runs when a god works a miracle, after what its definition does. A refusal undoes it, and costs nothing. Only while loading.
---@param handler fun(god: Actor, miracle: string, target: Entity)
function holm.gods.on_miracle(handler) end

---Has a god pay for a miracle, and work it on a target.
---@param god Actor
---@param name string
---@param target Entity
---@return boolean ok
---@return string? refusal
function holm.gods.work(god, name, target) end

---Adds an administrative power, which is logged like the rest. takes says what to type after its name, or is empty. Only while loading.
---@param name string
---@param takes string
---@param run fun(god: Actor, target: Entity, text: string)
function holm.gods.power(name, takes, run) end

---Reports whether an admin has chosen to walk as a god.
---@param actor Actor
---@return boolean
function holm.gods.walking(actor) end

holm.guilds = {}

---Has a player pay for a new guild and lead it. If the name turns out to be taken, they are told and paid back.
---@param player Actor
---@param name string
---@return boolean ok
---@return string? refusal
function holm.guilds.found(player, name) end

---Returns the name of a player's guild, or "" if they are in none.
---@param player Actor
---@return string
function holm.guilds.name(player) end

---Returns a word that stands for a player's guild, or "". It can be a private copy's key.
---@param player Actor
---@return string
function holm.guilds.key(player) end

---Returns the name of a player's rank, or "".
---@param player Actor
---@return string
function holm.guilds.rank(player) end

---Reports whether two players are in one guild.
---@param one Actor
---@param other Actor
---@return boolean
function holm.guilds.together(one, other) end

---Has a member invite the player of that name, if their rank allows it.
---@param player Actor
---@param name string
---@return boolean ok
---@return string? refusal
function holm.guilds.invite(player, name) end

---Takes a player out of their guild. A leader is followed by the highest in rank.
---@param player Actor
---@return boolean ok
---@return string? refusal
function holm.guilds.leave(player) end

holm.hints = {}

---Returns the name of the first hint that a player has not done, or "".
---@param player Actor
---@return string
function holm.hints.step(player) end

---Marks a hint as done, whatever its goal.
---@param player Actor
---@param hint string
function holm.hints.finish(player, hint) end

holm.instances = {}

---Runs before a player enters an instance, and can refuse. Only while loading.
---@param handler fun(player: Actor, name: string)
function holm.instances.on_enter(handler) end

---Takes a player into their copy of the instance of that name.
---@param player Actor
---@param name string
---@return boolean ok
---@return string? refusal
function holm.instances.enter(player, name) end

---Returns the name of the instance that a player is in, or "".
---@param player Actor
---@return string
function holm.instances.inside(player) end

---Takes a player back to where they entered.
---@param player Actor
---@return boolean ok
---@return string? refusal
function holm.instances.leave(player) end

holm.land = {}

---Adds a check that can refuse a change. A preview asks it about many cells at each step, so keep it short. Only while loading.
---@param handler fun(actor: Actor, at: Place, change: land.Change)
function holm.land.guard(handler) end

---Adds a test for actors whom no guard refuses. Only while loading.
---@param handler fun(actor: Actor): boolean
function holm.land.exempt(handler) end

---Refuses a change that an actor has no right to make, or that has no cell to be made on. It does not look at reach.
---@param actor Actor
---@param at Place|string
---@param change land.Change
---@return boolean ok
---@return string? refusal
function holm.land.check(actor, at, change) end

---A Change is what an actor would do to a cell.
---@alias land.Change "build"|"demolish"|"dig"|"farm"|"clear"|"claim"

holm.leaderboards = {}

---Returns a player's best score on a board, if they have one.
---@param player Actor
---@param board string
---@return integer?
function holm.leaderboards.score(player, board) end

---Adds to a player's score on a board where the highest is best.
---@param player Actor
---@param board string
---@param amount integer
---@return boolean ok
---@return string? refusal
function holm.leaderboards.add(player, board, amount) end

---Gives a player a score from 0 to 10^15, which counts if it is their best.
---@param player Actor
---@param board string
---@param value integer
---@return boolean ok
---@return string? refusal
function holm.leaderboards.submit(player, board, value) end

---Opens a board for a player, as it stands now.
---@param player Actor
---@param board string
---@return boolean ok
---@return string? refusal
function holm.leaderboards.show(player, board) end

holm.locks = {}

---Reports whether an actor carries a key to a thing's lock, even in a pouch, or needs none.
---@param actor Actor
---@param thing Entity
---@return boolean
function holm.locks.has_key(actor, thing) end

---Adds a test for actors who have the key to every lock. Only while loading.
---@param handler fun(actor: Actor): boolean
function holm.locks.exempt(handler) end

---Runs when an actor has just locked a door or a chest, or fitted its lock. A refusal undoes that. Only while loading.
---@param handler fun(actor: Actor, thing: Entity)
function holm.locks.on_lock(handler) end

---Reports whether a door or a chest opens only for those who have its key.
---@param thing Entity
---@return boolean
function holm.locks.locked(thing) end

---Has an actor with its key lock a chest, or shut and lock a door.
---@param actor Actor
---@param thing Entity
---@return boolean ok
---@return string? refusal
function holm.locks.lock(actor, thing) end

---Has an actor with its key leave a door or a chest for anyone to open.
---@param actor Actor
---@param thing Entity
---@return boolean ok
---@return string? refusal
function holm.locks.unlock(actor, thing) end

holm.loot = {}

---Makes what a table gives in an entity's bag. What does not fit waits for room.
---@param table string
---@param into Entity
---@return boolean ok
---@return string? refusal
function holm.loot.roll(table, into) end

---Rolls a table and makes nothing. Each item is listed once.
---@param zone Zone
---@param table string
---@return loot.Drop[]?
---@return string? refusal
function holm.loot.draw(zone, table) end

---A Drop is an amount of an item.
---@class loot.Drop
---@field item? Proto|string
---@field count? integer

holm.mail = {}

---Mails up to 200 letters of text, and up to four stacks from the sender's bag, to the player of that name. If it cannot be delivered, the stacks come back.
---@param sender Actor
---@param name string
---@param text string
---@param stacks Entity[]
---@return boolean ok
---@return string? refusal
function holm.mail.send(sender, name, text, stacks) end

---Shows a player their letters.
---@param player Actor
function holm.mail.open(player) end

---Returns how many letters a player has not opened.
---@param player Actor
---@return integer
function holm.mail.unread(player) end

holm.makers = {}

---Marks an object, or all of a stack, as an actor's work. An unsigned kind of item is left as it is.
---@param thing Entity
---@param maker Actor
function holm.makers.sign(thing, maker) end

---Returns who made a thing, if anyone did.
---@param thing Entity
---@return makers.Maker?
function holm.makers.of(thing) end

---A Maker is who made a thing, with the name that they had then.
---@class makers.Maker
---@field id? ID
---@field name? string

holm.markets = {}

---Ends all of a market's orders, and sends what they hold to their owners, wherever they are. What has no player to go to goes to the actor. Call it before removing a market; to anything else it does nothing.
---@param market Entity
---@param actor Actor
---@return boolean ok
---@return string? refusal
function holm.markets.close(market, actor) end

---Runs when an actor has bought or sold something by meeting an order that waited. A refusal undoes the trade. Only while loading.
---@param handler fun(actor: Actor, market: Entity, item: Proto, count: integer)
function holm.markets.on_trade(handler) end

holm.minting = {}

---Runs for each stack of coins that has been struck, before it is in its minter's bag. A refusal undoes the minting. Only while loading.
---@param handler fun(minter: Actor, stack: Entity)
function holm.minting.on_mint(handler) end

---Reports whether a kind of item is struck in a currency.
---@param item Proto|string
---@return boolean
function holm.minting.is_coin(item) end

---Returns the currency that an actor mints, if they have one.
---@param minter Actor
---@return string?
function holm.minting.currency(minter) end

---Returns the currency of a stack, if it was struck in one.
---@param stack Entity
---@return string?
function holm.minting.of(stack) end

---Has a player ask for a currency of their own. They are told within a moment whether the name was free.
---@param player Actor
---@param name string
---@return boolean ok
---@return string? refusal
function holm.minting.found(player, name) end

holm.money = {}

---Returns the item that is money, if the game has one.
---@return Proto?
function holm.money.item() end

---Returns how much money lies in an actor's bag.
---@param actor Actor
---@return integer
function holm.money.balance(actor) end

---Destroys money in an actor's bag. If there is too little, it takes none and returns a refusal.
---@param actor Actor
---@param amount integer
---@return boolean ok
---@return string? refusal
function holm.money.pay(actor, amount) end

---Makes up to 256 stacks of money for an actor. What does not fit the bag waits for room.
---@param actor Actor
---@param amount integer
---@return boolean ok
---@return string? refusal
function holm.money.earn(actor, amount) end

---Returns a price times a count. It is refused if either is negative, or the total is over 10¹⁵.
---@param price integer
---@param count integer
---@return integer?
---@return string? refusal
function holm.money.times(price, count) end

---Adds two amounts, and is refused as `times` is. Only while loading.
---@param a integer
---@param b integer
---@return integer?
---@return string? refusal
function holm.money.sum(a, b) end

---Spells an amount for players, such as "1,250 coins".
---@param amount integer
---@return string
function holm.money.format(amount) end

holm.mortality = {}

---Runs when one person has raised another, and can refuse that. Only while loading.
---@param handler fun(helper: Actor, risen: Actor)
function holm.mortality.on_resurrect(handler) end

holm.needs = {}

---Has an actor eat or drink one of a stack, whoever holds that. It is refused if the actor has no need of it.
---@param eater Actor
---@param stack Entity
---@return boolean ok
---@return string? refusal
function holm.needs.feed(eater, stack) end

---Runs when one of an actor's needs comes to a low stage, or starts to kill. state is a few words, such as "hungry". Only while loading.
---@param handler fun(actor: Actor, need: string, state: string)
function holm.needs.on_want(handler) end

---Runs for each need that an actor has just met: by eating, by drinking or by lying down to sleep. Only while loading.
---@param handler fun(actor: Actor, need: string)
function holm.needs.on_restore(handler) end

---Returns the percentage of a need that an actor has left. It is 100 for one without needs.
---@param actor Actor
---@param need string
---@return integer?
---@return string? refusal
function holm.needs.level(actor, need) end

---Adds a percentage to one of an actor's needs. A negative one takes away.
---@param actor Actor
---@param need string
---@param percent integer
---@return boolean ok
---@return string? refusal
function holm.needs.restore(actor, need, percent) end

---Meets all of an actor's needs.
---@param actor Actor
---@return boolean ok
---@return string? refusal
function holm.needs.fill(actor) end

holm.parties = {}

---Returns a word that stands for a player's party, or "" if they are in none. It can be a private copy's key.
---@param player Actor
---@return string
function holm.parties.key(player) end

---Reports whether two players are in one party.
---@param one Actor
---@param other Actor
---@return boolean
function holm.parties.together(one, other) end

---Returns the names of all in a player's party, wherever they are.
---@param player Actor
---@return string[]
function holm.parties.members(player) end

---Reports whether a player leads a party.
---@param player Actor
---@return boolean
function holm.parties.leads(player) end

---Returns the other members of a player's party who are near enough to share credit.
---@param player Actor
---@return Actor[]
function holm.parties.near(player) end

---Has a player invite the one of that name, and start a party if need be.
---@param player Actor
---@param name string
---@return boolean ok
---@return string? refusal
function holm.parties.invite(player, name) end

---Takes a player out of their party.
---@param player Actor
---@return boolean ok
---@return string? refusal
function holm.parties.leave(player) end

holm.people = {}

---Returns a player's friends, with those who are online first.
---@param player Actor
---@return people.Friend[]
function holm.people.friends(player) end

---Says a line to the player of that name alone, in any zone. If they do not get it, the speaker is told why.
---@param speaker Actor
---@param name string
---@param text string
---@return boolean ok
---@return string? refusal
function holm.people.whisper(speaker, name, text) end

---Stops chat, whispers, invitations and mail from the player of that name, and ends a friendship with them.
---@param player Actor
---@param name string
---@return boolean ok
---@return string? refusal
function holm.people.ignore(player, name) end

---Undoes `ignore`.
---@param player Actor
---@param name string
---@return boolean ok
---@return string? refusal
function holm.people.unignore(player, name) end

---Reports whether a player ignores the one of that name.
---@param player Actor
---@param name string
---@return boolean
function holm.people.ignores(player, name) end

---A Friend is one of a player's friends.
---@class people.Friend
---@field name? string
---@field online? boolean

holm.possession = {}

---Moves the player who steers an actor to one of their folk, or back to their character if npc is 0 or its id.
---@param steered Actor
---@param npc ID
---@return boolean ok
---@return string? refusal
function holm.possession.enter(steered, npc) end

holm.practice = {}

holm.programs = {}

---Returns a person's script, or "".
---@param person Actor
---@return string
function holm.programs.source(person) end

---Gives a person a script and starts it, with the memory of the last. One that has a mistake is kept but does not run, and its status says why. "" removes the script and its memory. Nobody's rights are checked.
---@param person Actor
---@param source string
---@return boolean ok
---@return string? refusal
function holm.programs.set_source(person, source) end

---Stops a person's script, or starts it again.
---@param person Actor
---@param running boolean
function holm.programs.set_running(person, running) end

---Returns how a person's script is doing.
---@param person Actor
---@return programs.Status
function holm.programs.status(person) end

---Returns the last 40 lines of what a person's script has printed, and of its errors.
---@param person Actor
---@return programs.Line[]
function holm.programs.log(person) end

---Runs when a script has something to tell its owner: an alert of its own, an error, or why it was stopped. Only while loading.
---@param handler fun(person: Actor, text: string)
function holm.programs.on_alert(handler) end

---A Status says how a script is doing.
---@class programs.Status
---@field running? boolean False for one that was stopped, has a mistake or met a limit.
---@field fault? string Says what went wrong in its last turn or why it stopped, at Line. It is "" if all is well.
---@field line? integer
---@field steps? integer What its last turn took, and `owner_steps` what all of its owner's scripts in the zone took in the last second.
---@field max_steps? integer Steps is what its last turn took, and `owner_steps` what all of its owner's scripts in the zone took in the last second.
---@field owner_steps? integer
---@field max_owner_steps? integer
---@field memory? integer How many bytes it keeps.
---@field max_memory? integer Memory is how many bytes it keeps.

---A Line is one line of a script's log.
---@class programs.Line
---@field number? integer One more than that of the line before.
---@field text? string

holm.quests = {}

---Runs when a player has started a quest. Only while loading.
---@param handler fun(player: Actor, quest: string)
function holm.quests.on_start(handler) end

---Runs when a player has come to a stage of a quest. Only while loading.
---@param handler fun(player: Actor, quest: string, stage: string)
function holm.quests.on_stage(handler) end

---Runs when a player has finished a quest and been given its reward. Only while loading.
---@param handler fun(player: Actor, quest: string)
function holm.quests.on_finish(handler) end

---Reports whether a player has ever finished a quest.
---@param player Actor
---@param quest string
---@return boolean
function holm.quests.done(player, quest) end

---Returns how many different quests a player has finished.
---@param player Actor
---@return integer
function holm.quests.finished(player) end

---Returns the name of the stage that a player is at, or "" if they are not on the quest.
---@param player Actor
---@param quest string
---@return string
function holm.quests.stage(player, quest) end

---Reports whether `start` would start a quest.
---@param player Actor
---@param quest string
---@return boolean
function holm.quests.can_start(player, quest) end

---Puts a player on a quest, or refuses one who does not meet its requirements. One that they set aside goes on where it was.
---@param player Actor
---@param quest string
---@return boolean ok
---@return string? refusal
function holm.quests.start(player, quest) end

---Ends the stage that a player is at, whatever its goals, and takes nothing from them. After the last, the quest is done.
---@param player Actor
---@param quest string
---@return boolean ok
---@return string? refusal
function holm.quests.advance(player, quest) end

holm.ships = {}

---Adds a check that can refuse a player's fitting, unfitting and boarding. Only while loading.
---@param handler fun(player: Actor)
function holm.ships.guard(handler) end

---Runs after `fit` or `unfit` has moved a device. A refusal undoes that. Only while loading.
---@param handler fun(ship: Actor, device: Entity, fitted: boolean)
function holm.ships.on_fit(handler) end

---Runs after `board` has changed an actor's hull. A refusal undoes that. Only while loading.
---@param handler fun(ship: Actor, hull: Entity)
function holm.ships.on_board(handler) end

---Puts a device that an actor has, in any bag or box, in a free slot of its hull. slot is the kind of slot, or "" for the one that suits.
---@param ship Actor
---@param device Entity
---@param slot string
---@return boolean ok
---@return string? refusal
function holm.ships.fit(ship, device, slot) end

---Takes a device out of an actor's hull, and puts it in the hold. One that was lent is destroyed.
---@param ship Actor
---@param device Entity
---@return boolean ok
---@return string? refusal
function holm.ships.unfit(ship, device) end

---Turns a fitted device on or off, which may be done in flight. One that is off gives no stats and does not fire.
---@param ship Actor
---@param device Entity
---@param on boolean
---@return boolean ok
---@return string? refusal
function holm.ships.switch(ship, device, on) end

---Has an actor fly a hull that it has, in any bag or box. The hull that it leaves goes where that one lay, unless it was lent.
---@param ship Actor
---@param hull Entity
---@return boolean ok
---@return string? refusal
function holm.ships.board(ship, hull) end

---Runs after a ship has put a stack in a container. A refusal undoes that. Only while loading.
---@param handler fun(ship: Actor, container: Entity)
function holm.ships.on_jettison(handler) end

---Puts a stack from a ship's hold in a container beside it, which anyone may scoop.
---@param ship Actor
---@param stack Entity
---@return Entity?
---@return string? refusal
function holm.ships.jettison(ship, stack) end

---Shows a player the window in which they fit their ship.
---@param player Actor
function holm.ships.open_fitting(player) end

---Reports whether a kind of item is a hull.
---@param item Proto|string
---@return boolean
function holm.ships.is_hull(item) end

---Returns the kind of slot that a kind of item goes in, or "" if it is no device.
---@param item Proto|string
---@return string
function holm.ships.slot_of(item) end

---Returns how many slots of a kind a kind of hull has.
---@param hull Proto|string
---@param slot string
---@return integer
function holm.ships.slots(hull, slot) end

---Returns the hull that an actor flies.
---@param ship Actor
---@return Entity?
function holm.ships.hull(ship) end

---Returns what is fitted in a hull, switched on or off.
---@param hull Entity
---@return Entity[]
function holm.ships.devices(hull) end

holm.shops = {}

---Returns what a keeper would pay for some of a stack, or is refused as the sale would be.
---@param keeper Entity
---@param stack Entity
---@param count integer
---@return integer?
---@return string? refusal
function holm.shops.quote(keeper, stack, count) end

---Has a player sell some of a stack in their bag to a keeper.
---@param player Actor
---@param keeper Entity
---@param stack Entity
---@param count integer
---@return boolean ok
---@return string? refusal
function holm.shops.sell(player, keeper, stack, count) end

---Runs when a player has bought new items, for a total. A refusal undoes the purchase. Only while loading.
---@param handler fun(player: Actor, item: Proto, count: integer, total: integer)
function holm.shops.on_buy(handler) end

---Runs when a player has sold items, for a total. A refusal undoes the sale. Only while loading.
---@param handler fun(player: Actor, item: Proto, count: integer, total: integer)
function holm.shops.on_sell(handler) end

---Returns the price with which an item is defined, or 0.
---@param item Proto|string
---@return integer
function holm.shops.price(item) end

---Shows a player the shop that an object or a creature keeps, until they walk away.
---@param player Actor
---@param keeper Entity
---@return boolean ok
---@return string? refusal
function holm.shops.open(player, keeper) end

---Has a player buy from a keeper: all of the count, or none.
---@param player Actor
---@param keeper Entity
---@param item Proto|string
---@param count integer
---@return boolean ok
---@return string? refusal
function holm.shops.buy(player, keeper, item, count) end

holm.spells = {}

---Puts a buff on a living actor, by its stacking rule. Its damage is that of from, which may be nil.
---@param actor? Actor
---@param buff string
---@param from? Actor
---@return boolean ok
---@return string? refusal
function holm.spells.buff(actor, buff, from) end

---Takes a buff off an actor.
---@param actor Actor
---@param buff string
function holm.spells.cure(actor, buff) end

---Returns how many stacks of a buff an actor bears, and for how much longer.
---@param actor Actor
---@param buff string
---@return integer
---@return number
function holm.spells.buffed(actor, buff) end

---Runs as a spell goes off. It can change its amounts, or refuse it. Only while loading.
---@param handler fun(cast: spells.Cast)
function holm.spells.on_cast(handler) end

---Runs for each actor that a spell has reached. Only while loading.
---@param handler fun(caster: Actor, target: Actor, spell: string)
function holm.spells.on_land(handler) end

---Has an actor begin a spell, known or not, or refuses with the reason. target may be nil.
---@param caster? Actor
---@param spell string
---@param target? Actor
---@return boolean ok
---@return string? refusal
function holm.spells.cast(caster, spell, target) end

---Reports whether Cast would begin. target may be nil.
---@param caster? Actor
---@param spell string
---@param target? Actor
---@return boolean
function holm.spells.can_cast(caster, spell, target) end

---Reports whether an actor is in the middle of a spell.
---@param actor Actor
---@return boolean
function holm.spells.casting(actor) end

---Ends the spell that an actor is casting, at no cost.
---@param actor Actor
function holm.spells.interrupt(actor) end

---Returns how much an actor has of a resource, and how much it can have.
---@param actor Actor
---@param resource string
---@return integer
---@return integer
function holm.spells.resource(actor, resource) end

---Gives an actor some of a resource, or drains it, keeping it between 0 and full.
---@param actor Actor
---@param resource string
---@param amount integer
---@return boolean ok
---@return string? refusal
function holm.spells.add_resource(actor, resource, amount) end

---Reports whether an actor has a spell in its book.
---@param actor Actor
---@param spell string
---@return boolean
function holm.spells.knows(actor, spell) end

---Puts a spell in an actor's book. It is refused if the spell is there already.
---@param actor Actor
---@param spell string
---@return boolean ok
---@return string? refusal
function holm.spells.teach(actor, spell) end

---Takes a spell that was taught out of an actor's book.
---@param actor Actor
---@param spell string
function holm.spells.forget(actor, spell) end

---A Cast is a spell that is about to be paid for and go off.
---@class spells.Cast
---@field caster? Actor
---@field target? Actor
---@field spell? string
---@field damage? integer Damage and `heal` are for each that it reaches.
---@field heal? integer Damage and `heal` are for each that it reaches.

holm.stations = {}

---Runs when a player or a creature has docked at a station. A refusal keeps them out. Only while loading.
---@param handler fun(ship: Actor, station: Entity)
function holm.stations.on_dock(handler) end

---Runs when one has flown out of a station. A refusal keeps them in. Only while loading.
---@param handler fun(ship: Actor, station: Entity)
function holm.stations.on_undock(handler) end

---Returns what the station at which a ship is docked would charge to make its hull whole.
---@param ship Actor
---@return integer?
---@return string? refusal
function holm.stations.repair_cost(ship) end

---Has a docked pilot pay to mend their hull, as far as their money goes.
---@param pilot Actor
---@return boolean ok
---@return string? refusal
function holm.stations.repair(pilot) end

---Returns a pilot's warehouse at a station, which has a bag like any entity.
---@param pilot Actor
---@param station Entity
---@return Entity?
---@return string? refusal
function holm.stations.warehouse(pilot, station) end

---Like `warehouse` for their ships.
---@param pilot Actor
---@param station Entity
---@return Entity?
---@return string? refusal
function holm.stations.hangar(pilot, station) end

---Adds a button to the window of a kind of station. Only while loading.
---@param station string
---@param label string
---@param handler fun(pilot: Actor, station: Entity)
function holm.stations.service(station, label, handler) end

holm.stats = {}

---Returns what players call a stat.
---@param stat string
---@return string
function holm.stats.title(stat) end

---Reports whether the game has a stat of that name.
---@param stat string
---@return boolean
function holm.stats.defined(stat) end

---Returns the items that give an actor their stats: what it wears, and its ship's hull and devices.
---@param actor Actor
---@return Entity[]
function holm.stats.equipment(actor) end

---Reports whether an item gives its stats when worn, as all do at first.
---@param item Entity
---@return boolean
function holm.stats.is_on(item) end

---Switches an item on or off.
---@param item Entity
---@param on boolean
function holm.stats.set_on(item, on) end

---Adds to a stat of an actor or an item for good. A negative amount takes away.
---@param to Entity
---@param stat string
---@param amount integer
---@return boolean ok
---@return string? refusal
function holm.stats.grant(to, stat, amount) end

---Returns an actor's total of a stat, or 0 if the game has none of that name. For a per_weapon stat it is that of the first weapon.
---@param actor Actor
---@param stat string
---@return integer
function holm.stats.get(actor, stat) end

---Reports whether a kind of item is a weapon.
---@param item Proto|string
---@return boolean
function holm.stats.is_weapon(item) end

---Returns the weapons in an actor's equipment that are switched on.
---@param actor Actor
---@return Entity[]
function holm.stats.weapons(actor) end

---Returns a stat as it is for one of an actor's weapons, bonuses included. With no weapon it is that of bare hands or claws.
---@param actor Actor
---@param item Entity
---@param stat string
---@return integer
function holm.stats.with_weapon(actor, item, stat) end

---Returns an item's own amount of a stat, with all that has been added to it.
---@param item Entity
---@param stat string
---@return integer
function holm.stats.of_item(item, stat) end

holm.towns = {}

---Has a member pay for a stone where they stand. It is the hall if the town has none.
---@param player Actor
---@return boolean ok
---@return string? refusal
function holm.towns.claim(player) end

---Returns the name of the town whose land a place is, if it is any town's and is loaded.
---@param zone Zone
---@param place Place|string
---@return string?
function holm.towns.at(zone, place) end

---Has a player pay for a new town and lead it. Its hall stands where they do. If the name turns out to be taken, they are told and paid back.
---@param player Actor
---@param name string
---@return boolean ok
---@return string? refusal
function holm.towns.found(player, name) end

---Returns the name of a player's town, or "" if they are in none.
---@param player Actor
---@return string
function holm.towns.name(player) end

---Returns a word that stands for a player's town, or "". No later town has it again.
---@param player Actor
---@return string
function holm.towns.key(player) end

---Returns the name of a player's role, or "".
---@param player Actor
---@return string
function holm.towns.role(player) end

---Reports whether a player's role has a right, such as "build".
---@param player Actor
---@param right string
---@return boolean
function holm.towns.may(player, right) end

holm.trade = {}

---Runs when two players have swapped their offers. A refusal undoes the swap. Only while loading.
---@param handler fun(a: Actor, b: Actor)
function holm.trade.on_trade(handler) end

---Returns the player with whom a player is trading.
---@param player Actor
---@return Actor?
function holm.trade.partner(player) end

---Returns the stacks that a player has put up.
---@param player Actor
---@return Entity[]
function holm.trade.offer(player) end

---Has a player ask another to trade.
---@param player Actor
---@param other Actor
---@return boolean ok
---@return string? refusal
function holm.trade.ask(player, other) end

---Ends a player's trade, if they have one, and gives both their offers back.
---@param player Actor
---@return boolean ok
---@return string? refusal
function holm.trade.cancel(player) end

holm.wilderness = {}

---Gives a plot on floor 0 the land that the biomes describe. A game's own generator can call it, and then add to it.
---@param plot Plot
function holm.wilderness.fill(plot) end

holm.writing = {}

---Runs when an actor is about to write on a thing, and can refuse that. Only while loading.
---@param handler fun(writer: Actor, thing: Entity, text: string)
function holm.writing.on_write(handler) end

---Returns what is written on a thing, and its writer's name. Both are "" for a blank one.
---@param thing Entity
---@return string
---@return string
function holm.writing.read(thing) end

---A Player is a character and its client. It can do only what a person at the keyboard can, except through `exec`, `give` and `travel`.
do
---@class Player
local Player = {}

---Does the quick action, such as to attack, to what the player carries or sees of that name.
---@param name string
function Player:click(name) end

---Makes the nearest thing of that name the player's target.
---@param name string
function Player:select(name) end

---Opens the menu of what the player carries or sees of that name, and picks the first action whose label contains some text.
---@param name string
---@param label string
function Player:act(name, label) end

---Returns the title and description of what the player carries or sees of that name.
---@param name string
---@return string
function Player:tooltip(name) end

---Opens a panel from the player's menu.
---@param panel string
function Player:open(panel) end

---Returns the numbers and words that the player has seen rise from things.
---@return string[]
function Player:floats() end

---Drops the connection without logging out. Unless the server crashes, the character stays for a while.
function Player:disconnect() end

---Begins to log in a player who has left, without waiting for that.
function Player:connect() end

---Returns the id of the player's actor.
---@return ID
function Player:id() end

---Logs out.
function Player:leave() end

---Reports whether the character has ended for good, which also logs its player out.
---@return boolean
function Player:retired() end

---Gives the player's account a role, such as "admin", and reconnects.
---@param role string
function Player:set_role(role) end

---Runs `handler` as a handler on the player's actor, to set a scene or to look behind it. If it is refused or fails, so does the test.
---@param handler fun(actor: Actor)
function Player:exec(handler) end

---Makes items in the player's bag.
---@param item string
---@param count integer
function Player:give(item, count) end

---Moves the player at once to a place that a map names, given as "zone:place".
---@param place string
function Player:travel(place) end

---Tries to take one step.
---@param dir Dir
function Player:step(dir) end

---Walks to a cell on the player's floor, or as near as there is a way.
---@param x integer
---@param y integer
function Player:walk_to(x, y) end

---Walks up to the nearest thing in view with that name, and uses it, talks to it or picks it up.
---@param name string
function Player:use(name) end

---Uses, wears or takes off an item.
---@param item string
function Player:use_item(item) end

---Drops some of the player's first stack of an item, or all of it if count is 0.
---@param item string
---@param count integer
function Player:drop(item, count) end

---Types a line of chat, or a command that starts with a slash.
---@param text string
function Player:say(text) end

---Turns to the dialogue's last page, and picks the first choice that contains some text.
---@param text string
function Player:choose(text) end

---Presses the first button of an open panel whose label contains some text.
---@param panel string
---@param label string
function Player:press(panel, label) end

---Types into the first field or text area of an open panel whose prompt contains some text, and submits it.
---@param panel string
---@param prompt string
---@param line string
function Player:fill(panel, prompt, line) end

---Returns what the first text area of an open panel whose prompt contains some text starts with.
---@param panel string
---@param prompt string
---@return string
function Player:written(panel, prompt) end

---Picks a cell on the player's floor with the cursor of an open panel.
---@param panel string
---@param x integer
---@param y integer
function Player:pick(panel, x, y) end

---Reports whether the cursor of an open panel shows that a cell will do.
---@param panel string
---@param x integer
---@param y integer
---@return boolean
function Player:fits(panel, x, y) end

---Closes a window.
---@param panel string
function Player:close(panel) end

---Flies to a point of the player's star system, and waits until it is there or has been stopped.
---@param x integer
---@param y integer
function Player:fly_to(x, y) end

---Like `fly_to` without the wait.
---@param x integer
---@param y integer
function Player:head_for(x, y) end

---Stops the player's ship. One that is docked undocks.
function Player:stop() end

---Flies to within a distance of the nearest contact of that name, and waits until it is there. 0 is within reach.
---@param name string
---@param distance integer
function Player:approach(name, distance) end

---Flies to the nearest contact of that name, and waits until it has docked or been refused.
---@param name string
function Player:dock(name) end

---Starts following the nearest contact of that name. With a distance of 0 the server chooses.
---@param name string
---@param distance integer
function Player:follow(name, distance) end

---Starts circling the nearest contact of that name. With a distance of 0 the server chooses.
---@param name string
---@param distance integer
function Player:orbit(name, distance) end

---Starts flying away from the nearest contact of that name.
---@param name string
function Player:flee(name) end

---Returns where the player's ship is, to the nearest units.
---@return integer
---@return integer
function Player:point() end

---Reports whether the player's ship is at a station.
---@return boolean
function Player:docked() end

---Returns what the player's ship is doing, in the words of `actor:course`.
---@return string
function Player:course() end

---Returns how many of an item the player holds and wears.
---@param item string
---@return integer
function Player:items(item) end

---Returns where the player stands.
---@return integer
---@return integer
---@return integer
function Player:cell() end

---Returns the health that the player is shown.
---@return integer
---@return integer
function Player:health() end

---Reports whether another thing with that name is in view.
---@param name string
---@return boolean
function Player:sees(name) end

---Returns the choices on the page of dialogue that is being shown.
---@return string[]
function Player:choices() end

---Returns the text of each widget in a panel, from the top. It is empty if the panel is closed.
---@param panel string
---@return string[]
function Player:panel(panel) end

---Checks how many of an item the player holds and wears.
---@param item string
---@param count integer
function Player:want_items(item, count) end

---Checks which zone the player is in, and on which cell.
---@param zone string
---@param x integer
---@param y integer
function Player:want_at(zone, x, y) end

---Checks that the player got a notice or a refusal that contains some text, after the one that the last `want_told` found.
---@param text string
function Player:want_told(text) end

---Like `want_told` for chat, and for what creatures say. Each line reads "Speaker: text".
---@param text string
function Player:want_heard(text) end

---Turns the dialogue's pages until one contains some text. It makes no choice.
---@param text string
function Player:want_page(text) end

---Checks that a panel is open, with a widget that contains some text.
---@param panel string
---@param text string
function Player:want_panel(panel, text) end

---Checks the state of the nearest object with that name.
---@param object string
---@param state string
function Player:want_state(object, state) end

---Checks one of the player's variables.
---@param name string
---@param value Value
function Player:want_var(name, value) end

---Checks how full the first bar with that label is, in an open panel.
---@param panel string
---@param label string
---@param value integer
function Player:want_gauge(panel, label, value) end
end

---A World is a game under test.
do
---@class World
local World = {}

---Keeps anything from being saved or loaded, or lets that go on. A crash ends it too.
---@param stalled boolean
function World:stall_disk(stalled) end

---Returns how many shared entities, such as guilds, the save holds.
---@return integer
function World:shared_count() end

---Logs a player in. A name that has played before comes back as it was saved.
---@param name string
---@return Player
function World:join(name) end

---Lets time pass, rounded up to whole ticks.
---@param span Duration
function World:run(span) end

---Stops the server as Ctrl+C does, and starts it again. Its players reconnect.
function World:restart() end

---Like `restart` with no warning: whatever was not yet saved is lost.
function World:crash() end

---Puts the game in force again with some files changed, while players stay connected. The keys are paths, and empty text removes a file. It returns the problems, and "" if there are none; with any, the old content goes on.
---@param files table<string, string>
---@return string
function World:reload(files) end

---Runs `handler` as a handler in the zone of that name. If it is refused or fails, so does the test.
---@param zone string
---@param handler fun(zone: Zone)
function World:exec(zone, handler) end

---Makes an object, a creature or one item on floor 0 of the starting zone. A player must be near.
---@param name string
---@param x integer
---@param y integer
---@return ID
function World:spawn(name, x, y) end

---Checks that a handler has just failed with an error that contains some text, in its message or its place. That failure is then forgiven.
---@param text string
function World:want_error(text) end

---Checks that for each item, what the save holds is what was made less what was destroyed.
function World:want_balanced() end
end
