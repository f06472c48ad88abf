INSERT INTO public.banner (only_row, text) VALUES
	(true, 'Free delivery over £50 🚚');
INSERT INTO public.flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES
	(1, '1', 'catalog', 'SQL', 'V1__catalog.sql', -1383912436, 'storefront', '2027-01-07 11:00:04.394599', 15, true),
	(2, '2', 'change feed', 'SQL', 'V2__change_feed.sql', 1948531988, 'storefront', '2027-01-07 11:00:04.431931', 11, true),
	(3, '3', 'shop catalog', 'SQL', 'V3__shop_catalog.sql', 925297852, 'storefront', '2027-01-07 11:00:04.460088', 25, true),
	(4, '4', 'orders', 'SQL', 'V4__orders.sql', -408525360, 'storefront', '2027-01-07 11:00:04.509532', 12, true);
INSERT INTO public.orders (id, number, status, email, idempotency_key, request_digest, shipping_address, region, currency, subtotal_cents, tax_cents, placed_at, expires_at) OVERRIDING SYSTEM VALUE VALUES
	('517510fc-039f-422d-9dac-4e0a5cd11483', 1, 'expired', 'eve@example.com', 'expired', 'ac4b4c4e45bebfff3abaee440965c806b056f46ce79fca528e9850e699960822', NULL, 'UK', 'GBP', 5799, 1000, '2027-01-07 11:00:06.374689+00', '2027-01-07 11:00:07.374689+00'),
	('5d83d4d4-56f9-486a-baf5-d4991c7625b4', 2, 'expired', 'eve@example.com', 'expired-sold-out', '750269165fdd51302d9dec46b428aef8e320c9a16cc5e5f11344b8a792be39fc', NULL, 'UK', 'GBP', 10500, 2100, '2027-01-07 11:00:06.408635+00', '2027-01-07 11:00:07.408635+00'),
	('7e39be6d-e0df-4bc2-a717-65681a661057', 3, 'placed', 'Zoë@Example.com', 'placed-object', '1ecbf3a48a4d26967928b0af10e353452999308742adb3747a150434ebbaa584', '{"street":"1 Rue d''Été 🏠","floor":2,"geo":{"lon":-6.26,"lat":53.35},"tags":["a\"b\\","\u001F\n",null,true],"city":"Dublin"}', 'IE', 'GBP', 8500, 1955, '2027-01-07 11:00:09.30748+00', '2126-12-14 11:00:09.30748+00'),
	('2ceceee6-82f3-4480-b2a1-a23470c9c5a0', 4, 'placed', 'ada@example.com', 'placed-string', '322348aefde37a84788c36ebfdfea6b04c75996211f3c1f7b863fcb43e49fba1', '"2 Straße, 東京"', 'UK', 'GBP', 7598, 1200, '2027-01-07 11:00:09.364966+00', '2126-12-14 11:00:09.364966+00'),
	('69588216-ea86-493d-a964-391f8156045b', 5, 'placed', 'ada@example.com', 'placed-absent', '1b954d86f9dc7493c0ba6ddd11afc730dde48a41be697641f43dce2f95368a78', NULL, 'UK', 'GBP', 1250, 250, '2027-01-07 11:00:09.380263+00', '2126-12-14 11:00:09.380263+00'),
	('8b2dab2d-be91-48d9-8d04-a538876434d2', 6, 'paid', 'bo@example.com', 'paid', '930039038a60200f585b08526d163708882acd834896c40c153e32d58e1f2677', NULL, 'DE', 'GBP', 16750, 3183, '2027-01-07 11:00:09.390214+00', '2126-12-14 11:00:09.390214+00'),
	('b91bcafc-5a35-4cf0-a11d-f482a50d6c85', 7, 'cancelled', 'bo@example.com', 'cancelled', '2ee4da6de33e15e930e970072f84f9bd53eac9b20ea4e522be4133a8d82c3e31', '{}', 'UK', 'GBP', 8000, 1600, '2027-01-07 11:00:09.397111+00', '2126-12-14 11:00:09.397111+00');
INSERT INTO public.order_lines (order_id, line, product_id, sku, name, qty, unit_price_cents, holds_stock) VALUES
	('517510fc-039f-422d-9dac-4e0a5cd11483', 2, 4, '00417', 'Atlas', 1, 799, false),
	('517510fc-039f-422d-9dac-4e0a5cd11483', 1, 1, 'MUG', 'Café mug ☕', 4, 1250, false),
	('5d83d4d4-56f9-486a-baf5-d4991c7625b4', 1, 5, 'LAMP', 'Oak lamp', 1, 10500, false),
	('7e39be6d-e0df-4bc2-a717-65681a661057', 1, 2, 'TEE-S', 'Tee - S', 3, 2000, true),
	('7e39be6d-e0df-4bc2-a717-65681a661057', 2, 1, 'MUG', 'Café mug ☕', 2, 1250, true),
	('2ceceee6-82f3-4480-b2a1-a23470c9c5a0', 1, 3, 'TEE-É', 'Tee - Écru', 3, 2000, true),
	('2ceceee6-82f3-4480-b2a1-a23470c9c5a0', 2, 4, '00417', 'Atlas', 2, 799, false),
	('69588216-ea86-493d-a964-391f8156045b', 1, 1, 'MUG', 'Café mug ☕', 1, 1250, true),
	('8b2dab2d-be91-48d9-8d04-a538876434d2', 1, 5, 'LAMP', 'Oak lamp', 1, 10500, true),
	('8b2dab2d-be91-48d9-8d04-a538876434d2', 2, 1, 'MUG', 'Café mug ☕', 5, 1250, true),
	('b91bcafc-5a35-4cf0-a11d-f482a50d6c85', 1, 2, 'TEE-S', 'Tee - S', 4, 2000, false);
INSERT INTO public.products (id, sku, handle, name, description, category, price_cents, image_url, published, featured, taxable, popularity, options) VALUES
	(2, 'TEE-S', 'tee', 'Tee - S', 'Cotton', 'Clothing', 2000, NULL, true, false, true, 5, 'S'),
	(3, 'TEE-É', 'tee', 'Tee - Écru', 'Cotton', 'Clothing', 2000, NULL, true, false, true, 5, 'Écru'),
	(4, '00417', 'atlas', 'Atlas', 'Untracked stock', 'Books', 799, NULL, true, true, false, 7, ''),
	(5, 'LAMP', 'lamp', 'Oak lamp', '=1+1', 'Kitchen', 10500, NULL, true, false, true, 0, ''),
	(6, 'DRAFT', 'lantern', 'Storm lantern', 'Not published', 'Kitchen', 3000, NULL, false, false, true, 0, ''),
	(1, 'MUG', 'mug', 'Café mug ☕', 'Holds 300 ml, "dishwasher safe"', 'Kitchen', 1300, 'https://img.example/mug.jpg', true, true, true, 9, '');
INSERT INTO public.shop (only_row, id, kind, currency) VALUES
	(true, 'd91cdf6c-b5e0-414b-8957-175c8a12ef0e', 'shop', 'GBP');
INSERT INTO public.stock (product_id, available, backorder) VALUES
	(6, 3, false),
	(3, -2, true),
	(1, 32, false),
	(5, 0, false),
	(2, 7, false);
SELECT pg_catalog.setval('public.orders_number_seq', 7, true);
SELECT pg_catalog.setval('public.products_id_seq', 6, true);
