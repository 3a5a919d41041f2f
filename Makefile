CARGO ?= cargo
PREFIX ?= /usr/local
WHOMP = $(or $(CARGO_TARGET_DIR),target)/release/whomp

BINARY = $(DESTDIR)$(PREFIX)/bin/whomp
SHARE = $(DESTDIR)$(PREFIX)/share
MANUAL = $(SHARE)/man/man6/whomp.6
BASH = $(SHARE)/bash-completion/completions/whomp
ZSH = $(SHARE)/zsh/site-functions/_whomp
FISH = $(SHARE)/fish/vendor_completions.d/whomp.fish

.PHONY: all run test bench conformance install uninstall clean

all:
	$(CARGO) build --release --locked

# Options go in ARGS, as in: make run ARGS="dungeon --seed 7"
run: all
	@"$(WHOMP)" $(ARGS)

test:
	$(CARGO) test --locked

bench:
	$(CARGO) bench --locked

conformance: all
	scripts/conformance.sh "$(WHOMP)" "$(DIR)"

clean:
	$(CARGO) clean
