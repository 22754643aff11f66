package dev.rollscope.adapters.snapshots;

import dev.rollscope.adapters.support.json.JsonValueDecoder;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Problem;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.layout.InvalidSnapshotLayoutException;
import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a layout file. It is not a log: it gives field names to the bytes and inputs of the logs opened with it. */
public final class SnapshotLayoutFileAdapter implements Adapter {
    private static final int MAX_BYTES = 4 << 20;
    private static final Pattern KEY = Pattern.compile("\"" + SnapshotLayout.FILE_KEY + "\"\\s*:");
    private static final Pattern HEADER = Pattern.compile("\"layout\"\\s*:");

    @Override
    public String name() {
        return "raw snapshots with a layout file";
    }

    /** Does not claim a native log whose header holds a whole layout file. */
    @Override
    public boolean claims(byte[] head) {
        String text = new String(head, StandardCharsets.ISO_8859_1);
        int opening = text.indexOf('{');
        Matcher key = KEY.matcher(text);
        return opening >= 0
                && opening < 16
                && key.find()
                && !HEADER.matcher(text).region(0, key.start()).find();
    }

    @Override
    public Optional<Adapter> unlocks() {
        return Optional.of(new RawSnapshotAdapter());
    }

    @Override
    public void prepare(List<LogFile> files, Reading reading) throws UnreadableException {
        Value json = json(files.getFirst());
        for (LogFile other : files.subList(1, files.size())) {
            if (!json(other).equals(json)) {
                String first = files.getFirst().name();
                throw unreadable(other, "it differs from " + first + ", and only one layout can be used at a time");
            }
        }
        try {
            reading.useLayout(new SnapshotLayout(json));
        } catch (InvalidSnapshotLayoutException e) {
            throw unreadable(files.getFirst(), "the layout is wrong at " + e.reason());
        }
    }

    private static Value json(LogFile file) throws UnreadableException {
        if (file.size() > MAX_BYTES) {
            throw unreadable(file, "a layout is limited to 4 MiB");
        }
        byte[] bytes = new byte[(int) file.size()];
        try {
            int length = file.read(0, bytes, 0, bytes.length);
            int opening = new String(bytes, StandardCharsets.ISO_8859_1).indexOf('{');
            return new JsonValueDecoder(ListAlignment.BY_INDEX)
                    .keepingStrings()
                    .read(bytes, Math.max(0, opening), length);
        } catch (MalformedTextException | IOException e) {
            throw unreadable(file, String.valueOf(e.getMessage()));
        }
    }

    private static UnreadableException unreadable(LogFile file, String cause) {
        return new UnreadableException(file.problem(Problem.Place.WHOLE_FILE, Problem.Severity.UNREADABLE, cause));
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        files.forEach(file -> reading.advance(file.size()));
    }
}
