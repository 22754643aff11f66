package dev.rollscope.adapters.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameFileNameTest {
    @ParameterizedTest
    @CsvSource({
        "ann/000120.json, ann/ @120",
        "张 三/000120.json.gz, 张 三/ @120",
        "desync_ann_f120.txt, desync_ann @120",
        "ann/dumps/state.7, ann/dumps/state @7",
        "frame_3/ann.json, /ann @3",
        "peer_1.json, peer_1",
        "dump_p1_0.json, dump_p1 @0",
        "ann_20270103_151227_40.json, ann_20270103_151227 @40"
    })
    void aPathIsAFrameAndTheRest(String path, String expected) {
        FrameFileName name = FrameFileName.of(List.of(path.split("/")));
        assertThat(String.join("/", name.rest())
                        + (name.frame().isPresent() ? " @" + name.frame().getAsLong() : ""))
                .isEqualTo(expected);
    }
}
