package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RawSnapshotsTest {
    private static final String LAYOUT =
            "{'rollscopeLayout':1,'local':['camera'],'state':[{'name':'seed','type':'u16'},{'name':'camera','type':'u8'},{'name':'hp','type':'u8'}]}";

    @TempDir
    Path folder;

    private Path snapshot(String peer, int frame, int... bytes) throws IOException {
        byte[] content = new byte[bytes.length];
        IntStream.range(0, bytes.length).forEach(at -> content[at] = (byte) bytes[at]);
        return Files.write(
                Files.createDirectories(folder.resolve("match").resolve(peer)).resolve("frame_" + frame + ".bytes"),
                content);
    }

    /** The seed's bytes are those that a gzip starts with. */
    @BeforeEach
    void play() throws IOException {
        for (int frame = 0; frame < 150; frame++) {
            snapshot("ann", frame, 0x1f, 0x8b, 1, frame);
            snapshot("小明", frame, 0x1f, 0x8b, 2, frame);
        }
        new TestLogWriter(folder).append("game.layout", "\uFEFF" + LAYOUT + "\r\n");
    }

    private CommandRun diff() {
        return CommandRun.of("diff", folder.resolve("match"), "--layout", folder.resolve("game.layout"), "--json");
    }

    @Test
    void aFolderForEachPeerIsAMatch() throws IOException {
        Files.writeString(folder.resolve("match/ann/notes 2.txt"), "stray");
        assertThat(diff().json().get("summary").asString()).isEqualTo("In sync over frames 0 to 149: ann and 小明 agree");
        snapshot("小明", 140, 0x1f, 0x8b, 2, 7);
        JsonNode report = diff().json();
        assertThat(report.get("frame").asInt()).isEqualTo(140);
        assertThat(report.get("differences"))
                .isEqualTo(CommandRun.expected("[{'path':'hp','kind':'value','values':{'ann':140,'小明':7}}]"));
    }

    @Test
    void aCutEmptyOrZeroedFileIsNoDesync() throws IOException {
        for (int[] ruined : List.of(new int[] {0x1f, 0x8b, 2}, new int[0], new int[4])) {
            snapshot("小明", 20, ruined);
            assertThat(diff().code()).isEqualTo(3);
            assertThat(diff().json().at("/problems/0/file").asString()).endsWith("frame_20.bytes");
        }
    }

    @Test
    void filesThatAreCutAlikeDoNotAgreeAndABlankStartIsAState() throws IOException {
        snapshot("ann", 0, 0, 0, 0, 0);
        snapshot("小明", 0, 0, 0, 0, 0);
        assertThat(diff().code()).isZero();
        snapshot("小明", 20, 1, 2);
        assertThat(diff().code()).isEqualTo(3);
        snapshot("ann", 20, 1, 2);
        assertThat(diff().code()).isEqualTo(3);
    }

    @Test
    void aWrongOrMissingLayoutIsAnError() throws IOException {
        CommandRun.of("diff", Path.of(System.getProperty("rollscope.root"), "sample-data/raw-snapshots/ann"))
                .assertFails("layout file");
        Files.writeString(
                folder.resolve("game.layout"), LAYOUT.replace("u16", "word").replace('\'', '"'));
        diff().assertFails("game.layout", "state[0]", "word");
        Files.writeString(folder.resolve("game.layout"), "{}");
        diff().assertFails("game.layout", "rollscopeLayout");
    }
}
