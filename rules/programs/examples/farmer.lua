-- Farmer: grows carrots on six cells just below where it was started, lives on them,
-- and feeds its owner if they are near. Give it a hoe and some seed, in sight of water.
local CROP, SEED, FOOD, STORE = "carrots", "carrot_seed", "carrot", 60

-- needs.lua

-- Does the next thing that a plot needs. Returns true if there is more to do there.
local function tend_plot(plot)
  local x, y = memory.x + plot % 3 - 1, memory.y + (plot < 3 and 1 or 2)
  local top = me:at(x, y)
  if not top then
    if not me:item("hoe") then return false end
    if me.x ~= memory.x or me.y ~= memory.y then
      me:walk(memory.x, memory.y)
    elseif not me:pick("farming.till", x, y) then
      me:act(me:item("hoe"), "Till")
    else
      me:press("farming.till", "Done")
      return false
    end
    return true
  elseif top.name == CROP then
    return top.state == "ripe" and me:has(FOOD) < STORE and not me:use(top)
  elseif top.name == "soil" and me:has(SEED) > 0 then
    -- With several kinds of seed in the bag, a window asks which.
    if not me:press("farming.sow", "Carrot") then me:use(top) end
    return true
  end
  return false
end

local function feed_owner()
  local owner = me:owner()
  if not owner or owner.health == 0 or me:has(FOOD) == 0 then return false end
  local look = me:look(owner)
  for _, sign in ipairs({ "Hungry", "Starving", "Thirsty", "Parched" }) do
    if look:find(sign, 1, true) then
      if owner.distance <= 1 then return me:act(owner, "Feed") end
      me:walk(owner.x, owner.y)
      return true
    end
  end
  return false
end

if not memory.x then memory.x, memory.y = me.x, me.y end
if tend_needs() or me:busy() then return end

-- Job 0 to 5 is a plot, and 6 the owner. It looks at one in each turn, and keeps at one for up to 20 seconds.
local clock = me:time()
local job = memory.job or clock % 7
if job == 6 and feed_owner() or job < 6 and tend_plot(job) then
  if not memory.job then
    memory.job, memory.since = job, clock
  elseif clock > memory.since + 20 then
    memory.job = nil
  end
elseif memory.job then
  memory.job = nil
elseif job == 6 and me:has(SEED) > 200 then
  me:drop(me:item(SEED))
end
