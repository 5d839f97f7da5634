-- Guard: keeps the place where it was started. It fights wolves, whoever strikes it, and the
-- players named here. Give it a weapon and food, in sight of water.
local RANGE = 8
local function is_enemy(actor)
  return actor.name == "wolf" or actor.title == "Put a name here"
end

-- needs.lua

local function from_post(thing)
  return math.max(math.abs(thing.x - memory.x), math.abs(thing.y - memory.y))
end

local function arm()
  for _, name in ipairs({ "sword", "battle_axe", "spear", "axe" }) do
    local weapon = me:item(name)
    if weapon then return weapon.worn or me:use(weapon) end
  end
end

local function enemy()
  local attacker = me:attacker()
  if attacker and attacker.health > 0 and not attacker.ally then return attacker end
  for _, actor in ipairs(me:actors(RANGE)) do
    if is_enemy(actor) and actor.health > 0 and from_post(actor) <= RANGE then return actor end
  end
end

if not memory.x then memory.x, memory.y = me.x, me.y end
if me:foe() then return end

local foe = enemy()
if foe then
  arm()
  if me:act(foe, "Attack") then me:alert("I am fighting " .. foe.title .. ".") end
elseif not tend_needs() and not me:busy() and from_post(me) > 0 then
  me:walk(memory.x, memory.y)
end
