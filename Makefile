CARGO ?= cargo
prefix ?= /usr/local
PREFIX ?= $(prefix)
# A link to the binary, wherever cargo has been told to put it.
WHOMP = ./whomp
SOURCES = Cargo.toml Cargo.lock build.rs src

# Only bash expands the tilde in PREFIX=~/.local.
ROOT = $(DESTDIR)$(subst ~/,$(HOME)/,$(PREFIX)/)
BINARY = $(ROOT)bin/whomp
SHARE = $(ROOT)share
MANUAL = $(SHARE)/man/man6/whomp.6
BASH = $(SHARE)/bash-completion/completions/whomp
ZSH = $(SHARE)/zsh/site-functions/_whomp
FISH = $(SHARE)/fish/vendor_completions.d/whomp.fish
INSTALLED = "$(BINARY)" "$(MANUAL)" "$(BASH)" "$(ZSH)" "$(FISH)"

print_to = umask 022 && $(WHOMP) $(2) >"$(1)"

.PHONY: all rust run test check bench conformance install uninstall clean

# The touch tells `install` that the binary is current even when cargo found nothing to do.
all: rust
	@report=$$($(CARGO) build --release --locked --message-format json-render-diagnostics) && \
	ln -sf "$$(printf '%s\n' "$$report" | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')" $(WHOMP)
	@touch $(WHOMP)

rust:
	@scripts/need-rust.sh $(CARGO)

# Options go in ARGS, as in: make run ARGS="dungeon --seed 7"
run: all
	@$(WHOMP) $(ARGS)

# Debug information and the incremental cache are most of a test build, and homes have quotas.
test: rust
	CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_STRIP=true $(CARGO) test --locked $(ARGS)

check: test

bench: rust
	$(CARGO) bench --locked --features benchmarks

conformance: all
	scripts/conformance.sh $(WHOMP) "$(DIR)"

# A current binary is installed as it is, since under sudo there is usually no cargo.
install:
	@[ -e $(WHOMP) ] || ln -sf "$(or $(CARGO_TARGET_DIR),target)/release/whomp" $(WHOMP)
	@[ -x $(WHOMP) ] && [ -z "$$(find -H $(SOURCES) -newer $(WHOMP))" ] || $(MAKE) all
	@umask 022 && for file in $(INSTALLED); do mkdir -p "$${file%/*}" || exit; done
	install -m 755 $(WHOMP) "$(BINARY)"
	$(call print_to,$(MANUAL),manual)
	$(call print_to,$(BASH),completions bash)
	$(call print_to,$(ZSH),completions zsh)
	$(call print_to,$(FISH),completions fish)

uninstall:
	rm -f $(INSTALLED)

clean: rust
	rm -f $(WHOMP)
	$(CARGO) clean
