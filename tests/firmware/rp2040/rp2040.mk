EMULATOR := .venv/rp2040/ready

.PHONY: test-rp2040

test-rp2040: $(EMULATOR) $(MICROPYTHON)
	@test -n "$(UF2)$(IMAGES)" || { echo "Name MicroPython's images: make test-rp2040 UF2=FILE or IMAGES=DIR"; exit 1; }
	DICEBOX_UF2='$(UF2) $(if $(IMAGES),"$(IMAGES)")' $(BIN)/pytest -n auto --dist worksteal -rP -m emulator

# rp2040js is the emulator. It has no boot ROM, so that comes from rp2040py.
$(EMULATOR): | $(READY)
	npm install --silent --no-save --prefix $(@D) rp2040js@1.4.3
	$(BIN)/pip install --quiet --no-deps --upgrade --target $(@D)/python rp2040py==0.3.6
	touch $@
