-- Haven greets newcomers, and fines pirates.

holm.on_enter(function(pilot)
  if not pilot:var("greeted") then
    pilot:set_var("greeted", true)
    pilot:tell("Welcome to Haven, " .. pilot:title() .. ". Click in space to fly, and scroll to zoom.")
  end
end)

holm.combat.on_kill(function(killer, victim)
  if killer:is_player() and victim:proto() == holm.creature("freighter") and killer:zone():name() == "haven" then
    local fine = math.min(holm.money.balance(killer), 300)
    holm.money.pay(killer, fine)
    killer:tell("The patrol fines you " .. holm.money.format(fine) .. " for piracy.")
  end
end)
