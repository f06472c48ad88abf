module storefront/minimal

go 1.27.0

require (
	github.com/docker/go-units v0.5.0
	github.com/julienschmidt/httprouter v1.3.0
	github.com/valyala/fasthttp v1.81.0
	storefront/peer v0.0.0
)

require (
	github.com/klauspost/compress v1.21.1 // indirect
	github.com/molecule-man/go-brrr v1.3.1 // indirect
	github.com/valyala/bytebufferpool v1.0.0 // indirect
)

// Only for its cpuprofile package.
replace storefront/peer => ../go
