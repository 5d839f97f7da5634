-- Newcomers arrive on the start, so it stays open ground.

holm.land.guard(function(_, at, change)
  local x, y = at:cell()
  if x == 0 and y == 0 and change ~= "demolish" then
    holm.refuse("Newcomers arrive there. Leave it clear.")
  end
end)
