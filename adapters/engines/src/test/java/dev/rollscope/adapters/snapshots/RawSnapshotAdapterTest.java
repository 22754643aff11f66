package dev.rollscope.adapters.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.kit.MatchFixture;
import dev.rollscope.analysis.Divergence;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RawSnapshotAdapterTest {
    @Test
    void aPeerWhoseFilesHaveAnotherExtensionIsCompared(@TempDir Path root) throws Exception {
        MatchFixture match = MatchFixture.inSync("three")
                .file("layout.json", "{\"rollscopeLayout\":1,\"state\":[{\"name\":\"hp\",\"type\":\"u8\"}]}");
        for (int frame = 0; frame < 3; frame++) {
            match = match.file("ann/" + frame + ".bin", new byte[] {9})
                    .file("bob/" + frame + ".bin", new byte[] {9})
                    .file("cho/" + frame + ".dat", new byte[] {(byte) (frame < 2 ? 9 : 8)});
        }
        try (LogSession session = Workbench.load().open(List.of(match.writeTo(root)), List.of())) {
            session.read();
            Divergence divergence = session.analyse().getFirst().divergence().orElseThrow();
            assertThat(divergence.frame()).isEqualTo(2);
            assertThat(divergence.odd()).containsExactly("cho");
        }
    }
}
