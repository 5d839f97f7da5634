-- Small talk, and the welcome. Quests add their own choices to these dialogues.

local helpers = require("lib.talk")

local function gossip(creature, ...)
  helpers.converse(creature, { start = helpers.lines(...) })
end

helpers.converse("elder", {
  start = function(talk)
    talk:say("Good day, " .. talk:actor():title() .. ". What brings you to our village?")
    talk:choice("What is there to see?", "sights")
    talk:choice("Only passing through.")
  end,

  sights = helpers.lines(
    "Ilo keeps the stall, and Doran the smithy. The inn is warm, and has a strongbox for your valuables.",
    "East lies the forest, and in its north a cave."),
})

gossip("watchman", "Nothing can harm you on the village side of the river. Over there, keep your eyes open.")
gossip("innkeeper",
  "Come in and warm yourself. The strongbox by the wall is for guests.",
  "A guest left a vest in the chest by the beds. It has been a year, so it may as well be yours.")
gossip("child", "I hid a hat in the garden! Behind the gate! Oh. I was not going to tell.")
gossip("forester", "Tread softly. The forest is not itself this year.")

for pet, noise in pairs({ hen = "Cluck.", cat = "Purr." }) do
  holm.on_talk(pet, function(player, animal)
    animal:say(noise)
    if pet == "hen" then
      holm.achievements.add(player, "hen_friend", 1)
    end
  end)
end

holm.on_enter(function(player)
  if not player:var("arrived") then
    player:set_var("arrived", math.floor(player:clock()))
    player:tell("Welcome to the meadow. The elder, just north of you, would like a word.")
  end
end)

holm.command("played", function(player)
  local seconds = math.floor(player:clock()) - player:var("arrived")
  player:tell(("You have played for %d min %d s."):format(math.floor(seconds / 60), seconds % 60))
end)
