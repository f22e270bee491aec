# The library's names and link flags on this system. Set SYSTEM to see another's with `make -n`.
SYSTEM ?= $(shell uname -s)

ifeq ($(SYSTEM),Darwin)
SHARED_NAME = libgofish.dylib
SONAME = libgofish.0.dylib
SHARED_FILE = libgofish.$(VERSION).dylib
# A flat namespace lets a program's own `deck_instance` or `user` be the library's too.
SHARED_FLAGS = -Wl,-install_name,@rpath/$(SONAME),-flat_namespace,-headerpad_max_install_names
SYSTEM_LIBS = -lpthread -lm
LOADER_PATH = DYLD_LIBRARY_PATH
else
SHARED_NAME = libgofish.so
SONAME = libgofish.so.0
SHARED_FILE = libgofish.so.$(VERSION)
SHARED_FLAGS = -Wl,-soname,$(SONAME)
SYSTEM_LIBS = -lutil -lrt -lpthread -lm -ldl
LOADER_PATH = LD_LIBRARY_PATH
endif
