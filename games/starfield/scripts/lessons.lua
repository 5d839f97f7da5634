-- Ends the stages of the first quests that have no goal in defs/quests.toml.

local function pass(pilot, quest, stage)
  if pilot:is_player() and holm.quests.stage(pilot, quest) == stage then
    holm.quests.advance(pilot, quest)
  end
end

-- Looks at how things stand, since a pilot may have done something before being asked.
local function review(pilot)
  if not pilot:is_player() then
    return
  end
  if pilot:docked() then
    pass(pilot, "fly", "dock")
  end
  if holm.stats.get(pilot, "shield") > 0 then
    pass(pilot, "refit", "fit")
  end
  if pilot:zone():name() == "cinder" then
    pass(pilot, "jump", "jump")
  end
end

holm.on_change(review)
holm.stations.on_dock(review)

holm.shops.on_sell(function(pilot, item)
  if holm.containers.category(item) == "ore" then
    pass(pilot, "mine", "sell")
  end
end)

holm.quests.on_finish(function(pilot)
  pilot:hear("fanfare")
end)
