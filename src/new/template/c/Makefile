# With the WASI SDK: make CC=/path/to/wasi-sdk/bin/clang
CC = clang
CFLAGS = -O3 -msimd128 -Wall -Wextra
# The stack gets 1 MiB, and lies first in memory so that an overflow traps instead of spoiling data.
LDFLAGS = -Wl,-z,stack-size=1048576,--stack-first,--strip-debug

packer.wasm: main.c Makefile
	$(CC) --target=wasm32-wasi $(CFLAGS) $(LDFLAGS) -o $@ main.c -lm
