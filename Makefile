# `make run` plays in demo mode; pass options as in `make run ARGS="--config cabinet.toml"`.
.PHONY: run test cuts bench soak pictures packages
mesa = libegl1 libgles2 libgl1-mesa-dri

run: packages
	cargo run --release --locked -- $(ARGS)

test: packages
	cargo test --locked

bench: packages
	@scripts/install-packages.sh $(mesa)
	@cargo bench --locked --bench budgets -- $(ARGS)

soak: packages
	@scripts/install-packages.sh $(mesa) python3 xdotool xvfb
	cargo build --release --locked
	rm -rf target/soak
	python3 -B tests/soak/rounds.py target/soak/rounds $(ROUNDS)
	python3 -B tests/soak/window.py target/soak/window $(MINUTES)

# The long form of the fault simulator, of which `make test` runs a short batch.
cuts: packages
	CUTS=$(or $(CUTS),1000000) cargo test --release --locked --test simulator the_books -- --nocapture

pictures: packages
	@scripts/install-packages.sh imagemagick
	cargo build --release --locked
	scripts/pictures.sh target/release/reelhouse

packages:
	@scripts/install-packages.sh

.PHONY: cross pi pi-test deb deb-arm64 deb-host install-test vm-test
package = target/deb/reelhouse_$(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)_$(1).deb

# For a Raspberry Pi: `cross` uses a container, and `pi` needs none.
cross:
	CROSS_CONFIG=$(CURDIR)/cross.toml cross build --release --locked --target aarch64-unknown-linux-gnu

pi:
	scripts/cross/cargo.sh build --release

pi-test:
	scripts/cross/cargo.sh test --release --lib

deb: deb-arm64 deb-host

deb-arm64:
	packaging/deb.sh arm64

deb-host:
	packaging/deb.sh

install-test: deb-host
	tests/install.sh $(call package,$(shell dpkg --print-architecture))

vm-test: deb
	tests/vm/prepare.sh
	target/tools/python/bin/python tests/vm/run.py $(call package,arm64) target/release/reelhouse
