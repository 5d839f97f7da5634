-- Run these with `holm test`. Each gets a new world, in which time passes only when asked to.

holm.test("a picked bush grows back, even across a restart", function(world)
  local ada = world:join("Ada")
  ada:use("berry_bush")
  ada:want_items("berries", 1)

  world:restart()
  ada:use("berry_bush")
  ada:want_items("berries", 1)

  world:run(6)
  ada:want_state("berry_bush", "ripe")
  ada:use("berry_bush")
  ada:want_items("berries", 2)
end)

holm.test("berries heal a little", function(world)
  local ada = world:join("Ada")
  ada:exec(function(actor) actor:set_health(50) end)
  ada:give("berries", 2)
  ada:use_item("berries")
  assert(ada:health() >= 56, "she was not healed")
  ada:want_items("berries", 1)
end)
