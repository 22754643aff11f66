package example;

import dev.rollscope.model.FrameRange;
import dev.rollscope.session.output.TemporaryFolder;
import dev.rollscope.ui.MatchPaletteAction;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.BackgroundJob;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Works out the right hashes of the made-up game in a background job, and adds them to the match as another peer. */
public final class ReferenceLogAction implements MatchPaletteAction {

    @Override
    public String title() {
        return "Add a reference log";
    }

    @Override
    public void run(View.Context context) {
        FrameRange frames = context.state().document().get().span();
        Consumer<List<Path>> add = logs -> context.source().addLogs().accept(logs, List.of());
        new BackgroundJob(context.state().background()).start("Playing the reference", run -> play(frames, run), add);
    }

    private static List<Path> play(FrameRange frames, BackgroundJob.Run run) throws IOException {
        Path log = TemporaryFolder.create("rollscope-example-").path().resolve("reference.txt");
        try (Writer out = Files.newBufferedWriter(log)) {
            out.write("TALLY\n");
            for (long frame = frames.first(); frame <= frames.last(); frame++) {
                run.progress((double) (frame - frames.first()) / frames.length());
                // The game's whole state is its frame number, and its hash is that in hexadecimal.
                out.write(frame + " " + Long.toHexString(frame) + "\n");
            }
        }
        return List.of(log);
    }
}
