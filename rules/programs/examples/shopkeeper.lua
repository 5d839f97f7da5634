-- Shopkeeper: tends its owner's nearest stall. It puts up for sale all of a ware that it
-- carries, collects what that earns, and tells the price. Give it food, in sight of water.
local WARE, TITLE = "log", "Log"
local PRICE, PAY = 2, "Berries"

-- needs.lua

-- Presses the next thing in the stall's window. Returns false once there is nothing to do.
local function trade()
  if me:press("markets", "Confirm") or me:press("markets", "Collect") or me:press("markets", "Claim") then return true end
  if me:has(WARE) == 0 then return false end
  return me:press("markets", "Price of one", PRICE)
    or me:press("markets", "Sell…")
    or me:press("markets", "Choose " .. TITLE)
    or me:press("markets", "Choose " .. PAY)
    or me:press("markets", "Next")
end

for _, line in ipairs(me:heard()) do
  if not line.channel and line.text:lower():find("price") then me:say(("%s: %d × %s each."):format(TITLE, PRICE, PAY)) end
end
if tend_needs() or me:busy() then return end

-- It opens the window twice a minute, and gives up after 20 seconds.
local clock = me:time()
if me:showing("markets") then
  if clock > (memory.due or 0) - 10 or not trade() then me:close("markets") end
elseif clock >= (memory.due or 0) then
  local stall = me:nearest("stall")
  if stall and me:use(stall) then memory.due = clock + 30 end
end
