-- Every four minutes a comet of voidstone crosses Rime, and melts after two.

local melt = holm.timer("melt", function(comet)
  comet:remove()
end)

local send = holm.timer("comet", function(sun)
  local comet = sun:zone():spawn("void_rock", "rime:comet")
  comet:set_title("Comet")
  comet:drift(1, 0)
  comet:after(120, melt)
  for _, pilot in ipairs(sun:zone():players()) do
    pilot:tell("A comet is passing, west of the ice field.")
  end
  sun:after(240, "comet")
end)

holm.on_appear("blue_star", function(sun)
  if sun:zone():name() == "rime" and not sun:remaining(send) then
    sun:after(60, send)
  end
end)
