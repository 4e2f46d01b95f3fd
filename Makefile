# `make run` plays in demo mode; pass options as in `make run ARGS="--config cabinet.toml"`.
.PHONY: run test packages

run: packages
	cargo run --release --locked -- $(ARGS)

test: packages
	cargo test --locked

packages:
	@scripts/install-packages.sh
