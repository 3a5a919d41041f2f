CARGO ?= cargo
PREFIX ?= /usr/local
WHOMP = $(or $(CARGO_TARGET_DIR),target)/release/whomp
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

print_to = umask 022 && "$(WHOMP)" $(2) >"$(1)"

.PHONY: all run test bench conformance install uninstall clean

# The touch tells `install` that the binary is current even when cargo found nothing to do.
all:
	$(CARGO) build --release --locked
	@touch "$(WHOMP)"

# Options go in ARGS, as in: make run ARGS="dungeon --seed 7"
run: all
	@"$(WHOMP)" $(ARGS)

test:
	$(CARGO) test --locked

bench:
	$(CARGO) bench --locked

conformance: all
	scripts/conformance.sh "$(WHOMP)" "$(DIR)"

# A current binary is installed as it is, since under sudo there is usually no cargo.
install:
	@[ -x "$(WHOMP)" ] && [ -z "$$(find $(SOURCES) -newer "$(WHOMP)")" ] || $(MAKE) all
	@umask 022 && for file in $(INSTALLED); do mkdir -p "$${file%/*}" || exit; done
	install -m 755 "$(WHOMP)" "$(BINARY)"
	$(call print_to,$(MANUAL),manual)
	$(call print_to,$(BASH),completions bash)
	$(call print_to,$(ZSH),completions zsh)
	$(call print_to,$(FISH),completions fish)

uninstall:
	rm -f $(INSTALLED)

clean:
	$(CARGO) clean
