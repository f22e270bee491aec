/* The template's player.h. The whole interface, with its manual, is in gofish.h. */
#include "gofish.h"
