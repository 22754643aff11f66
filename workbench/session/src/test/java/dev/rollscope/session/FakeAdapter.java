package dev.rollscope.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.util.List;

/** Claims what starts with "LOG", and reads it as the test says. */
record FakeAdapter(Body body) implements Adapter {
    interface Body {
        void read(LogFile file, Reading reading) throws IOException;
    }

    @Override
    public String name() {
        return "Fake";
    }

    @Override
    public boolean claims(byte[] head) {
        return new String(head, UTF_8).startsWith("LOG");
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        reading.eachFile(files, file -> body.read(file, reading));
    }
}
