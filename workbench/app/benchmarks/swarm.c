/* The game of the replay benchmark: 20 minutes at 60 Hz with 1,000 entities, and a fault that the hash notices late.
 * Each unit steers clear of NEIGHBOURS others. With none, it does little but hash, which is Rollscope's worst case. */
#include "rollscope.h"
#include <math.h>
#include <time.h>

enum { TICK_RATE = 60, FRAMES = 20 * 60 * TICK_RATE, UNITS = 1000, FAULT_FRAME = 66007, NOTICED_AFTER = 3000 };

typedef struct {
    float x, y, vx, vy;
    int32_t hp, target;
} Unit;

static struct World {
    Unit units[UNITS];
    uint32_t rng;
    int32_t bonus; /* Not hashed. */
} world, slots[256];

static int buttons[2], sound_on;
static rs_recorder *recorder;

#define RANDOM(limit) (RS_TRACE(recorder, (world.rng = world.rng * 1664525u + 1013904223u) >> 8) % (limit))

static void set_up(void) {
    for (int id = 0; id < UNITS; id++) world.units[id] = (Unit){RANDOM(1000), RANDOM(1000), 0, 0, 100, RANDOM(UNITS)};
}

static void simulate(int64_t frame) {
    for (int id = 0; id < UNITS; id++) {
        Unit *unit = &world.units[id], *target = &world.units[unit->target];
        float dx = target->x - unit->x, dy = target->y - unit->y, distance = sqrtf(dx * dx + dy * dy) + 0.01f;
        unit->vx = unit->vx * 0.9f + dx / distance * 0.1f + (id < 2 ? buttons[id] : 0);
        unit->vy = unit->vy * 0.9f + dy / distance * 0.1f;
        for (int next = 1; next <= NEIGHBOURS; next++) {
            const Unit *other = &world.units[(id + next) % UNITS];
            float away_x = unit->x - other->x, away_y = unit->y - other->y, square = away_x * away_x + away_y * away_y + 1;
            unit->vx += away_x / square * 0.01f;
            unit->vy += away_y / square * 0.01f;
        }
        unit->x += unit->vx;
        unit->y += unit->vy;
        if (distance < 2 && --target->hp <= 0) *target = (Unit){RANDOM(1000), RANDOM(1000), 0, 0, 100, RANDOM(UNITS)};
    }
    if (frame == FAULT_FRAME && sound_on) world.bonus++;
    if (frame == FAULT_FRAME + NOTICED_AFTER) world.units[0].x += world.bonus;
}

static uint64_t checksum(void) {
    uint64_t sum = world.rng;
    for (size_t at = 0; at < sizeof world.units; at++) sum = (sum ^ ((unsigned char *)world.units)[at]) * 1099511628211u;
    return sum;
}

static void on_start(void *game, rs_recorder *log, const char *peer, const char *players, const char *meta) {
    recorder = log;
    sound_on = rs_read_bool(meta, "sound");
    set_up();
}

static void on_input(void *game, const char *player, const char *value) { buttons[atoi(player)] = (int)rs_read_int(value, NULL); }
static void on_step(void *game, int64_t frame) { simulate(frame); }
static void on_hash(void *game, rs_recorder *log) { rs_hex(log, "hash", checksum()); }
static void on_save(void *game, int slot) { slots[slot] = world; }
static void on_load(void *game, int slot) { world = slots[slot]; }

static void on_state(void *game, rs_recorder *log) {
    rs_object(log, "state");
    rs_uint(log, "rng", world.rng);
    rs_int(log, "bonus", world.bonus);
    rs_array(log, "units");
    for (int id = 0; id < UNITS; id++) {
        const Unit *unit = &world.units[id];
        rs_object(log, NULL);
        rs_int(log, "id", id);
        rs_float(log, "x", unit->x);
        rs_float(log, "y", unit->y);
        rs_float(log, "vx", unit->vx);
        rs_float(log, "vy", unit->vy);
        rs_int(log, "hp", unit->hp);
        rs_int(log, "target", unit->target);
        rs_end(log);
    }
}

static double started;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

/* One line for each run: when it began and ended. */
static void note_time(void) {
    FILE *times = fopen("times.txt", "a");
    fprintf(times, "%f %f\n", started, now());
    fclose(times);
}

int main(int count, char **arguments) {
    rs_driver driver = {.start = on_start, .input = on_input, .step = on_step, .hash = on_hash, .state = on_state,
                        .save = on_save, .load = on_load};
    started = now();
    atexit(note_time);
    rs_drive(&driver);

    sound_on = count > 2;
    recorder = rs_create(arguments[1]);
    rs_header(recorder, "swarm", sound_on ? "bob" : "ann");
    rs_object(recorder, "meta");
    rs_bool(recorder, "sound", sound_on);
    rs_string(recorder, "platform", sound_on ? "phone" : "desktop");
    rs_write(recorder);
    set_up();
    for (int frame = 0; frame < FRAMES; frame++) {
        buttons[0] = frame / 7 % 3 - 1;
        buttons[1] = frame / 11 % 3 - 1;
        simulate(frame);
        rs_pass(recorder, frame);
        rs_int(recorder, "confirmed", frame);
        if (frame % TICK_RATE == 0) rs_hex(recorder, "hash", checksum());
        rs_object(recorder, "inputs");
        rs_int(recorder, "0", buttons[0]);
        rs_int(recorder, "1", buttons[1]);
        rs_write(recorder);
    }
    return rs_close(recorder) != 0;
}
