/* The subcommands that concern the daemon. argv[0] is the subcommand's name.
 * Each returns the program's exit status. */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

/* Serves until SIGTERM or SIGINT, and then drains. */
int serve_command(int argc, char **argv);

/* Asks the daemon that the same settings describe whether it is alive. */
int health_command(int argc, char **argv);

#endif
