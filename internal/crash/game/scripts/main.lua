holm.command("kit", function(player, item)
  player:give(item, 100000)
end)

-- A stamp for each journey, so that the stamps say where a player should be.
-- The bot numbers its journeys, so that it can safely ask again.
holm.command("go", function(player, number)
  if player:has("stamp") >= tonumber(number) then
    return
  end
  player:give("stamp", 1)
  player:travel(player:zone():map() == "town" and "port:start" or "town:start")
end)

holm.command("count", function(player)
  holm.trade.cancel(player)
  player:tell("All that you own is in your bag.")
end)
