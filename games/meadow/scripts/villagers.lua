-- Small talk, and the welcome.

local helpers = require("lib.talk")

local function gossip(creature, ...)
  helpers.converse(creature, { start = helpers.lines(...) })
end

gossip("smith",
  "The forge is hot, but I am out of ore.",
  "There was a seam in the cave, past the forest. Nobody digs there now.")
gossip("innkeeper",
  "Come in and warm yourself.",
  "A guest left a vest in the chest by the beds. It has been a year, so it may as well be yours.")
gossip("child",
  "I hid a hat in the garden! Behind the gate!",
  "Oh. I was not going to tell.")
gossip("forester",
  "Mushrooms take patience. Stand still while you gather them.",
  "The cave is north of here. Mind the steps.")

for pet, noise in pairs({ hen = "Cluck.", cat = "Purr." }) do
  holm.on_talk(pet, function(_, animal)
    animal:say(noise)
  end)
end

holm.on_enter(function(player)
  if not player:var("welcomed") then
    player:set_var("welcomed", true)
    player:tell("Welcome to the meadow. The elder, just north of you, would like a word.")
  end
end)
