-- Newcomers arrive at 0, 0. What they need is within 12 cells, and a banner claims 7 to each side.

holm.land.guard(function(_, at, change)
  local x, y = at:cell()
  local away = math.max(math.abs(x), math.abs(y))
  if change == "claim" and away < 20 then
    holm.refuse("The land where newcomers arrive is everyone's. Go " .. 20 - away .. " more cells from the start.")
  elseif away == 0 and change ~= "demolish" then
    holm.refuse("Newcomers arrive there. Leave it clear.")
  end
end)
