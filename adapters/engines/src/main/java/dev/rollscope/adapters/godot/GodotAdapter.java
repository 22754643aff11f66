package dev.rollscope.adapters.godot;

import static dev.rollscope.adapters.support.DumpRecordingFactory.report;
import static dev.rollscope.model.Problem.Severity.UNREADABLE;

import dev.rollscope.adapters.godot.container.GodotCompressedFile;
import dev.rollscope.adapters.godot.recording.GodotMatchSplitter;
import dev.rollscope.model.Problem;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.util.List;

/** Reads the logs of the Godot Rollback Netcode addon, binary or JSON. */
public final class GodotAdapter implements Adapter {
    @Override
    public String name() {
        return "Godot";
    }

    @Override
    public boolean claims(byte[] head) {
        return GodotCompressedFile.hasMagic(head) || GodotJsonLogReader.recognises(head);
    }

    @Override
    public boolean readsFilesSeparately() {
        return true;
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        reading.eachFile(files, file -> index(file, reading));
    }

    private static void index(LogFile file, Reading reading) {
        GodotMatchSplitter matches = new GodotMatchSplitter(file, reading);
        try {
            if (GodotCompressedFile.hasMagic(file.head())) {
                new GodotBinaryLogReader(GodotCompressedFile.open(file, reading), reading, matches).read();
            } else {
                GodotJsonLogReader.read(file, reading, matches);
            }
            if (matches.isEmpty()) {
                report(reading, file, UNREADABLE, "it holds no readable record of the Godot rollback addon");
            }
        } catch (UnreadableException e) {
            reading.report(e.problem());
            reading.advance(file.size());
        } catch (IOException e) {
            matches.damaged(Problem.Place.WHOLE_FILE, "cannot be read to its end: " + e.getMessage());
        }
        matches.finish();
    }
}
