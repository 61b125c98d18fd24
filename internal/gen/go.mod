module github.com/bearing/bearing/internal/gen

go 1.24.0
