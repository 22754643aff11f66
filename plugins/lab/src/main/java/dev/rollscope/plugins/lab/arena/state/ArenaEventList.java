package dev.rollscope.plugins.lab.arena.state;

import dev.rollscope.recorder.Line;
import java.util.ArrayList;
import java.util.List;

/** The game events of the last frame, for the log. They are pooled, so a frame allocates nothing. */
public final class ArenaEventList {
    public static final int NOBODY = -1;
    private static final int MAX_EVENTS = 512;

    private static final class Event {
        String name = "";
        int player;
        int entity;
        int x;
        int y;
        int damage;
    }

    private final List<Event> events = new ArrayList<>();
    private int count;

    public void clear() {
        count = 0;
    }

    /** The entity in the row is the event's target if there is damage, and otherwise its subject. */
    public void add(String name, int player, ArenaEntityStore table, int row, int damage) {
        if (count == MAX_EVENTS) {
            return;
        }
        if (count == events.size()) {
            events.add(new Event());
        }
        Event event = events.get(count++);
        event.name = name;
        event.player = player;
        event.entity = table.get(row, ArenaEntityField.ID);
        event.x = table.get(row, ArenaEntityField.X);
        event.y = table.get(row, ArenaEntityField.Y);
        event.damage = damage;
    }

    public boolean has(String name) {
        for (int at = 0; at < count; at++) {
            if (events.get(at).name.equals(name)) {
                return true;
            }
        }
        return false;
    }

    public void writeJson(Line pass) {
        pass.array("events");
        for (int at = 0; at < count; at++) {
            Event event = events.get(at);
            pass.object().put("name", event.name);
            if (event.player != NOBODY) {
                pass.put("player", event.player);
            }
            if (event.damage > 0) {
                pass.put("target", event.entity).put("damage", event.damage);
            } else {
                pass.put("entity", event.entity);
            }
            pass.put("x", event.x).put("y", event.y).end();
        }
        pass.end();
    }
}
