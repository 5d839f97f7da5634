-- The smith's dialogue, and his part in the quest "iron".

local helpers = require("lib.talk")

helpers.converse("smith", {
  start = function(talk)
    talk:say("The forge is hot. What do you need?")
    talk:choice("Sharpen something, or set a chip.", "smithy")
    talk:choice("Where is there ore?", "ore")
    talk:choice("Nothing today.")
  end,

  smithy = function(talk)
    holm.gear.open_smithy(talk:actor(), talk:partner())
  end,

  ore = helpers.lines("There is a seam in the cave, past the forest. Nobody digs there now."),
})

holm.gear.on_sharpen(function(player, item, success)
  if success and holm.quests.stage(player, "iron") == "sharpen" then
    holm.quests.advance(player, "iron")
  end
  if holm.gear.sharpness(item) >= 3 then
    holm.achievements.grant(player, "keen")
  end
end)

holm.quests.on_finish(function(player, quest)
  if quest == "iron" and not holm.crafting.knows(player, "iron_mail") then
    holm.crafting.teach(player, "iron_mail")
  end
end)
