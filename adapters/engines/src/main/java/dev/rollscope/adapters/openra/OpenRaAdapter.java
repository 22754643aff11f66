package dev.rollscope.adapters.openra;

import static dev.rollscope.adapters.support.DumpRecordingFactory.group;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads OpenRA's sync reports. Each has one peer's state on the frame where the game detected a desync. */
public final class OpenRaAdapter implements Adapter {
    static final Format FORMAT = DumpRecordingFactory.format(
            "OpenRA sync report",
            "openra",
            Set.of(Feature.HASHES),
            Map.of(Feature.GUESSES, "OpenRA is lockstep: it never predicts an order."));

    @Override
    public String name() {
        return "OpenRA";
    }

    @Override
    public boolean claims(byte[] head) {
        return OpenRaSyncReport.recognises(head);
    }

    @Override
    public boolean gathersFiles() {
        return true;
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        List<OpenRaSyncReport> reports =
                DumpRecordingFactory.index(files, reading, file -> OpenRaSyncReport.index(file, reading)).stream()
                        .flatMap(List::stream)
                        .toList();
        for (List<OpenRaSyncReport> match :
                group(reports, OpenRaSyncReport::match).values()) {
            match.forEach(report -> report.publish(match, reading));
        }
    }
}
