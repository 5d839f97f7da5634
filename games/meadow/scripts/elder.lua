-- The elder pays once for berries.

local helpers = require("lib.talk")
local berries, coin = holm.item("berries"), holm.item("coin")
local wanted, reward = 3, 10

helpers.converse("elder", {
  start = function(talk)
    talk:say("Good day, " .. talk:actor():title() .. ". What brings you to our village?")
    talk:choice("What is there to see?", "sights")
    if not talk:actor():var("helped_elder") then
      talk:choice("Can I help with anything?", "errand")
    end
    talk:choice("Only passing through.")
  end,

  sights = helpers.lines("The inn is warm and the well is deep. East lies the forest, and in its north a cave."),

  errand = function(talk)
    talk:say("My back is past bending. Bring me " .. wanted .. " berries, and I will pay you well.")
    if talk:actor():has(berries) >= wanted then
      talk:choice("Here they are.", "deliver")
    end
    talk:choice("I will look for some.")
  end,

  deliver = function(talk)
    local player = talk:actor()
    player:take(berries, wanted)
    player:give(coin, reward)
    player:set_var("helped_elder", true)
    talk:say("Bless you. The merchant will buy any more that you pick.")
  end,
})
