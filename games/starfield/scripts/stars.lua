-- A star burns a pilot for as long as they touch it.

local burn = holm.timer("burn", function(ship, star_id)
  local pilot, star = ship:actor(), ship:zone():find(star_id)
  if star and pilot:distance(star:place()) <= star:radius() + pilot:radius() + 1 and not holm.combat.dead(pilot) then
    holm.spells.buff(pilot, "scorched")
    holm.achievements.grant(pilot, "moth")
    pilot:after(2, "burn", star_id)
  end
end)

for _, kind in ipairs({ "yellow_star", "red_star", "blue_star" }) do
  holm.on_collide(kind, function(star, other)
    if other:actor() and other:actor():is_player() then
      other:after(0.1, burn, star:id())
    end
  end)
end
