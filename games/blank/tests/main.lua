-- Run these with `holm test`. Each gets a new world, in which time passes only when asked to.

holm.test("a player is greeted, and can read the sign", function(world)
  local ada = world:join("Ada")
  ada:want_told("Hello, Ada!")
  ada:use("signpost")
  ada:want_told("Welcome!")
end)
