-- The merchant buys what can be gathered.

local helpers = require("lib.talk")
local coin = holm.item("coin")
local prices = { berries = 1, mushroom = 3, crystal = 8 }

helpers.converse("merchant", {
  start = function(talk)
    talk:say("I buy berries, mushrooms and crystals. Have you any?")
    for name, price in pairs(prices) do
      local item = holm.item(name)
      local count = talk:actor():has(item)
      if count > 0 then
        -- What follows the step's name is saved with the choice, and comes back from talk:args().
        talk:choice(("Sell %d × %s for %d coins."):format(count, item:title(), count * price), "sell", name, count)
      end
    end
    talk:choice("Not today.")
  end,

  sell = function(talk)
    local name, count = talk:args()
    talk:actor():take(name, count)
    talk:actor():give(coin, count * prices[name])
    talk:say("A pleasure.")
  end,
})
