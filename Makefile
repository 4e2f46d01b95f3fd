# `make run` plays in demo mode; pass options as in `make run ARGS="--config cabinet.toml"`.
.PHONY: run test bench pictures packages

run: packages
	cargo run --release --locked -- $(ARGS)

test: packages
	cargo test --locked

bench: packages
	cargo bench --locked --bench cabinet --bench math

pictures: packages
	@scripts/install-packages.sh imagemagick
	cargo build --release --locked
	scripts/pictures.sh target/release/reelhouse

packages:
	@scripts/install-packages.sh
