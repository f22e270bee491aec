# The library's names and link flags on the system that $(CC) builds for. With another system's compiler,
# such as CC=x86_64-w64-mingw32-gcc, Rust builds for that system too, and RUNNER runs its programs.
MACHINE := $(shell $(CC) -dumpmachine)
HOST := $(shell uname -s)
SYSTEM ?= $(if $(findstring mingw,$(MACHINE)),Windows,$(HOST))
PROCESSOR = $(firstword $(subst -, ,$(MACHINE)))

ifeq ($(SYSTEM),Windows)
# Also on Windows itself, where Rust builds for MSVC unless it is told.
RUST_TARGET = $(PROCESSOR)-pc-windows-gnu
RUNNER ?= $(if $(findstring _NT,$(HOST)),,wine)
EXE = .exe
SHARED_NAME = gofish.dll
SHARED_FILE = gofish.dll
# Under its usual name, `-lgofish` would choose it. See write-import-library.
IMPORT_LIBRARY = libgofish-dll.a
SYSTEM_LIBS = -lntdll -luserenv -lws2_32 -ldbghelp
LOADER_PATH = $(if $(RUNNER),WINEPATH=,PATH="$$PATH":)
else ifeq ($(SYSTEM),Darwin)
SHARED_NAME = libgofish.dylib
SONAME = libgofish.0.dylib
SHARED_FILE = libgofish.$(VERSION).dylib
SHARED_FLAGS = -Wl,-install_name,@rpath/$(SONAME),-headerpad_max_install_names
SYSTEM_LIBS = -lpthread -lm
LOADER_PATH = DYLD_LIBRARY_PATH=
else
ifeq ($(PROCESSOR) $(shell uname -m),aarch64 x86_64)
RUST_TARGET = aarch64-unknown-linux-gnu
RUNNER ?= qemu-aarch64 -L /usr/$(MACHINE)
endif
SHARED_NAME = libgofish.so
SONAME = libgofish.so.0
SHARED_FILE = libgofish.so.$(VERSION)
SHARED_FLAGS = -Wl,-soname,$(SONAME)
SYSTEM_LIBS = -lutil -lrt -lpthread -lm -ldl
LOADER_PATH = LD_LIBRARY_PATH=
endif

# Where Cargo puts a profile's files, under its folder of targets.
profile_folder = $(RUST_TARGET:%=%/)$(1)
