-- What holds for pilots in every system.

holm.on_enter(function(pilot)
  local seen = "seen_" .. pilot:zone():name()
  if not pilot:var(seen) then
    pilot:set_var(seen, true)
    holm.achievements.add(pilot, "explorer", 1)
  end
end)

holm.galaxy.on_arrive(function(pilot)
  pilot:add_xp("piloting", 20)
end)

holm.stations.on_dock(function(ship)
  if ship:is_player() then
    ship:hear("dock")
  end
end)

holm.shops.on_sell(function(pilot, item, count, total)
  holm.achievements.add(pilot, "merchant", total)
end)

holm.combat.on_death(function(ship)
  ship:effect("explosion")
end)

local rumours = {
  port = "The growers sell provisions cheap, and every other system is hungry.",
  refinery = "When Old Coal flares, be docked or be far away.",
  shipyard = "A comet comes through every few minutes. It is voidstone, if you can catch it.",
  den = "The Tyrant is slow. So are her guns, after an ion burst.",
}

for station, rumour in pairs(rumours) do
  holm.stations.service(station, "Bar (20 credits)", function(pilot)
    holm.money.pay(pilot, 20)
    holm.spells.buff(pilot, "rested")
    pilot:tell('Someone leans over. "' .. rumour .. '"')
  end)
end
