-- Puts a player on a cell of the meadow, and lets the land there wake.
local function place(world, player, x, y, floor)
  player:exec(function(actor) actor:travel(actor:zone():cell(x, y, floor or 0)) end)
  world:run(1)
end

local function hurt(player)
  local health, full = player:health()
  return health < full
end

holm.test("slimes are peaceful until struck, and leave jelly", function(world)
  local ada = world:join("Ada")
  place(world, ada, 51, 36)
  world:run(10)
  assert(ada:sees("slime") and not hurt(ada))

  ada:click("slime")
  world:run(25)
  ada:click("remains")
  world:run(1)
  ada:press("combat.loot", "Take all")
  ada:want_items("jelly", 1)
end)

holm.test("wolves attack on sight, but not in the village", function(world)
  local ada = world:join("Ada")
  world:spawn("wolf", 28, 46)
  world:run(10)
  assert(not hurt(ada), "she was bitten in the village")

  place(world, ada, 70, 35)
  world:run(8)
  assert(hurt(ada), "the wolves let her be")
end)

holm.test("sporelings poison from afar", function(world)
  local ada = world:join("Ada")
  place(world, ada, 49, 16, -1)
  world:run(4)
  ada:exec(function(actor) assert(holm.spells.buffed(actor, "poisoned") > 0) end)
end)

holm.test("a bow uses up arrows", function(world)
  local ada = world:join("Ada")
  ada:give("bow", 1)
  ada:give("arrow", 2)
  ada:use_item("bow")
  place(world, ada, 51, 36)
  ada:click("slime")
  world:run(6)
  ada:want_items("arrow", 0)
end)

holm.test("a party shares a lair, and a stranger has another", function(world)
  local ada, bob, cy = world:join("Ada"), world:join("Bob"), world:join("Cy")
  ada:say("/party invite Bob")
  world:run(1)
  bob:say("/party accept")
  world:run(1)

  local function descend(player)
    local zone
    player:travel("meadow:hall")
    player:use("lair_stairs")
    world:run(1)
    player:exec(function(actor) zone = actor:zone():name() end)
    return zone
  end
  assert(descend(cy) == "meadow")
  cy:want_told("Your nerve fails you.")

  local theirs = descend(ada)
  assert(theirs:find("^lair@") and descend(bob) == theirs)

  local di = world:join("Di")
  cy:say("/party invite Di")
  world:run(1)
  di:say("/party accept")
  world:run(1)
  local other = descend(cy)
  assert(other:find("^lair@") and other ~= theirs)
end)

holm.test("the Warden warns before it quakes, calls guards, and is ranked when it falls", function(world)
  local ada = world:join("Ada")
  ada:exec(function(actor) actor:travel(holm.place("lair:stairs"):private("test")) end)
  local function strike(amount)
    ada:exec(function(actor)
      holm.combat.damage({ attacker = actor, victim = actor:zone():placed("warden"):actor(), amount = amount, kind = "fire" })
    end)
  end
  place(world, ada, 13, 13)
  ada:want_heard("STAND BACK")
  ada:walk_to(13, 9)
  world:run(1)
  assert(ada:health() > 85, "the quake reached her")

  strike(360)
  assert(not ada:sees("sporeling"))
  strike(1)
  ada:want_heard("RISE")
  assert(ada:sees("sporeling"))

  strike(1000)
  ada:want_told("The Warden falls")
  ada:exec(function(actor) assert(holm.leaderboards.score(actor, "warden")) end)
end)
