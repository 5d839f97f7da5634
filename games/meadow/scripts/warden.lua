-- The last fight. The Warden's numbers and spells are in defs/monsters.toml.

local warden = holm.creature("warden")

holm.instances.on_enter(function(player)
  -- A friend who is further on may bring you along.
  if holm.quests.stage(player, "warden") == "" and not holm.quests.done(player, "warden")
      and #holm.parties.members(player) < 2 then
    holm.refuse("Your nerve fails you. Speak to Elder Maren first, or come with a party.")
  end
end)

holm.combat.on_hit(function(hit)
  local boss = hit.victim
  if boss:proto() ~= warden then
    return
  end
  local zone, health, full = boss:zone(), boss:health()
  -- It is whole again after a fight that it has won.
  if health == full then
    boss:set_var("woke_at", math.floor(zone:now()))
    boss:set_var("called", nil)
  end
  if health <= full / 2 and not boss:var("called") then
    boss:set_var("called", true)
    boss:say("RISE, LITTLE ONES.")
    for _, side in ipairs({ "left", "right" }) do
      -- A cell that is heaped with things refuses, and that must not undo the blow.
      local guard = zone:spawn("sporeling", boss:home():step(side):step(side))
      if guard then
        holm.combat.set_respawns(guard:actor(), false)
        guard:effect("spores")
      end
    end
  end
end)

holm.combat.on_credit(function(player, victim)
  if victim:proto() == warden and victim:var("woke_at") then
    local seconds = math.floor(player:zone():now()) - victim:var("woke_at")
    holm.leaderboards.submit(player, "warden", seconds)
    player:tell("The Warden falls, after " .. seconds .. " seconds.")
  end
end)
