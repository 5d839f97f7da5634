-- Plays the whole story as a pilot would, with nothing given to them. If a change of numbers makes it unwinnable, this fails.

local function shows(pilot, panel, text)
  return table.concat(pilot:panel(panel), "\n"):find(text, 1, true) ~= nil
end

local function asked(pilot, text)
  return shows(pilot, "quests.tracker", text)
end

-- Repeats a step until something holds.
local function keep_on(what, done, step)
  for _ = 1, 90 do
    if done() then
      return
    end
    step()
  end
  error("gave up on " .. what)
end

local function mine(world, pilot, rock, ore, count)
  keep_on(ore, function() return pilot:items(ore) >= count end, function()
    pilot:use(rock)
    world:run(8)
  end)
end

local function deal(pilot, tab, title, times)
  pilot:press("stations", "Shop")
  pilot:press("shops", tab)
  for _ = 1, 2 do
    if not shows(pilot, "shops", title) then
      pilot:press("shops", "Next")
    end
  end
  for _ = 1, times or 1 do
    pilot:press("shops", title)
  end
  pilot:close("shops")
end

local function fit(pilot, title, item)
  deal(pilot, "Buy", title)
  pilot:act(item, "Fit")
end

local function talk(pilot, ...)
  pilot:press("stations", "Talk")
  for _, choice in ipairs({ ... }) do
    pilot:choose(choice)
  end
end

-- A hit calls a jump off, so it may take several tries.
local function jump(world, pilot, system)
  local function arrived()
    local zone
    pilot:exec(function(ship) zone = ship:zone():name() end)
    return zone == system
  end
  pilot:stop()
  keep_on("the jump to " .. system, arrived, function()
    pilot:say("/jump " .. system)
    world:run(9)
  end)
end

-- Fights whatever of a kind is nearest, until the tracker moves on.
local function hunt(world, pilot, foe, next_step)
  keep_on(foe, function() return asked(pilot, next_step) end, function()
    local health, full = pilot:health()
    assert(health > 0, "destroyed while hunting: " .. foe)
    if health < full - 60 and pilot:items("repair_kit") > 0 then
      pilot:use_item("repair_kit")
    end
    if pilot:sees(foe) then
      pilot:click(foe)
      pilot:say("/cast ion_burst")
    end
    world:run(2)
  end)
end

local function land(world, pilot, station)
  keep_on(station, function() return pilot:docked() end, function() pilot:dock(station) world:run(1) end)
  pilot:say("/repair")
end

holm.test("a newcomer can play the story to the Tyrant's end", function(world)
  local ada = world:join("Ada")
  ada:want_told("Welcome to Haven")
  ada:fly_to(108, 18)
  ada:dock("port")
  ada:want_told("Quest done: First Flight")

  ada:fly_to(100, -4)
  mine(world, ada, "iron_rock", "iron_ore", 10)
  ada:dock("port")
  deal(ada, "Sell", "Iron ore", 10)
  ada:want_told("Quest done: Paying Your Way")
  fit(ada, "Deflector", "deflector")
  ada:want_told("Quest done: A Thicker Skin")

  jump(world, ada, "cinder")
  ada:fly_to(-70, 80)
  hunt(world, ada, "raider", "container")
  ada:click("container")
  world:run(4)
  land(world, ada, "refinery")
  talk(ada, "The Marigold")
  ada:want_told("Quest done: The Marigold")

  ada:act("missile_rack", "Fit")
  fit(ada, "Pulse laser", "pulse_laser")
  talk(ada, "real work", "I will do it")
  ada:fly_to(-40, 100)
  hunt(world, ada, "raider", "Go to")
  land(world, ada, "refinery")
  talk(ada, "Smoke Them Out")
  deal(ada, "Buy", "Repair kit", 3)

  jump(world, ada, "rime")
  mine(world, ada, "ice_rock", "ice", 12)
  ada:open("crafting")
  ada:press("crafting", "Fuel cell")
  keep_on("fuel", function() return ada:items("fuel_cell") == 4 end, function() ada:press("crafting", "Make one") world:run(3) end)
  land(world, ada, "shipyard")
  talk(ada, "Cold Comfort")
  ada:want_told("Quest done: Cold Comfort")

  talk(ada, "Who gives", "I will do it")
  jump(world, ada, "veil")
  ada:fly_to(-6, 30)
  keep_on("drones", function() return ada:sees("drone") end, function() ada:approach("relay", 0) world:run(1) end)
  hunt(world, ada, "drone", "log")
  ada:use("relay")
  jump(world, ada, "rime")
  land(world, ada, "shipyard")
  talk(ada, "The Silent Relay")
  ada:want_told("Quest done: The Silent Relay")

  talk(ada, "stop the Tyrant", "I will do it")
  ada:open("ships.fitting")
  for _, title in ipairs({ "Pulse laser", "Pulse laser", "Missile rack", "Deflector", "Ion engine" }) do
    ada:press("ships.fitting", "Fitted: " .. title)
    ada:press("ships.fitting", "Take out")
  end
  deal(ada, "Buy", "Lancer")
  ada:press("stations", "Hangar")
  ada:press("stations", "Board Lancer")
  for _, device in ipairs({ "pulse_laser", "pulse_laser", "missile_rack", "deflector", "ion_engine", "deep_scanner" }) do
    ada:act(device, "Fit")
  end
  fit(ada, "Deflector", "deflector")
  fit(ada, "Pulse laser", "pulse_laser")
  fit(ada, "Overcharger", "overcharger")
  jump(world, ada, "veil")
  jump(world, ada, "maw")
  ada:fly_to(-40, 105)
  ada:fly_to(30, 95)
  hunt(world, ada, "tyrant", "Return to")
  ada:want_heard("Launch the escorts!")
  ada:want_told("Liberator")
  ada:exec(function(pilot) assert(holm.achievements.earned(pilot, "explorer")) end)

  ada:fly_to(-40, 105)
  jump(world, ada, "veil")
  jump(world, ada, "rime")
  land(world, ada, "shipyard")
  talk(ada, "The Tyrant")
  ada:want_items("tyrant_core", 1)
end)
