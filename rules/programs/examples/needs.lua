local function eat()
  for _, name in ipairs({ "stew", "bread", "roast", "carrot", "berries", "mushroom" }) do
    local food = me:item(name)
    if food then return me:use(food) end
  end
  local bush = me:nearest("berry_bush", 15, "ripe")
  if not bush then return false end
  me:use(bush)
  return true
end

local function drink()
  local x, y = me:nearest_tile({ "pond", "water", "deep_water" })
  if x and math.max(math.abs(x - me.x), math.abs(y - me.y)) <= 1 then
    if me:item("waterskin") then me:use(me:item("waterskin")) end
    return me:say("/drink")
  end
  if me:item("full_waterskin") then return me:use(me:item("full_waterskin")) end
  if x then
    me:walk(x, y)
    return true
  end
  local juicy = me:item("carrot") or me:item("berries")
  return juicy and me:use(juicy)
end

-- Returns true if a need takes this turn. It looks at one need in each.
local function tend_needs()
  local clock = me:time()
  local want = memory.want
  if not want then
    want = clock % 3 == 0 and "thirst" or clock % 3 == 1 and "hunger" or "rest"
    if me:need(want) > 35 or want == "rest" and me.lying then
      return me.lying and me:need("rest") < 95
    end
    memory.want = want
  end
  if me:need(want) > 70 or want == "rest" and me.lying then
    memory.want = nil
  elseif want == "rest" then
    me:say("/sleep")
  elseif me:busy() then
    -- It is on its way.
  elseif not (want == "thirst" and drink() or want == "hunger" and eat()) then
    memory.want = nil
    if clock >= (memory.quiet or 0) then
      memory.quiet = clock + 600
      me:alert(want == "thirst" and "I can find no water." or "I have no food.")
    end
    return false
  end
  return true
end
