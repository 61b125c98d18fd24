module github.com/bearing/bearing/internal/gen

go 1.24.0

require golang.org/x/arch v0.22.0
