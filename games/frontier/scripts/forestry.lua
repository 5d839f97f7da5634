-- A sapling becomes an oak in twenty minutes, also while nobody is near.

local grow = holm.catch_up(holm.timer("sapling.grow", function(sapling)
  local zone, place = sapling:zone(), sapling:place()
  sapling:remove()
  assert(zone:spawn("oak", place))
end))

holm.on_appear("sapling", function(sapling)
  if not sapling:remaining(grow) then
    sapling:after(20 * 60, grow)
  end
end)
