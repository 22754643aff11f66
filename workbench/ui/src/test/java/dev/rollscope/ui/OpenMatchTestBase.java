package dev.rollscope.ui;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.session.PluginLoader;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.ui.loading.MatchOpener;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.workspace.WindowPreferences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens a match of ann and bob over frames 0 to 99 at 20 Hz. Ann fires on frame 20 only. Bob predicts her inputs for 20
 * to 22, and rolls those three frames back. His {@code unit.x} differs from frame 50 and his {@code unit.hp} from 60.
 */
@ExtendWith(HeadlessFxExtension.class)
public abstract class OpenMatchTestBase {
    protected static final int BOB = 1;
    protected static final AttributePath X = AttributePath.parse("unit.x");
    protected static final AttributePath HP = AttributePath.parse("unit.hp");

    @TempDir
    protected Path folder;

    protected MatchOpener opener;
    protected MatchState state;

    @BeforeEach
    void open() throws Exception {
        IgnoreRules rules = IgnoreRules.read(folder.resolve(IgnoreRules.FILE_NAME), List.of());
        Workbench workbench = Workbench.with(new PluginLoader(folder.resolve("plugins")));
        opener = new MatchOpener(workbench, rules, WindowPreferences.unsaved(), _ -> {});
        opener.open(List.of(log("ann", "m"), log("bob", "m")));
        settle();
    }

    @AfterEach
    void close() {
        opener.close();
    }

    protected Path log(String peer, String match) throws IOException {
        boolean bob = peer.equals("bob");
        StringBuilder log = new StringBuilder(
                "{'type':'header','match':'%s','peer':'%s','tickRate':20,'players':[%d],'local':['_fx']}\n"
                        .formatted(match, peer, bob ? 1 : peer.equals("ann") ? 0 : 2));
        for (int frame = 0; frame < 100; frame++) {
            for (int again = 20; bob && frame == 23 && again < 23; again++) {
                log.append(pass(again, true, false));
            }
            log.append(pass(frame, bob, bob && frame >= 20 && frame < 23));
        }
        return Files.writeString(folder.resolve(peer + ".jsonl"), log.toString().replace('\'', '"'));
    }

    private static String pass(int frame, boolean bob, boolean predicted) {
        String inputs = "'inputs':{'0':{'fire':%b}},'predicted':[%s]"
                .formatted(frame == 20 && !predicted, predicted ? "0" : "");
        String unit = "{'x':%d,'hp':%d}".formatted(bob && frame >= 50 ? -1 : frame, bob && frame >= 60 ? 9 : 10);
        return "{'frame':%d,'confirmed':%d,%s,'state':{'unit':%s,'_fx':%b}}\n"
                .formatted(frame, predicted ? 19 : frame, inputs, unit, bob);
    }

    /** Waits for all background work, and takes the state that is then shown. */
    protected void settle() {
        HeadlessFxExtension.await(opener::isIdle);
        state = opener.shown().get().orElse(null);
    }

    protected Cursor cursor() {
        return state.cursor().get();
    }
}
