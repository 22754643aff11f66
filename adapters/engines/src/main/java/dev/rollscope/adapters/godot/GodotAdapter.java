package dev.rollscope.adapters.godot;

import dev.rollscope.model.Problem;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.util.List;

/** The logs of the Godot Rollback Netcode addon. */
public final class GodotAdapter implements Adapter {
    @Override
    public String name() {
        return "Godot";
    }

    @Override
    public boolean claims(byte[] head) {
        return Container.begins(head) || JsonLog.begins(head);
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        reading.eachFile(files, file -> index(file, reading));
    }

    private static void index(LogFile file, Reading reading) {
        Transcript transcript = new Transcript(file, reading);
        try {
            if (Container.begins(file.head())) {
                BinaryLog.read(file, reading, transcript);
            } else {
                JsonLog.read(file, reading, transcript);
            }
            if (transcript.isEmpty()) {
                reading.report(file.problem(
                        Problem.Place.WHOLE_FILE,
                        Problem.Severity.UNREADABLE,
                        "it holds no readable record of the Godot rollback addon"));
            }
        } catch (UnreadableException e) {
            reading.report(e.problem());
            reading.advance(file.size());
        } catch (IOException e) {
            transcript.damaged(Problem.Place.WHOLE_FILE, "cannot be read to its end: " + e.getMessage());
        }
        transcript.finish();
    }
}
