# For both GNU make and BSD make, so it uses the functions of neither.
CARGO ?= cargo
prefix ?= /usr/local
PREFIX ?= $(prefix)
# A link to the binary, wherever cargo has been told to put it.
WHOMP = ./whomp
SOURCES = Cargo.toml Cargo.lock build.rs src

# Where each file goes, below DESTDIR and PREFIX.
BINARY = bin/whomp
MANUAL = share/man/man6/whomp.6
BASH = share/bash-completion/completions/whomp
ZSH = share/zsh/site-functions/_whomp
FISH = share/fish/vendor_completions.d/whomp.fish
INSTALLED = $(BINARY) $(MANUAL) $(BASH) $(ZSH) $(FISH)

# Shell commands that set $root. Only bash would expand the tilde in PREFIX=~/.local by itself.
FIND_ROOT = root="$(PREFIX)"; \
	case $$root in "~" | "~/"*) root="$$HOME$${root\#?}" ;; esac; \
	root="$(DESTDIR)$$root"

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

# The incremental cache is most of a test build, and homes have quotas.
test: rust
	CARGO_INCREMENTAL=0 $(CARGO) test --locked $(ARGS)

check: test

bench: rust
	$(CARGO) bench --locked --features benchmarks

conformance: all
	scripts/conformance.sh $(WHOMP) "$(DIR)"

# A current binary is installed as it is, since under sudo there is usually no cargo.
install:
	@[ -e $(WHOMP) ] || ln -sf "$${CARGO_TARGET_DIR:-target}/release/whomp" $(WHOMP)
	@[ -x $(WHOMP) ] && [ -z "$$(find -H $(SOURCES) -newer $(WHOMP))" ] || $(MAKE) all
	@set -e; $(FIND_ROOT); umask 022; \
	for file in $(INSTALLED); do mkdir -p "$$root/$${file%/*}"; done; \
	install -m 755 $(WHOMP) "$$root/$(BINARY)"; \
	$(WHOMP) manual >"$$root/$(MANUAL)"; \
	$(WHOMP) completions bash >"$$root/$(BASH)"; \
	$(WHOMP) completions zsh >"$$root/$(ZSH)"; \
	$(WHOMP) completions fish >"$$root/$(FISH)"; \
	for file in $(INSTALLED); do echo "Installed $$root/$$file"; done

uninstall:
	@set -e; $(FIND_ROOT); \
	for file in $(INSTALLED); do rm -f "$$root/$$file"; echo "Removed $$root/$$file"; done

clean: rust
	rm -f $(WHOMP)
	$(CARGO) clean
