-- Cinder's star flares every two minutes, after a warning, and scorches the pilots who are near it.

local reach = 80

local flare = holm.timer("flare", function(sun)
  for _, pilot in ipairs(sun:zone():players()) do
    if not pilot:docked() and not holm.combat.dead(pilot) and pilot:distance(sun:place()) <= reach then
      holm.spells.buff(pilot, "scorched")
    end
  end
  sun:after(110, "flare_warning")
end)

local warning = holm.timer("flare_warning", function(sun)
  for _, pilot in ipairs(sun:zone():players()) do
    pilot:tell("Old Coal is about to flare. Keep " .. reach .. " units from it.")
  end
  sun:after(10, flare)
end)

holm.on_appear("red_star", function(sun)
  if sun:zone():name() == "cinder" and not sun:remaining(warning) and not sun:remaining(flare) then
    sun:after(110, warning)
  end
end)
