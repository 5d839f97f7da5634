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
        x, y = thing:place():x(), thing:place():y()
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
  player:press("building", title)
  player:point("building.place", x, y)
end

local function drink(player)
  local x, y
  player:exec(function(actor)
    local zone, best = actor:zone(), math.huge
    for i = -14, 14 do
      for j = -14, 14 do
        local tile = zone:tile(zone:cell(i, j, 0), "ground")
        if tile and tile:name() == "water" and i * i + j * j < best then
          x, y, best = i, j, i * i + j * j
        end
      end
    end
  end)
  player:walk_to(x, y)
  player:press("needs.hud", "Drink")
end

-- The hut stands round the start, which is open ground. Its door faces south.
local walls = { { -1, -1 }, { 0, -1 }, { 1, -1 }, { -1, 0 }, { 1, 0 }, { -1, 1 }, { 1, 1 } }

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
  drink(ada)
  hinted("campfire")
  ada:walk_to(0, 0)
  build(ada, "Campfire", 2, 2)
  hinted("fell")
  gather(world, ada, "oak", "log", 9)
  hinted("walls")
  ada:walk_to(0, 0)
  for _, at in ipairs(walls) do
    build(ada, "Log wall", at[1], at[2])
  end
  hinted("door")
  ada:walk_to(0, 2)
  build(ada, "Door", 0, 1)
  hinted("bedroll")
  ada:use("door")
  build(ada, "Bedroll", 0, 0)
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
