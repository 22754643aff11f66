package dev.rollscope.lab.netcode.peer;

import dev.rollscope.lab.netcode.Attribute;
import dev.rollscope.lab.netcode.Host;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.Narrator;
import dev.rollscope.lab.netcode.Schema;
import dev.rollscope.lab.netcode.Tuning;
import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import java.util.TreeMap;

/** The first record of a peer's log. */
final class LogHeader {
    private LogHeader() {}

    static void write(Recorder recorder, Lobby lobby, int self, Host host) {
        Tuning tuning = lobby.tuning();
        Narrator narrator = host.game().narrator();
        Line header = recorder.header(lobby.match(), lobby.nameOf(self)).put("tickRate", tuning.tickRate());
        if (self == Lobby.SERVER) {
            header.put("role", "server");
        } else {
            header.put("role", "client")
                    .array("players")
                    .value(Integer.toString(self))
                    .end();
            header.put("ringSize", tuning.ringSize()).put("inputRingSize", tuning.ringSize());
            header.put("inputDelay", tuning.inputDelay());
        }
        narrator.header(header);
        header.object("names");
        for (int player = 0; player < lobby.players(); player++) {
            header.put(Integer.toString(player), lobby.nameOf(player));
        }
        narrator.names(header, lobby.names());
        header.end().object("teams");
        for (int player = 0; player < lobby.players(); player++) {
            header.put(Integer.toString(player), Integer.toString(lobby.schema().team(player)));
        }
        header.end().object("attributes");
        for (Attribute attribute : lobby.schema().attributes()) {
            header.object(Schema.path("*", attribute))
                    .put("type", attribute.type().id());
            header.put("direction", attribute.direction().id());
            header.put("broadcast", attribute.broadcast().id())
                    .put("owner", "*")
                    .end();
        }
        header.end().object("meta").put("times", host.recording().measured() ? "measured" : "modelled");
        new TreeMap<>(host.recording().meta()).forEach(header::put);
        header.write();
    }
}
