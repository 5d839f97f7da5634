-- What grows back can be dug out for good with a shovel, to make room for a house or a field.

local rooted = {
  branches = true, loose_stones = true, flax = true, reeds = true, berry_bush = true, mushrooms = true,
  wild_wheat = true, wild_carrots = true, copper_vein = true, iron_vein = true, gold_vein = true, wolf_den = true,
}

holm.action("dig_out", {
  label = "Dig out",
  approach = true,
  offered = function(actor, thing)
    return rooted[thing:proto():name()] == true and actor:has("shovel") > 0
  end,
  run = function(actor, thing)
    local at = thing:place()
    local x, y = at:cell()
    if actor:frozen() then
      holm.refuse("You cannot do that now.")
    elseif actor:distance(at) > 1 or not actor:sees(at) then
      holm.refuse("That is too far away.")
    elseif math.max(math.abs(x), math.abs(y)) <= 12 then
      holm.refuse("Newcomers need that. Leave it.")
    end
    assert(holm.land.check(actor, at, "clear"))
    actor:play("dig")
    thing:remove()
  end,
})
