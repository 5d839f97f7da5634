-- A pilot who can neither jump nor buy fuel is given a lift home.
holm.stations.service("den", "Beg a tow", function(pilot)
  if pilot:has("fuel_cell") > 0 or holm.money.balance(pilot) >= 60 then
    holm.refuse("You can pay your own way.")
  end
  pilot:travel(holm.start())
end)

-- The Tyrant launches two raiders when half its hull is gone. Its numbers are in defs/traffic.toml.

local tyrant = holm.creature("tyrant")

local leave = holm.timer("escort_leaves", function(escort)
  escort:effect("warp")
  escort:remove()
end)

holm.combat.on_hit(function(hit)
  local boss = hit.victim
  if boss:proto() ~= tyrant then
    return
  end
  local health, full = boss:health()
  -- It is whole again after a fight that it has won.
  if health == full then
    boss:set_var("called", nil)
  elseif health <= full / 2 and not boss:var("called") then
    boss:set_var("called", true)
    boss:say("Launch the escorts!")
    for _, side in ipairs({ -8, 8 }) do
      -- A place beyond the system's rim refuses, and that must not undo the blow.
      local escort = boss:zone():spawn("raider", boss:place():offset(0, side))
      if escort then
        holm.combat.set_respawns(escort:actor(), false)
        escort:effect("warp")
        escort:after(120, leave)
      end
    end
  end
end)
