module storefront/jsonbench

go 1.27
