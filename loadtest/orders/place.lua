-- wrk -s loadtest/orders/place.lua URL -- PRODUCTS
-- Orders one unit each of two different demo products, as place.sql does. For one wrk thread and an empty orders table.

local product_count, request_count = 0, 0

function init(args)
  product_count = tonumber(args[1])
  math.randomseed(42)
end

function request()
  request_count = request_count + 1
  local first = math.random(product_count)
  local second = 1 + (first + math.random(0, product_count - 2)) % product_count
  return wrk.format("POST", "/orders", { ["Idempotency-Key"] = string.format("%d-%d", math.random(1e9), request_count) },
    string.format('{"items":[{"sku":"SKU-%06d","qty":1},{"sku":"SKU-%06d","qty":1}],"email":"buyer@example.com"}',
      first, second))
end
