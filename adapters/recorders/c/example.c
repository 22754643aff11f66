/* A rollback game of two players, with a planted bug: the snapshot leaves out `combo`.
 *
 *   cc -pthread example.c -o example && mkdir logs && ./example logs && rollscope diff logs */
#include "rollscope.h"

enum { FRAMES = 240, LAG = 3, RING = 16 };

typedef struct {
    float x[2];
    int combo[2];
} Game;

typedef struct {
    float x[2];
} Snapshot;

static const char *const PLAYERS[] = {"0", "1"};

/* What each player really presses. */
static int pressed(int player, int frame) { return frame < 40 ? 0 : (frame / (11 + 6 * player)) % 2; }

static void log_state(rs_recorder *log, const Game *game) {
    int player;
    rs_object(log, "state");
    rs_array(log, "heroes");
    for (player = 0; player < 2; player++) {
        rs_object(log, NULL);
        rs_int(log, "id", player);
        rs_float(log, "x", game->x[player]);
        rs_int(log, "combo", game->combo[player]);
        rs_end(log);
    }
    rs_end(log);
    rs_end(log);
}

/* The other player's input is known up to `confirmed`, and is guessed to stay the same after that. */
static void run(rs_recorder *log, Game *game, Snapshot *ring, int self, int frame, int confirmed) {
    int player;
    rs_pass(log, frame);
    rs_int(log, "confirmed", confirmed);
    rs_object(log, "inputs");
    for (player = 0; player < 2; player++) {
        int input = pressed(player, player == self || frame <= confirmed ? frame : confirmed);
        game->x[player] += input ? 0.1f : -0.05f;
        game->combo[player] += input;
        rs_int(log, PLAYERS[player], input);
    }
    rs_end(log);
    rs_array(log, "predicted");
    if (frame > confirmed) rs_string(log, NULL, PLAYERS[1 - self]);
    rs_end(log);
    log_state(log, game);
    rs_write(log);
    memcpy(ring[frame % RING].x, game->x, sizeof game->x);
}

static int play(const char *folder, const char *name, int self) {
    char path[1024];
    Game game = {{0, 10}, {0, 0}};
    Snapshot ring[RING];
    rs_recorder *log;
    int frame, again;
    snprintf(path, sizeof path, "%s/%s.jsonl", folder, name);
    log = rs_create(path);
    rs_header(log, "example", name);
    rs_int(log, "tickRate", 30);
    rs_int(log, "ringSize", RING);
    rs_array(log, "players");
    rs_string(log, NULL, PLAYERS[self]);
    rs_write(log);

    for (frame = 0; frame < FRAMES; frame++) {
        int arrived = frame - LAG;
        if (arrived >= 0) {
            rs_input(log, arrived, PLAYERS[1 - self]);
            rs_int(log, "value", pressed(1 - self, arrived));
            rs_write(log);
        }
        if (arrived > 0 && pressed(1 - self, arrived) != pressed(1 - self, arrived - 1)) {
            memcpy(game.x, ring[(arrived - 1) % RING].x, sizeof game.x);
            rs_restore(log, arrived - 1);
            log_state(log, &game);
            rs_write(log);
            for (again = arrived; again < frame; again++) run(log, &game, ring, self, again, arrived);
        }
        run(log, &game, ring, self, frame, arrived);
    }
    return rs_close(log);
}

int main(int count, char **arguments) {
    const char *folder = count > 1 ? arguments[1] : ".";
    return play(folder, "ann", 0) != 0 || play(folder, "bob", 1) != 0;
}
