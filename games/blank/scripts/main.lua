-- Every file in scripts/ runs when the game starts, and says what should happen later.

holm.on_enter(function(player)
  player:tell("Hello, " .. player:title() .. "!")
end)

-- The map gives each signpost a variable named "text".
holm.on_use("signpost", function(reader, sign)
  reader:tell(sign:var("text") or "The sign is blank.")
end)
