-- For pgbench: the two statements that the service runs for the order in place.lua.
-- pgbench cannot store a result of two rows, so the prices come from the demo catalog's formula.
\set first random(1, :products)
\set second 1 + (:first + random(0, :products - 2)) % :products
\set first_price 199 + (:first * 7919) % 19801
\set second_price 199 + (:second * 7919) % 19801
\set subtotal :first_price + :second_price
\set tax (:subtotal * 20 + 50) / 100
\set total :subtotal + :tax
\set key random(1, 4000000000000000000)
select sku, get_current_price(products), taxable, tax_class from products
where published and sku = any((select array['SKU-' || lpad(:first, 6, '0'), 'SKU-' || lpad(:second, 6, '0')]::text[])::text[]);
select * from place_order(
    'buyer@example.com', :key, array[repeat('0', 64)], null, 'UK', 'GBP',
    array['SKU-' || lpad(:first, 6, '0'), 'SKU-' || lpad(:second, 6, '0')], '{1,1}',
    array[:first_price, :second_price]::bigint[], array[:first_price, :second_price]::bigint[], '{t,t}',
    array['', ''], '{20,20}', :subtotal, :tax, :total, false, null, 3600000, null, null);
