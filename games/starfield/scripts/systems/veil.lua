-- The Veil dims the radar of all who are in it, and its relay has a story to tell.

holm.on_enter(function(pilot)
  if pilot:zone():name() == "veil" then
    holm.spells.buff(pilot, "veiled")
  else
    holm.spells.cure(pilot, "veiled")
  end
end)

holm.on_use("relay", function(pilot)
  pilot:tell('The last entry reads: "All raiders, bring your takings to the Tyrant, in the Maw."')
  if holm.quests.stage(pilot, "silence") == "log" then
    holm.quests.advance(pilot, "silence")
  end
  -- There is no station here, and nobody should be stranded.
  if pilot:has("fuel_cell") == 0 then
    pilot:give("fuel_cell", 1)
    pilot:tell("You take a fuel cell from its emergency locker.")
  end
end)
