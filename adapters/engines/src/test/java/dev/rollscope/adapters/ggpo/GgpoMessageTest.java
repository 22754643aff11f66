package dev.rollscope.adapters.ggpo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.support.text.LogLine;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GgpoMessageTest {
    @Test
    void findsWhatASearchForEveryMarkerFinds() {
        Random random = new Random(1);
        GgpoMessage[] all = GgpoMessage.values();
        for (int round = 0; round < 20_000; round++) {
            StringBuilder built = new StringBuilder();
            for (int part = random.nextInt(4); part >= 0; part--) {
                String marker = all[random.nextInt(all.length)].marker;
                built.append("é1.5 : ", 0, random.nextInt(8))
                        .append(marker, random.nextInt(2), marker.length() - random.nextInt(2));
            }
            String text = built.toString();
            byte[] bytes = text.getBytes(ISO_8859_1);

            assertThat(GgpoMessage.find(new LogLine(bytes, 0, bytes.length, 1, 0, true)))
                    .as(text)
                    .isEqualTo(Stream.of(all)
                            .filter(message -> text.contains(message.marker))
                            .findFirst()
                            .orElse(null));
        }
    }
}
