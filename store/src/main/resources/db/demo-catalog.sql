with named as (
    select i,
           (array['Classic', 'Compact', 'Deluxe', 'Eco', 'Essential', 'Modern', 'Portable', 'Premium', 'Rustic',
                  'Smart', 'Sturdy', 'Vintage', 'Wireless'])[i % 13 + 1] || ' ' ||
           (array['Bamboo', 'Ceramic', 'Copper', 'Cotton', 'Glass', 'Leather', 'Linen', 'Oak', 'Steel', 'Walnut',
                  'Wool'])[i % 11 + 1] || ' ' ||
           (array['Speaker', 'Keyboard', 'Headphones', 'Charger', 'Lamp', 'Kettle', 'Blanket', 'Vase', 'Puzzle',
                  'Robot', 'Kite', 'Train', 'Atlas', 'Cookbook', 'Journal', 'Almanac'])[i % 16 + 1] as name,
           (array['electronics', 'home', 'toys', 'books'])[i % 16 / 4 + 1] as category
    from generate_series(1, ?::bigint) i
), added as (
    insert into products (id, sku, handle, name, description, category, price_cents, featured, popularity)
    select i, 'SKU-' || lpad(i::text, greatest(6, length(i::text)), '0'), 'product-' || i, name,
           name || ' from our ' || category || ' range.', category,
           199 + i * 7919 % 19801, i % 100 = 1, i * 104729 % 1000003
    from named
    returning id
), stocked as (
    insert into stock (product_id, available)
    select id, case when id % 50 = 0 then 0 else 1000 end from added
), announced as (
    insert into banner (text) values ('Free delivery on orders over £50') on conflict do nothing
)
select setval(pg_get_serial_sequence('products', 'id'), max(id)) from added
