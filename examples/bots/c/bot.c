/* Plays the tile with the most pips. Build it beside this file: cc -O2 -o bot bot.c
 *
 * A move holds no other object, so it can be cut out of the view and sent back as it came.
 * A bot that needs more of the view will want a JSON library.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int pips(const char *move) {
    const char *tile = strchr(move, '[');
    int near, far;
    return tile && sscanf(tile, "[%d ,%d", &near, &far) == 2 ? near + far : -1;
}

int main(void) {
    char *view = NULL;
    size_t size = 0;
    while (getline(&view, &size, stdin) > 0) {
        char *best = NULL, *next = strstr(view, "\"legal\"");
        /* Each move is followed by a comma, and the last by the list's closing bracket. */
        do {
            char *move = strchr(next, '{');
            next = strchr(move, '}');
            *next++ = '\0';
            if (!best || pips(move) > pips(best)) best = move;
        } while (*next == ',');
        printf("%s}\n", best);
        fflush(stdout);
    }
    free(view);
    return 0;
}
