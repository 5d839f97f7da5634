-- Stay alive: eats, drinks and sleeps, runs from an attacker, and comes back to where it was started.

-- needs.lua

if not memory.x then memory.x, memory.y = me.x, me.y end

local attacker = me:attacker()
if attacker and attacker.health > 0 then
  me:walk(me.x + (me.x >= attacker.x and 8 or -8), me.y + (me.y >= attacker.y and 8 or -8))
elseif not tend_needs() and not me:busy() and (me.x ~= memory.x or me.y ~= memory.y) then
  me:walk(memory.x, memory.y)
end
