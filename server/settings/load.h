/* A flag beats the environment, which beats the file of --config. argv[0] is the command's name. */
#ifndef SERVER_SETTINGS_LOAD_H
#define SERVER_SETTINGS_LOAD_H

#include "common/exit_status.h"
#include "server/settings/settings.h"

/* Reads all three sources. A bad or unknown setting is named on stderr. */
exit_status settings_load(server_settings *settings, int argc, char **argv);

/* If the arguments ask for help, prints `introduction` and the settings, and returns true. */
bool settings_help(int argc, char **argv, const char *introduction);

#endif
