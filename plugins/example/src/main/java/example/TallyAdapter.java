package example;

import dev.rollscope.model.Event;
import dev.rollscope.model.Format;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a made-up format: the line TALLY, and then a frame and its hash on each line. */
public final class TallyAdapter implements Adapter {
    private static final Format FORMAT = new Format("Tally", "game", Set.of(), Map.of(), null, OptionalInt.empty());
    private static final Pattern RECORD = Pattern.compile("(\\d{1,15}) (\\S+)\\s*");

    @Override
    public String name() {
        return "Tally";
    }

    @Override
    public boolean claims(byte[] head) {
        return new String(head, StandardCharsets.UTF_8).startsWith("TALLY");
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        reading.eachFile(files, file -> {
            RecordingWriter writer = reading.begin(file.origin(0), FORMAT);
            List<String> lines = Files.readAllLines(file.content());
            for (int index = 1; index < lines.size(); index++) {
                Matcher line = RECORD.matcher(lines.get(index));
                if (line.matches()) {
                    writer.add(new Pass(
                            Long.parseLong(line.group(1)),
                            Double.NaN,
                            Double.NaN,
                            OptionalLong.empty(),
                            Inputs.NONE,
                            Hash.ofText(line.group(2)),
                            null,
                            null));
                } else {
                    reading.report(file.problem(
                            new Problem.Line(index + 1L), Problem.Severity.DAMAGE, "expected a frame and a hash"));
                    writer.add(new Event.Gap());
                }
            }
            writer.publish();
        });
    }
}
