package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.kit.AdapterTestKit;
import dev.rollscope.adapters.kit.AdapterTestMatch;
import dev.rollscope.model.adapter.Adapter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GodotKitTest extends AdapterTestKit {
    /** As the addon's early versions wrote it. */
    private static String jsonLines(int peer, int wrongFrom) {
        StringBuilder log = new StringBuilder("{'log_type':0,'peer_id':" + peer + ",'match_info':{}}\n");
        for (int tick = 0; tick < 8; tick++) {
            int hp = (tick < wrongFrom ? 100 : 50) - tick;
            log.append("{'log_type':2,'tick':%d,'state':{'/root/P':{'hp':%d,'_fx':%d},'$':%d}}\n"
                    .formatted(tick, hp, peer, hp));
            log.append(("{'log_type':1,'frame_type':1,'tick':%d,'input_tick':%d,'start_time':%d,'end_time':%3$d,"
                            + "'messages_sent_to_peer_%d_size':[40]}\n")
                    .formatted(tick + 1, tick + 3, 1_000 + 16 * tick, 3 - peer));
        }
        return log.toString().replace('\'', '"');
    }

    @Override
    protected Adapter adapter() {
        return new GodotAdapter();
    }

    @Override
    protected String corpusFolder() {
        return "godot";
    }

    @Override
    protected List<AdapterTestMatch> fixtures() {
        GodotMatchSimulator match = new GodotMatchSimulator(1, 2, 0, 40, 0);
        return List.of(
                AdapterTestMatch.inSync("binary")
                        .file("1.log", match.log(1).bytes())
                        .file("2.log", match.log(2).bytes()),
                AdapterTestMatch.desync("JSON lines", 5, "[\"/root/P\"].hp")
                        .file("1.log", jsonLines(1, 8))
                        .file("2.log", jsonLines(2, 5)));
    }

    @Test
    void deltaRollbackEventsAreComparedButNotItsListOfScripts(@TempDir Path root) throws IOException {
        String state = "{\"log_type\":2,\"tick\":4,";
        String event = "{\"log_type\":4,\"tick\":4,\"event\":{%s}}\n" + state;
        String host = jsonLines(1, 8).replace(state, event.formatted("\"\":[1],\"/root/Wall\":[7]"));
        assertAnswer(
                AdapterTestMatch.inSync("scripts")
                        .file("1.log", host)
                        .file("2.log", jsonLines(2, 8).replace(state, event.formatted("\"/root/Wall\":[7]"))),
                root);
        assertAnswer(
                AdapterTestMatch.desync("events", 4, "$events[\"/root/Wall\"][0]")
                        .file("1.log", host)
                        .file("2.log", jsonLines(2, 8).replace(state, event.formatted("\"/root/Wall\":[8]"))),
                root);
    }
}
