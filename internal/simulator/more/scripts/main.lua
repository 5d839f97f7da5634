holm.on_enter(function(player)
  if not player:var("paid") then
    player:set_var("paid", true)
    player:give("gold", 200)
    for _, item in ipairs({ "bread", "chip", "potion" }) do
      player:give(item, 3)
    end
    player:give("axe", 1)
  end
end)
