-- Plays from blank land as players would, with nothing given to them. `exec` is used only to look.
-- If a change of numbers makes the story impossible, or the first ten minutes longer, this fails.

local function shows(player, panel, text)
  return table.concat(player:panel(panel), "\n"):find(text, 1, true) ~= nil
end

local function clock(player)
  local now
  player:exec(function(actor) now = actor:zone():now() end)
  return now
end

-- Returns the cell of the nearest thing of a kind that is not used up.
local function find(player, kind)
  local x, y
  player:exec(function(actor)
    for _, thing in ipairs(actor:zone():near(actor:place(), 24)) do
      if thing:proto():name() == kind and not ({ cut = true, bare = true, spent = true })[thing:state()] then
        x, y = thing:place():cell()
        return
      end
    end
  end)
  return x, y
end

local function gather(world, player, kind, item, count)
  for _ = 1, 40 do
    if player:items(item) >= count then
      return
    end
    local x, y = find(player, kind)
    if x then
      player:walk_to(x, y)
      player:use(kind)
      world:run(2)
    else
      world:run(10) -- for it to grow back
    end
  end
  error("gave up on gathering " .. item)
end

local function craft(world, player, title)
  player:open("crafting")
  player:press("crafting", title)
  player:press("crafting", "Make one")
  world:run(2.1)
  player:close("crafting")
end

local function build(player, title, x, y)
  player:open("building")
  for _ = 1, 4 do
    if not shows(player, "building", title) then
      player:press("building", "Next")
    end
  end
  player:press("building", title)
  player:pick("building.place", x, y)
end

local function drink(world, player)
  local x, y
  player:exec(function(actor)
    local zone, best = actor:zone(), math.huge
    for i = -14, 14 do
      for j = -14, 14 do
        local tile = zone:tile(zone:cell(i, j, 0), "ground")
        if tile and tile:name() == "pond" and i * i + j * j < best then
          x, y, best = i, j + (j < 0 and 1 or -1), i * i + j * j -- the bank
        end
      end
    end
  end)
  player:walk_to(x, y)
  world:run(1)
  player:press("needs.hud", "Drink")
end

-- The hut is built round 2, 0, in the clearing at the start, corners first. Its door faces south.
local walls = { { 1, -1 }, { 3, -1 }, { 1, 1 }, { 3, 1 }, { 2, -1 }, { 1, 0 }, { 3, 0 } }

local function first_ten_minutes(world, ada)
  local function hinted(text) ada:want_panel("hints", text) end
  hinted("sticks")
  gather(world, ada, "branches", "stick", 5)
  hinted("stones")
  gather(world, ada, "loose_stones", "stone", 4)
  hinted("fibre")
  gather(world, ada, "flax", "fibre", 5)
  hinted("stone axe")
  craft(world, ada, "Stone axe")
  assert(ada:tooltip("axe"):find("Made by Ada"))
  hinted("Hunger")
  gather(world, ada, "berry_bush", "berries", 1)
  ada:use_item("berries")
  hinted("Thirst")
  drink(world, ada)
  hinted("campfire")
  ada:walk_to(0, 0)
  build(ada, "Campfire", -1, 3)
  hinted("fell")
  gather(world, ada, "oak", "log", 9)
  hinted("walls")
  ada:walk_to(2, 0)
  for _, at in ipairs(walls) do
    build(ada, "Log wall", at[1], at[2])
  end
  hinted("door")
  ada:walk_to(2, 2)
  build(ada, "Door", 2, 1)
  hinted("bedroll")
  ada:use("door")
  build(ada, "Bedroll", 2, 0)
  hinted("sleep")
  ada:use("bedroll")
  hinted("lock")
end

holm.test("a newcomer who follows the hints sleeps in their own hut with time to spare", function(world)
  local ada = world:join("Ada")
  first_ten_minutes(world, ada)
  -- This player never hesitates, so a real one gets three times as long.
  assert(clock(ada) < 200, "it took " .. clock(ada) .. " seconds")
  assert(not shows(ada, "needs.hud", "Hungry") and not shows(ada, "needs.hud", "Thirsty"))
end)

local function lock_and_mint(world, ada)
  gather(world, ada, "branches", "stick", 3)
  gather(world, ada, "flax", "fibre", 2)
  gather(world, ada, "loose_stones", "stone", 3)
  craft(world, ada, "Stone pick")
  craft(world, ada, "Hammer")
  gather(world, ada, "boulder", "stone", 14)
  gather(world, ada, "copper_vein", "copper_ore", 4)
  gather(world, ada, "oak", "log", 4)
  ada:walk_to(-2, -1)
  build(ada, "Furnace", -3, -1)
  build(ada, "Coin press", -1, -1)
  for _, title in ipairs({ "Copper bar", "Copper bar", "Lock" }) do
    craft(world, ada, title)
  end
  ada:use("coin_press")
  ada:fill("minting", "Name your currency", "Crown")
  world:run(1)
  ada:press("minting", "Mint 20")
  world:run(3)
  ada:want_items("coin", 20)
  ada:walk_to(2, 2)
  ada:act("door", "Fit lock")
  ada:want_items("key", 1)
end

local function keep_a_stall(world, bob)
  gather(world, bob, "branches", "stick", 2)
  gather(world, bob, "loose_stones", "stone", 1)
  gather(world, bob, "flax", "fibre", 4)
  craft(world, bob, "Stone axe")
  gather(world, bob, "oak", "log", 8)
  bob:walk_to(-2, 1)
  build(bob, "Stall", -3, 1)
  bob:use("stall")
  bob:press("markets", "Sell")
  bob:press("markets", "Choose Log")
  bob:fill("markets", "Another currency", "Crown")
  world:run(1)
  bob:press("markets", "Choose Coin (Crown)")
  bob:fill("markets", "How many", "5")
  bob:fill("markets", "Price", "2")
  bob:press("markets", "Confirm")
end

holm.test("two players make a town from nothing, and it outlasts a murder and a crash", function(world)
  local ada = world:join("Ada")
  first_ten_minutes(world, ada)
  lock_and_mint(world, ada)
  local bob = world:join("Bob")
  keep_a_stall(world, bob)
  bob:leave()

  ada:use("stall")
  ada:press("markets", "Buy all")
  ada:want_items("coin", 10)
  gather(world, ada, "flax", "fibre", 5)
  gather(world, ada, "berry_bush", "berries", 8)
  ada:walk_to(0, 20)
  ada:say("/town found Newhope")
  world:run(1)
  ada:want_told("You are now in the town Newhope.")
  ada:walk_to(-1, 2)
  ada:act("campfire", "Call a settler")
  world:run(1)
  ada:fill("folk.call", "Name", "Tam")
  ada:want_told("Tam has come to serve you.")
  craft(world, ada, "Poultice")

  ada:use_item("axe")
  ada:act("Bob", "Attack")
  world:run(60)
  ada:click("corpse")
  world:run(1)
  ada:press("combat.loot", "Take all")
  ada:want_items("axe", 2)

  world:crash()
  bob = world:join("Bob")
  bob:want_panel("mortality.death", "Make a new character")
  ada:act("Bob", "Resurrect")
  world:run(4)
  bob:want_told("Ada has resurrected you.")
  bob:want_items("axe", 0)
  bob:use("stall")
  bob:press("markets", "Collect")
  bob:want_items("coin", 10)
  assert(bob:tooltip("coin"):find("Made by Ada") and bob:sees("Tam"))
  gather(world, bob, "flax", "fibre", 4)
  bob:walk_to(0, 20)
  build(bob, "Bedroll", 0, 19)
  bob:want_told("That land belongs to Newhope.")
  bob:walk_to(-1, 2)

  -- Ada sleeps behind her locked door, where Bob cannot get at her.
  ada:use("door")
  ada:walk_to(2, 0)
  ada:use("door")
  ada:leave()
  bob:use("door")
  bob:want_told("It is locked.")
  bob:act("Ada", "Rob")
  bob:act("Ada", "Attack")
  world:run(60)
  assert(#bob:panel("bodies.rob") == 0)
  ada = world:join("Ada")
  local health, full = ada:health()
  assert(health == full)
  ada:want_items("coin", 10)
end)
